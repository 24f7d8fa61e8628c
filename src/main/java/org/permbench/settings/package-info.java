/** What the user asked for: every setting, from wherever it came, validated once. */
@NullMarked
package org.permbench.settings;

import org.jspecify.annotations.NullMarked;
