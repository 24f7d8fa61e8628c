/** Runs permbench's own SQL, and puts the driver's errors into words. */
@NullMarked
package org.permbench.jdbc;

import org.jspecify.annotations.NullMarked;
