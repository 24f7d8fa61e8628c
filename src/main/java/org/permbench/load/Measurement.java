package org.permbench.load;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.permbench.answer.Outcome;
import org.permbench.answer.Reply;
import org.permbench.client.StatementTime;
import org.permbench.result.Counts;
import org.permbench.result.Diagnosis;
import org.permbench.result.Latency;
import org.permbench.result.Problem;
import org.permbench.result.StepDetail;
import org.permbench.result.StepKey;
import org.permbench.result.StepResult;
import org.permbench.result.StepVerdict;

/** What a finished step measured. Its workloads are numbered as the parts of its {@link WorkloadPicker}. */
public final class Measurement {
    private final WorkloadPicker picker;
    private final Window window;
    private final long windowStartMillis;
    private final List<Tally> tallies;
    private final List<ClientLoop> loops;
    private final Outcome fatal;
    private final long unsent;

    Measurement(
            WorkloadPicker picker,
            Window window,
            long windowStartMillis,
            List<Tally> tallies,
            List<ClientLoop> loops,
            Outcome fatal) {
        this.picker = picker;
        this.window = window;
        this.windowStartMillis = windowStartMillis;
        this.tallies = tallies;
        this.loops = loops;
        this.fatal = fatal;
        Schedule schedule = window.schedule();
        this.unsent = schedule == null || window.end() == Long.MAX_VALUE || fatal.isFatal()
                ? 0
                : schedule.drain(window.end())
                        + loops.stream().mapToLong(ClientLoop::unsent).sum();
    }

    /** Why the step ended early, if it did. */
    public Optional<String> fault() {
        return fatal.isFatal() ? Optional.of(fatal.message()) : Optional.empty();
    }

    public boolean hasFailures() {
        return tallies.stream().anyMatch(tally -> tally.counts().failures() > 0);
    }

    /** The first wrong answer, error or timeout, if there was any. */
    public Optional<String> firstProblem() {
        return tallies.stream()
                .flatMap(tally -> tally.problems().stream())
                .map(Problem::message)
                .findFirst();
    }

    /** The window's length. With a fixed number of transactions, or after a fault, it ends with the last one. */
    public double seconds() {
        if (window.end() != Long.MAX_VALUE && !fatal.isFatal()) {
            return (window.end() - window.start()) / 1e9;
        }
        return loops.stream().mapToLong(loop -> loop.recorder.lastEnd()).max().orElse(0) / 1e9;
    }

    public StepResult result(
            int part, StepKey key, @Nullable Double budgetMs, boolean enforced, @Nullable Diagnosis diagnosis) {
        Tally tally = tallies.get(part);
        Latency latency = tally.latency();
        Counts counts = tally.counts();
        StepDetail detail = new StepDetail(
                window.schedule() == null ? null : tally.openLoop(Math.round(unsent * picker.share(part))),
                tally.timeline(seconds()),
                statements(part),
                tally.problems(),
                diagnosis);
        boolean checked = picker.jobs().get(part).isChecked() || tally.content() == Reply.Content.VOID;
        return StepResult.measured(
                key, seconds(), latency, counts, StepVerdict.of(latency, counts, budgetMs, enforced, checked), detail);
    }

    /** The timeline of the workload with the most transactions, which shows a drift best. */
    public List<StepDetail.Second> busiestTimeline() {
        return tallies.stream()
                .max(Comparator.comparingLong(tally -> tally.counts().transactions()))
                .orElseThrow()
                .timeline(seconds());
    }

    /** Whether the workload ran, and its main query never returned a row. */
    public boolean returnedNothing(int part) {
        return tallies.get(part).counts().transactions() > 0
                && tallies.get(part).content() == Reply.Content.NO_ROWS;
    }

    /** All transactions of the window, whatever their outcome. */
    public long transactions() {
        return loops.stream().mapToLong(loop -> loop.recorder.samples.seen()).sum();
    }

    /** {@link #handOver} gives one in so many of each client's transactions. */
    public long stride() {
        return loops.stream()
                .mapToLong(loop -> loop.recorder.samples.stride())
                .max()
                .orElse(1);
    }

    /** Gives the sink an even share of the single transactions, and returns how many. */
    public long handOver(Samples.Sink sink) {
        long stride = stride();
        return loops.stream()
                .mapToLong(loop -> loop.recorder.samples.handOver(stride, windowStartMillis, sink))
                .sum();
    }

    private List<StepDetail.StatementLatency> statements(int part) {
        Map<Integer, StatementTime> total = new TreeMap<>();
        for (ClientLoop loop : loops) {
            if (loop.recorder.samples.seen() > 0) {
                loop.client
                        .times(picker.jobs().get(part))
                        .forEach(time -> total.merge(time.index(), time, StatementTime::plus));
            }
        }
        return total.values().stream()
                .map(time -> new StepDetail.StatementLatency(
                        time.line(), time.sql(), time.count(), time.nanos() / 1e6 / time.count()))
                .toList();
    }
}
