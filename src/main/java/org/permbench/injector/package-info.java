/** Runs a step's clients in other JVMs: Kubernetes pods, or local processes. They are reached through their standard streams alone. */
@NullMarked
package org.permbench.injector;

import org.jspecify.annotations.NullMarked;
