package org.permbench.seed;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.permbench.answer.Outcome;
import org.permbench.client.Client;
import org.permbench.client.Job;
import org.permbench.input.SetupException;
import org.permbench.jdbc.SqlErrors;
import org.permbench.result.Digest;
import org.permbench.script.Value;
import org.permbench.suite.Answer;
import org.permbench.suite.Checksum;
import org.permbench.suite.Probe;

/** Runs the untimed checks: a script once for each row of its feeder. */
public final class Probes {
    /** A checksum, and the first answer in it that was not right. */
    public record Summed(Digest digest, Optional<String> failure) {}

    private record RowAnswer(Outcome outcome, String answer) {}

    private final VariantDatabase database;
    private final long seed;

    public Probes(VariantDatabase database, long seed) {
        this.database = database;
        this.seed = seed;
    }

    /** The first failure, with how many there were, if any. */
    public Optional<String> run(Probe probe, Consumer<String> warn) {
        Job job = database.jobs().of(probe.name(), probe.script(), probe.feeder(), probe.answer());
        job.unusedColumns().forEach(warn);
        return failure(ask(job, database.timeout(), 1));
    }

    public Summed sum(String phase, int round, Checksum checksum) {
        Job job = database.jobs().of("checksum", checksum.script(), Optional.of(checksum.feeder()), Answer.DEFAULT);
        int column = job.feed().columns().indexOf("expect");
        if (column < 0) {
            throw new SetupException(checksum.feeder().source() + ": a checksum's feeder needs a column named expect.");
        }
        List<String> expected = job.feed().rows().stream()
                .map(row -> row.get(column) instanceof Value.Null
                        ? ""
                        : row.get(column).text())
                .toList();
        List<RowAnswer> replies = ask(job, database.patience(), checksum.parallel() ? database.spareConnections() : 1);
        List<String> answers = replies.stream().map(RowAnswer::answer).toList();
        return new Summed(new Digest(phase, round, md5(expected), md5(answers)), failure(replies));
    }

    /** A reply for each feeder row, in the feeder's order. Each connection takes the next row when it is free. */
    private List<RowAnswer> ask(Job job, Duration timeout, int connections) {
        database.doing("checking " + job.name());
        List<List<Value>> rows = job.feed().rows();
        RowAnswer[] replies = new RowAnswer[rows.size()];
        AtomicInteger next = new AtomicInteger();
        IntStream.range(0, connections).parallel().forEach(id -> {
            try (Client client = database.client(database.protocol(), seed, id, timeout)) {
                for (int row = next.getAndIncrement(); row < rows.size(); row = next.getAndIncrement()) {
                    Outcome outcome = client.transact(job, rows.get(row));
                    if (outcome.isFatal()) {
                        next.set(rows.size());
                        throw new SetupException(job.name() + ": " + outcome.message());
                    }
                    replies[row] =
                            new RowAnswer(outcome, outcome.kind() == Outcome.Kind.ERROR ? "" : client.answer(job));
                }
            } catch (SQLException e) {
                throw new SetupException(job.name() + ": " + SqlErrors.describe(e), e);
            }
        });
        return List.of(replies);
    }

    private static Optional<String> failure(List<RowAnswer> replies) {
        List<Outcome> failures = replies.stream()
                .map(RowAnswer::outcome)
                .filter(outcome -> !outcome.isRight())
                .toList();
        return failures.stream()
                .findFirst()
                .map(first -> first.message()
                        + (failures.size() > 1
                                ? "; " + failures.size() + " of " + replies.size() + " rows failed"
                                : ""));
    }

    private static String md5(List<String> lines) {
        try {
            MessageDigest digest = MessageDigest.getInstance("MD5");
            lines.forEach(line -> digest.update((line + "\n").getBytes(StandardCharsets.UTF_8)));
            return HexFormat.of().formatHex(digest.digest());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
