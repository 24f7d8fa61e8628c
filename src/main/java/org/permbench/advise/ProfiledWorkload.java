package org.permbench.advise;

import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.permbench.client.Client;
import org.permbench.client.Job;
import org.permbench.client.Session;
import org.permbench.client.Transcript;
import org.permbench.input.Resources;
import org.permbench.input.SetupException;
import org.permbench.jdbc.SqlErrors;
import org.permbench.script.Value;
import org.permbench.seed.RecordedAnswers;
import org.permbench.seed.VariantDatabase;
import org.permbench.settings.Protocol;
import org.permbench.suite.Workload;

/**
 * A workload, with what one of its transactions showed.
 *
 * @param job with its expected answers. If they are recorded, it has only the rows that there was time for
 * @param identities the job with all of its feeder's rows
 * @param tables those that it uses, also through policies, functions and triggers; empty if that is not known
 * @param written those that it writes
 * @param ms roughly how long it takes
 */
record ProfiledWorkload(
        String phase, Workload workload, Job job, Job identities, Set<String> tables, Set<String> written, double ms) {

    private static final Duration RECORDING_TIME = Duration.ofMillis(200);

    /** Records its answers if the suite asks for that. Then it goes through the script once, and rolls back. */
    static ProfiledWorkload of(VariantDatabase database, String phase, Workload workload, long seed) {
        Job whole = database.jobs().of(workload, database.jobs().feed(workload.feeder()));
        Job job = new RecordedAnswers().apply(database, workload, whole, RECORDING_TIME, warning -> {});
        try (Client client = database.client(Protocol.SIMPLE, seed, 0)) {
            Session session = client.session();
            Transcript transcript = Transcript.of(client, job, job.feed().rows().get(0));
            session.execute("begin");
            long start = System.nanoTime();
            Map<String, Boolean> used = new TreeMap<>();
            try {
                for (Transcript.Sent statement : transcript.statements()) {
                    session.execute(statement.sql());
                }
                session.queries()
                        .run(
                                Resources.text(ProfiledWorkload.class, "locked-tables.sql"),
                                row -> Map.entry(row.getString(1), row.getBoolean(2)))
                        .forEach(table -> used.put(table.getKey(), table.getValue()));
            } catch (SQLException mayBeExpected) {
                // A failed transaction has given up its locks.
            }
            double ms = (System.nanoTime() - start) / 1e6;
            Set<String> written = used.keySet().stream()
                    .filter(table -> used.getOrDefault(table, false))
                    .collect(Collectors.toSet());
            // Another branch of a script may use other tables.
            boolean known = !used.isEmpty() && !workload.source().text().contains("\\if");
            return new ProfiledWorkload(phase, workload, job, whole, known ? used.keySet() : Set.of(), written, ms);
        } catch (SQLException e) {
            throw new SetupException(workload.name() + ": " + SqlErrors.describe(e), e);
        }
    }

    String name() {
        return workload.name();
    }

    boolean onlyReads() {
        return !tables.isEmpty() && written.isEmpty();
    }

    /** No tables stand for any. */
    boolean uses(Set<String> changed) {
        return changed.isEmpty() || tables.isEmpty() || !Collections.disjoint(tables, changed);
    }

    /** Feeder rows from all over the feeder, the same each time. A short feeder is repeated, as the script may draw by itself. */
    static List<List<Value>> someRows(Job job, int count) {
        List<List<Value>> all = job.feed().rows();
        List<List<Value>> some = new ArrayList<>();
        IntStream.range(0, count)
                .forEach(i -> some.add(
                        all.get(all.size() <= count ? i % all.size() : (int) ((long) i * all.size() / count))));
        Collections.shuffle(some, new Random(count));
        return some;
    }
}
