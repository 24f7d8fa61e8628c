package org.permbench.advise;

import java.sql.SQLException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.permbench.client.Client;
import org.permbench.client.Session;
import org.permbench.jdbc.Queries;
import org.permbench.script.Value;
import org.permbench.settings.Protocol;
import org.permbench.verdict.Figures;

/**
 * Compares all the rows of a table that identities can read, where the survey may have time only for a sample. Copies have
 * their rows in the same places, so a digest of the places stands for the rows.
 */
final class VisibleRowsTrial {
    private static final int MOST_IDENTITIES = 100;
    private static final Duration TIME = Duration.ofSeconds(1);

    /** It goes on for this long while nobody has seen a row. */
    private static final Duration SEARCH_TIME = Duration.ofSeconds(5);

    private record Seen(long rows, String digest) {}

    private VisibleRowsTrial() {}

    /** Returns for how many feeder rows the two agreed. An agreement on no rows at all shows nothing. */
    static int require(Snapshot before, Snapshot after, String table, List<ProfiledWorkload> workloads, long seed)
            throws Rejection {
        List<ProfiledWorkload> users = workloads.stream()
                .filter(workload -> workload.uses(Set.of(table)))
                .sorted(Comparator.comparing(workload -> workload.tables().isEmpty()))
                .toList();
        long start = System.nanoTime();
        int compared = 0;
        boolean someRows = false;
        for (ProfiledWorkload workload : users) {
            long ownStart = System.nanoTime();
            try (Client old = before.of(workload.phase()).client(Protocol.SIMPLE, seed, 0);
                    Client changed = after.of(workload.phase()).client(Protocol.SIMPLE, seed, 0)) {
                for (List<Value> row :
                        ProfiledWorkload.someRows(workload.identities(), MOST_IDENTITIES / Math.min(users.size(), 4))) {
                    Optional<Seen> expected = read(old, workload, row, table);
                    Optional<Seen> found = expected.isEmpty() ? expected : read(changed, workload, row, table);
                    if (!found.equals(expected)) {
                        throw new Rejection("It does not grant the same: for a row of the feeder of " + workload.name()
                                + ", "
                                + found.map(seen -> Figures.count(seen.rows(), "row"))
                                        .orElse("no row") + " of " + table
                                + " can be read, against "
                                + Figures.whole(expected.orElseThrow().rows())
                                + (found.filter(seen -> seen.rows()
                                                        == expected.get().rows())
                                                .isPresent()
                                        ? " other ones"
                                        : ""));
                    }
                    compared += expected.isPresent() ? 1 : 0;
                    someRows |= expected.filter(seen -> seen.rows() > 0).isPresent();
                    if (expected.isEmpty()
                            || System.nanoTime() - ownStart
                                    > (someRows ? TIME : SEARCH_TIME).toNanos() / Math.min(users.size(), 4)) {
                        break;
                    }
                }
            }
            if (compared >= MOST_IDENTITIES || System.nanoTime() - start > (someRows ? TIME : SEARCH_TIME).toNanos()) {
                break;
            }
        }
        if (!someRows) {
            throw new Rejection(
                    "Its access cannot be compared, as no identity of the workloads reads a row of " + table);
        }
        return compared;
    }

    /** Empty if the table cannot be read under its policies. */
    private static Optional<Seen> read(Client client, ProfiledWorkload workload, List<Value> row, String table) {
        Session session = client.session();
        Queries queries = session.queries();
        try {
            if (session.inTransaction()) {
                session.execute("rollback");
            }
            client.runUpToMainStatement(workload.identities(), row);
            // A privilege on some columns alone does not cover the places.
            List<Boolean> placed = queries.query(
                    "select has_table_privilege(?, 'select') where row_security_active(?)",
                    found -> found.getBoolean(1),
                    table,
                    table);
            return placed.isEmpty()
                    ? Optional.empty()
                    : session
                            .watched(() -> queries.run(
                                    "set local statement_timeout = 0; set local jit = off; select count(*), "
                                            + (placed.get(0)
                                                    ? "sum(hashtextextended(ctid::text, tableoid::bigint))"
                                                    : "0")
                                            + " from " + table,
                                    found -> new Seen(found.getLong(1), String.valueOf(found.getString(2)))))
                            .stream()
                            .findFirst();
        } catch (SQLException refused) {
            return Optional.empty();
        }
    }
}
