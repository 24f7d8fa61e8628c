/** Works out a seed for any schema, by trying it on a server: SQL in which every value follows from a row's number. */
@NullMarked
package org.permbench.synthesize;

import org.jspecify.annotations.NullMarked;
