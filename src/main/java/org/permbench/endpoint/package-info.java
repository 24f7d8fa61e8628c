/** Where a server is and how to log in to it: URLs, the PG* variables and the password file. */
@NullMarked
package org.permbench.endpoint;

import org.jspecify.annotations.NullMarked;
