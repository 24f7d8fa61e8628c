/** The result file of one variant, format 1. Its field names last for ever. */
@NullMarked
package org.permbench.result;

import org.jspecify.annotations.NullMarked;
