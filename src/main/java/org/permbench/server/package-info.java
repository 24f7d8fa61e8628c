/** Gives a run a PostgreSQL database on any kind of server, and leaves nothing of it behind. */
@NullMarked
package org.permbench.server;

import org.jspecify.annotations.NullMarked;
