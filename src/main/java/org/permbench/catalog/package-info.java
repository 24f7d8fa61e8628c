/** What a database's catalog says of its tables, and what their policies and triggers read. */
@NullMarked
package org.permbench.catalog;

import org.jspecify.annotations.NullMarked;
