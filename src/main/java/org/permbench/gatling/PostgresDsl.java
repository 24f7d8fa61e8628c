package org.permbench.gatling;

import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.permbench.settings.Setting;
import org.permbench.settings.Traffic;
import org.permbench.suite.Answer;
import org.permbench.suite.WorkloadDefinition;

/**
 * permbench in Gatling's Java DSL. A simulation built with it gets the proofs of RLS, microsecond figures, budgets, result
 * files and reports of any run. What it says are defaults, which {@code -D} and {@code application.conf} override.
 */
public final class PostgresDsl {
    private PostgresDsl() {}

    /** The protocol: a server with a seeded database. */
    public static PostgresProtocol postgres() {
        return new PostgresProtocol(Map.of(), Optional.empty(), OptionalInt.empty());
    }

    /** A workload that every client repeats through each step of {@link PostgresProtocol#sweep}. This is the tuned loop. */
    public static WorkloadBuilder measure(String workload) {
        return new WorkloadBuilder(true, GatlingAdapter.orExit(() -> WorkloadDefinition.named(workload)));
    }

    /** A workload that a user of {@link PostgresProtocol#journey} runs once, with its session's attributes as values. */
    public static WorkloadBuilder transaction(String workload) {
        return new WorkloadBuilder(false, GatlingAdapter.orExit(() -> WorkloadDefinition.named(workload)));
    }

    /** The rows of a {@code .sql} query on the seeded database, or of a CSV file. */
    public static WorkloadFeeder feeder(String file) {
        return new WorkloadFeeder(GatlingAdapter.orExit(() -> WorkloadDefinition.file(file)), Optional.empty());
    }

    /** Checks the main statement's answer: one column of its rows, joined by commas. */
    public static AnswerCheck.Builder answer() {
        return new AnswerCheck.Builder("expect", Answer.DEFAULT);
    }

    /** Checks how many rows the main statement returned or changed. */
    public static AnswerCheck.Builder rowCount() {
        return new AnswerCheck.Builder("expect_rows", Answer.DEFAULT);
    }

    /** Checks that the main statement is refused with an SQLSTATE. */
    public static AnswerCheck.Builder sqlState() {
        return new AnswerCheck.Builder("expect_error", Answer.DEFAULT);
    }

    /** A closed loop, with a step for each number of clients. */
    public static LoadProfile clients(int first, int... more) {
        return new LoadProfile(Map.of(
                Setting.CLIENTS.key(),
                IntStream.concat(IntStream.of(first), IntStream.of(more))
                        .mapToObj(Integer::toString)
                        .collect(Collectors.joining(","))));
    }

    /** The number of clients that the budgets assume: one for each CPU, and at most 4. */
    public static int onePerCpu() {
        return Traffic.defaultClients();
    }
}
