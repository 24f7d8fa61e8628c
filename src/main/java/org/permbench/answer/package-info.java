/** What a statement returned, what it should have returned, and how the two differ. */
@NullMarked
package org.permbench.answer;

import org.jspecify.annotations.NullMarked;
