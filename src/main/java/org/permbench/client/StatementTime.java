package org.permbench.client;

import java.io.Serializable;

/**
 * How often one statement of a script ran, and for how long in all.
 *
 * @param index its place among the script's statements
 */
public record StatementTime(int index, int line, String sql, long count, long nanos) implements Serializable {
    public StatementTime plus(StatementTime same) {
        return new StatementTime(index, line, sql, count + same.count, nanos + same.nanos);
    }
}
