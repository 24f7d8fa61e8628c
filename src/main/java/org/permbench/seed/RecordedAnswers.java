package org.permbench.seed;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.permbench.access.IdentityName;
import org.permbench.client.Client;
import org.permbench.client.Feed;
import org.permbench.client.Job;
import org.permbench.input.SetupException;
import org.permbench.jdbc.SqlErrors;
import org.permbench.plan.Variant;
import org.permbench.script.Value;
import org.permbench.settings.Protocol;
import org.permbench.suite.Answer;
import org.permbench.suite.Workload;

/** Records the answers of the first variant of each suite and size, and holds every variant to them. */
public final class RecordedAnswers {
    private static final int FEWEST_ROWS = 3;
    private static final int MOST_ROWS = 1000;

    /** So many rows are tried before a workload is called empty, however slow it is. */
    private static final int ROWS_TO_GIVE_UP = 20;

    private static final String TIMED_OUT = "57014";

    /** A workload that must not be timed, and why. */
    public static final class NoResult extends RuntimeException {
        private static final long serialVersionUID = 1L;

        NoResult(String message) {
            super(message);
        }
    }

    /** What one feeder row gave. */
    private record RecordedRow(int place, List<String> inputs, List<Value> answers, long nanos) {}

    private final Map<List<Object>, List<RecordedRow>> recordings = new HashMap<>();
    private final Map<List<Object>, String> failures = new HashMap<>();

    /**
     * The job with the recorded answers in its feed. Recording ends after {@code time}, and the job then has only the rows
     * so far.
     *
     * @throws NoResult if most rows give nothing or fail
     */
    public Job apply(VariantDatabase database, Workload workload, Job job, Duration time, Consumer<String> warn) {
        if (workload.answer().recorded().isEmpty()) {
            return job;
        }
        if (job.isChecked()) {
            throw new SetupException(
                    workload.name() + " has expected answers of its own, and also recorded. Remove one of the two.");
        }
        Variant variant = database.variant();
        List<Object> key = key(variant, workload);
        if (!recordings.containsKey(key) && !failures.containsKey(key)) {
            database.doing("recording the answers of " + workload.name());
            variant.choice()
                    .patch()
                    .ifPresent(patch -> warn.accept("Answers were recorded under " + patch.name()
                            + ", so they cannot show what it changes. Put the schema as it is first: --patch none,"
                            + patch.name()));
            try {
                recordings.put(key, record(database, workload, job, time, warn));
            } catch (NoResult e) {
                failures.put(key, String.valueOf(e.getMessage()));
            }
        }
        List<RecordedRow> samples = recordings.get(key);
        if (samples == null) {
            throw new NoResult(String.valueOf(failures.get(key)));
        }
        return database.jobs().of(workload, withAnswers(workload, job.feed(), samples));
    }

    /** The shortest that its main statement took while it was recorded. Zero if it was not. */
    public Duration shortestTime(Variant variant, Workload workload) {
        return Duration.ofNanos(recordings.getOrDefault(key(variant, workload), List.of()).stream()
                .mapToLong(RecordedRow::nanos)
                .min()
                .orElse(0));
    }

    private static List<Object> key(Variant variant, Workload workload) {
        return List.of(variant.suite().name(), variant.choice().size(), workload.name());
    }

    private static List<RecordedRow> record(
            VariantDatabase database, Workload workload, Job job, Duration time, Consumer<String> warn) {
        List<RecordedRow> samples = new ArrayList<>();
        List<String> errors = new ArrayList<>();
        int tried = 0;
        int useful = 0;
        long deadline = System.nanoTime() + time.toNanos();
        try (Client client = database.client(Protocol.SIMPLE, 1, 0, Duration.ZERO)) {
            for (int place : Replay.sample(job.feed(), MOST_ROWS)) {
                if (System.nanoTime() - deadline > 0
                        && tried >= (2 * useful >= tried ? FEWEST_ROWS : ROWS_TO_GIVE_UP)) {
                    break;
                }
                tried++;
                List<Value> row = job.feed().rows().get(place);
                try (Replay replay = new Replay(client, job, row, database.timeout())) {
                    long start = System.nanoTime();
                    Replay.MainReply reply = replay.runMain();
                    useful += reply.isEmpty() ? 0 : 1;
                    samples.add(
                            new RecordedRow(place, inputs(row), answers(workload, reply), System.nanoTime() - start));
                } catch (SQLException e) {
                    errors.add(SqlErrors.describe(e));
                    if (TIMED_OUT.equals(e.getSQLState())) {
                        throw new NoResult("Not timed: " + workload.source().name() + " gave no answer in time: "
                                + errors.get(errors.size() - 1));
                    }
                }
            }
        }
        if (2 * useful < tried) {
            throw new NoResult("Not timed: " + workload.source().name()
                    + (2 * errors.size() > tried - useful
                            ? " fails for " + errors.size() + " of " + tried + " feeder rows: " + errors.get(0)
                            : " finds no row for " + (samples.size() - useful) + " of " + tried
                                    + " feeder rows. Seed rows that its identities can reach."));
        }
        if (!errors.isEmpty()) {
            warn.accept(workload.name() + " is timed without " + errors.size() + " of " + tried
                    + " feeder rows, for which it fails: " + errors.get(0));
        }
        return samples;
    }

    private static List<Value> answers(Workload workload, Replay.MainReply reply) {
        Value count = new Value.Int(reply.count());
        return recordsValues(workload)
                ? List.of(
                        count,
                        new Value.Data(JsonNodeFactory.instance
                                .pojoNode(reply.cells(workload.answer().column()))
                                .toString()))
                : List.of(count);
    }

    /** Rows are known by their inputs. Where those differ between databases, as random keys do, their places count. */
    private static Feed withAnswers(Workload workload, Feed feed, List<RecordedRow> samples) {
        Map<List<String>, List<Value>> byInputs = new HashMap<>();
        Set<List<String>> wanted = samples.stream().map(RecordedRow::inputs).collect(Collectors.toSet());
        feed.rows().stream().filter(row -> wanted.contains(inputs(row))).forEach(row -> byInputs.put(inputs(row), row));
        List<List<Value>> rows = new ArrayList<>();
        for (RecordedRow sample : samples.stream()
                .sorted(Comparator.comparingInt(RecordedRow::place))
                .toList()) {
            if (byInputs.size() < wanted.size() && sample.place() >= feed.rows().size()) {
                throw new NoResult("Not timed: the feeder of " + workload.name()
                        + " gives fewer rows than it did when the answers were recorded.");
            }
            List<Value> row = byInputs.size() < wanted.size()
                    ? feed.rows().get(sample.place())
                    : Objects.requireNonNull(byInputs.get(sample.inputs()));
            rows.add(Stream.concat(row.stream(), sample.answers().stream()).toList());
        }
        List<String> answers = recordsValues(workload) ? List.of("expect_rows", "expect_json") : List.of("expect_rows");
        return new Feed(Stream.concat(feed.columns().stream(), answers.stream()).toList(), rows);
    }

    private static boolean recordsValues(Workload workload) {
        return workload.answer().recorded().equals(Optional.of(Answer.Recorded.VALUES));
    }

    private static List<String> inputs(List<Value> row) {
        return row.stream().map(value -> IdentityName.lasting(value.text())).toList();
    }
}
