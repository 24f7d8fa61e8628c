/** Shows results and their verdict on the console and in HTML, Markdown, JUnit XML and CSV. */
@NullMarked
package org.permbench.report;

import org.jspecify.annotations.NullMarked;
