/** Policies, the functions that they call and the tables that they read, as the catalog has them. */
@NullMarked
package org.permbench.policy;

import org.jspecify.annotations.NullMarked;
