/** Reads a suite's folder into records, with every file read and every script parsed. */
@NullMarked
package org.permbench.suite;

import org.jspecify.annotations.NullMarked;
