/** Says why a step was slow and whether its figures can be trusted, and proves that RLS was really in force. */
@NullMarked
package org.permbench.diagnose;

import org.jspecify.annotations.NullMarked;
