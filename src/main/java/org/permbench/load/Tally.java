package org.permbench.load;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.PackedHistogram;
import org.jspecify.annotations.Nullable;
import org.permbench.answer.Outcome;
import org.permbench.answer.Reply;
import org.permbench.client.StatementTime;
import org.permbench.result.Counts;
import org.permbench.result.Latency;
import org.permbench.result.Problem;
import org.permbench.result.StepDetail;

/** Every transaction of one workload in one step. Read it only once the clients have finished. */
final class Tally implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final long SECOND = 1_000_000_000;
    private static final int DISTINCT_MESSAGES = 5;

    private final Histogram response = new Histogram(3);
    private final Histogram service = new Histogram(3);
    private final Histogram lag = new Histogram(3);
    private final ArrayList<PackedHistogram> seconds = new ArrayList<>();
    private final boolean openLoop;
    private long retries;

    private final EnumMap<Outcome.Kind, Long> failures = new EnumMap<>(Outcome.Kind.class);
    private final HashMap<Integer, Long> failuresBySecond = new HashMap<>();
    private final LinkedHashMap<String, Long> messages = new LinkedHashMap<>();
    private final TreeMap<Integer, StatementTime> statements = new TreeMap<>();
    private volatile Reply.Content content = Reply.Content.NO_ROWS;

    Tally(boolean openLoop) {
        this.openLoop = openLoop;
    }

    /** A right answer. The {@link Recorder} holds the lock. */
    void add(long retried, long due, long start, long end) {
        retries += retried;
        response.recordValue(end - due);
        if (openLoop) {
            service.recordValue(end - start);
            lag.recordValue(start - due);
        }
        second((int) (start / SECOND)).recordValue(end - due);
    }

    /** Failures in the warm-up count too, in the first second. */
    synchronized void addFailure(Outcome outcome, long sinceStart) {
        failures.merge(outcome.kind(), 1L, Long::sum);
        failuresBySecond.merge((int) (sinceStart / SECOND), 1L, Long::sum);
        addMessage(outcome.message(), 1, outcome.isFatal());
    }

    void add(StatementTime time) {
        statements.merge(time.index(), time, StatementTime::plus);
    }

    /** Takes in the failures of another window, and none of its figures. */
    synchronized void addFailures(Tally other) {
        other.failures.forEach((kind, count) -> failures.merge(kind, count, Long::sum));
        other.failuresBySecond.forEach((second, count) -> failuresBySecond.merge(second, count, Long::sum));
        boolean fatal =
                other.failures.containsKey(Outcome.Kind.TIMEOUT) || other.failures.containsKey(Outcome.Kind.LOST);
        other.messages.forEach((message, count) -> addMessage(message, count, fatal));
        note(other.content);
    }

    /** Takes in all of another window. */
    void addAll(Tally other) {
        addFailures(other);
        retries += other.retries;
        response.add(other.response);
        service.add(other.service);
        lag.add(other.lag);
        for (int i = 0; i < other.seconds.size(); i++) {
            if (other.seconds.get(i).getTotalCount() > 0) {
                second(i).add(other.seconds.get(i));
            }
        }
        other.statements.values().forEach(this::add);
    }

    /** The response times of the right answers, in nanoseconds. */
    Histogram response() {
        return response;
    }

    List<StepDetail.StatementLatency> statements() {
        return statements.values().stream()
                .map(time -> new StepDetail.StatementLatency(
                        time.line(), time.sql(), time.count(), time.nanos() / 1e6 / time.count()))
                .toList();
    }

    /** What the main statement gave when it first gave anything. */
    Reply.Content content() {
        return content;
    }

    void note(Reply.Content seen) {
        if (seen != Reply.Content.NO_ROWS) {
            content = seen;
        }
    }

    synchronized Counts counts() {
        return new Counts(
                response.getTotalCount(),
                failures.getOrDefault(Outcome.Kind.ERROR, 0L) + failures.getOrDefault(Outcome.Kind.LOST, 0L),
                failures.getOrDefault(Outcome.Kind.WRONG, 0L),
                failures.getOrDefault(Outcome.Kind.TIMEOUT, 0L),
                retries);
    }

    synchronized List<Problem> problems() {
        List<Problem> problems = new ArrayList<>();
        messages.forEach((message, count) -> problems.add(new Problem(message, count)));
        if (problems.isEmpty() && response.getTotalCount() == 0) {
            problems.add(new Problem("no transaction started within the window; raise duration", 1));
        }
        return problems;
    }

    /** Null in a closed loop. */
    StepDetail.@Nullable OpenLoop openLoop(long unsent, @Nullable Long overdue) {
        return openLoop ? StepDetail.OpenLoop.of(service, lag, unsent, overdue) : null;
    }

    synchronized List<StepDetail.Second> timeline(double windowSeconds) {
        List<StepDetail.Second> timeline = new ArrayList<>();
        for (int i = 0; i < Math.max(seconds.size(), Math.ceil(windowSeconds)); i++) {
            PackedHistogram second = second(i);
            boolean empty = second.getTotalCount() == 0;
            timeline.add(new StepDetail.Second(
                    i,
                    second.getTotalCount(),
                    failuresBySecond.getOrDefault(i, 0L),
                    empty ? null : Latency.millis(second, 50),
                    empty ? null : Latency.millis(second, 95)));
        }
        return timeline;
    }

    private void addMessage(String message, long count, boolean always) {
        boolean listed = always || messages.size() < DISTINCT_MESSAGES || messages.containsKey(message);
        messages.merge(listed ? message : Problem.OTHERS, count, Long::sum);
    }

    private PackedHistogram second(int second) {
        while (seconds.size() <= second) {
            seconds.add(new PackedHistogram(2));
        }
        return seconds.get(second);
    }
}
