package org.permbench.access;

import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.permbench.catalog.TableCommand;

/** Time that several statements share. */
final class TimeAllowance {
    /** A statement that takes its limit. */
    interface Limited<T> {
        Tried<T> run(Duration limit) throws SQLException;
    }

    private static final Duration LEAST = Duration.ofMillis(20);

    private final Duration forEach;
    private final Set<List<Object>> tooSlow = new HashSet<>();
    private Duration left;

    TimeAllowance(Duration inAll, Duration forEach) {
        this.left = inAll;
        this.forEach = forEach;
    }

    /** Once a command has run out of time on a relation, it is not tried there again. */
    <T> Tried<T> spend(Route route, TableCommand command, Limited<T> statement) throws SQLException {
        List<Object> key = List.of(route.oid(), command);
        long start = System.nanoTime();
        Tried<T> tried = statement.run(
                tooSlow.contains(key) || left.compareTo(LEAST) < 0
                        ? Duration.ZERO
                        : Collections.min(List.of(left, forEach)));
        left = left.minusNanos(System.nanoTime() - start);
        if (tried.timedOut()) {
            tooSlow.add(key);
        }
        return tried;
    }
}
