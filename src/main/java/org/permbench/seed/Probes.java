package org.permbench.seed;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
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
        return run(job, database.timeout(), new ArrayList<>());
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
        List<String> answers = new ArrayList<>();
        Optional<String> failure = run(job, database.patience(), answers);
        return new Summed(new Digest(phase, round, md5(expected), md5(answers)), failure);
    }

    private Optional<String> run(Job job, Duration timeout, List<String> answers) {
        database.doing("checking " + job.name());
        List<Outcome> failures = new ArrayList<>();
        try (Client client = database.client(database.protocol(), seed, 0, timeout)) {
            for (List<Value> row : job.feed().rows()) {
                Outcome outcome = client.transact(job, row);
                if (outcome.isFatal()) {
                    throw new SetupException(job.name() + ": " + outcome.message());
                }
                answers.add(outcome.kind() == Outcome.Kind.ERROR ? "" : client.answer(job));
                if (!outcome.isRight()) {
                    failures.add(outcome);
                }
            }
        } catch (SQLException e) {
            throw new SetupException(job.name() + ": " + SqlErrors.describe(e), e);
        }
        return failures.stream()
                .findFirst()
                .map(first -> first.message()
                        + (failures.size() > 1
                                ? "; " + failures.size() + " of " + answers.size() + " rows failed"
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
