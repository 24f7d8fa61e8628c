/** Reads users' files as they really save them, and says what is wrong with them. */
@NullMarked
package org.permbench.input;

import org.jspecify.annotations.NullMarked;
