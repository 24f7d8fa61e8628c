package org.permbench.load;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.PackedHistogram;
import org.permbench.answer.Outcome;
import org.permbench.answer.Reply;
import org.permbench.result.Counts;
import org.permbench.result.Latency;
import org.permbench.result.Problem;
import org.permbench.result.StepDetail;

/** Every transaction of one workload in one step. Read it only once the clients have finished. */
final class Tally {
    private static final long SECOND = 1_000_000_000;
    private static final int DISTINCT_MESSAGES = 5;

    private final Histogram response = new Histogram(3);
    private final Histogram service = new Histogram(3);
    private final Histogram lag = new Histogram(3);
    private final List<PackedHistogram> seconds = new ArrayList<>();
    private final boolean openLoop;
    private long retries;

    private final Map<Outcome.Kind, Long> failures = new EnumMap<>(Outcome.Kind.class);
    private final Map<Integer, Long> failuresBySecond = new HashMap<>();
    private final Map<String, Long> messages = new LinkedHashMap<>();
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
        boolean listed =
                outcome.isFatal() || messages.size() < DISTINCT_MESSAGES || messages.containsKey(outcome.message());
        String other = outcome.kind() == Outcome.Kind.WRONG ? "other wrong answers" : "other errors";
        messages.merge(listed ? outcome.message() : other, 1L, Long::sum);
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

    Latency latency() {
        return Latency.of(response);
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

    StepDetail.OpenLoop openLoop(long unsent) {
        return StepDetail.OpenLoop.of(service, lag, unsent);
    }

    synchronized List<StepDetail.Second> timeline(double windowSeconds) {
        List<StepDetail.Second> timeline = new ArrayList<>();
        for (int i = 0; i < Math.ceil(windowSeconds); i++) {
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

    private PackedHistogram second(int second) {
        while (seconds.size() <= second) {
            seconds.add(new PackedHistogram(2));
        }
        return seconds.get(second);
    }
}
