/** The {@code permbench} command. */
@NullMarked
package org.permbench.cli;

import org.jspecify.annotations.NullMarked;
