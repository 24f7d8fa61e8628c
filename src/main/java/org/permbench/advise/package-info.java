/** Tries candidates on copies of a seeded database, and keeps those that are faster and grant the same. */
@NullMarked
package org.permbench.advise;

import org.jspecify.annotations.NullMarked;
