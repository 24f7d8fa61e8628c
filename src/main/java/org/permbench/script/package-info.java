/** The pgbench script language, and the lexing of SQL text and files. Does no I/O. */
@NullMarked
package org.permbench.script;

import org.jspecify.annotations.NullMarked;
