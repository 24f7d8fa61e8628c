/** Judges a set of results, and tells of them on the console and in HTML, Markdown, JUnit XML and CSV. */
@NullMarked
package org.permbench.report;

import org.jspecify.annotations.NullMarked;
