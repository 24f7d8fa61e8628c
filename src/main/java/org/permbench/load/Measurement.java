package org.permbench.load;

import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;
import org.permbench.answer.Outcome;
import org.permbench.answer.Reply;
import org.permbench.result.Counts;
import org.permbench.result.Diagnosis;
import org.permbench.result.InjectorPart;
import org.permbench.result.Latency;
import org.permbench.result.Problem;
import org.permbench.result.Slices;
import org.permbench.result.StepDetail;
import org.permbench.result.StepKey;
import org.permbench.result.StepResult;
import org.permbench.result.StepVerdict;

/**
 * What one target gave in one window or in several: histograms and counts, which merge. Its workloads are numbered as the
 * parts of its {@link WorkloadPicker}.
 */
public final class Measurement implements Serializable {
    private static final long serialVersionUID = 1L;

    /** A p95 allows this share of the work to be late. */
    private static final double LATE_SHARE = 0.05;

    private final ArrayList<Tally> tallies = new ArrayList<>();
    private final ArrayList<Samples> samples = new ArrayList<>();

    /** How long each transaction that an open loop never sent had been due when the window closed. */
    private final Histogram unsent = new Histogram(3);

    private final int sampleLimit;
    private long windowNanos;
    private long loadedNanos;
    private SentWork timed = SentWork.NONE;
    private SentWork sent = SentWork.NONE;
    private PoolTotals pool = PoolTotals.NONE;
    private List<InjectorPart> injectors = List.of();
    private Outcome fatal = Outcome.RIGHT;

    /** An empty one. */
    public Measurement(int workloads, boolean openLoop, int sampleLimit) {
        this.sampleLimit = sampleLimit;
        for (int part = 0; part < workloads; part++) {
            tallies.add(new Tally(openLoop));
        }
    }

    /** Takes in a later window of the same workloads. */
    public void append(Measurement later) {
        addFigures(later);
        lasted(windowNanos + later.windowNanos, loadedNanos + later.loadedNanos);

        samples.addAll(later.samples);
        pool = pool.plus(later.pool);
        injectors = later.injectors;
        long stride = stride();
        while (kept(stride) > Math.max(sampleLimit, samples.size())) {
            stride *= 2;
        }
    }

    /**
     * Takes in the same window as other clients ran it.
     *
     * @param share their part of all the clients so far
     * @param clockAheadMillis by how much their calendar clock is ahead of this machine's
     */
    public void merge(Measurement other, double share, long clockAheadMillis) {
        addFigures(other);
        lasted(
                Math.max(windowNanos, other.windowNanos),
                loadedNanos + Math.round(share * (double) (other.loadedNanos - loadedNanos)));
        other.samples.forEach(each -> each.shift(-clockAheadMillis));
        samples.addAll(other.samples);
    }

    /** Says which injectors ran it. */
    public void dividedAmong(List<InjectorPart> parts) {
        injectors = List.copyOf(parts);
    }

    /** Says what a pooler counted during its warm-up and its window. */
    public void pooled(long waitMicros, long serverMicros) {
        pool = PoolTotals.of(waitMicros, serverMicros, sent, timed);
    }

    /** Takes in the histograms and counts of another window of the same workloads, and neither its time nor its samples. */
    public void addFigures(Measurement other) {
        for (int part = 0; part < tallies.size(); part++) {
            tallies.get(part).addAll(other.tallies.get(part));
        }
        unsent.add(other.unsent);
        endedBy(other.fatal);
    }

    /** Takes in the failures of a warm-up, and none of its figures. */
    public void addFailures(Measurement warmup) {
        for (int part = 0; part < tallies.size(); part++) {
            tallies.get(part).addFailures(warmup.tallies.get(part));
        }
        endedBy(warmup.fatal);
    }

    /** Why it ended early, if it did. */
    public Optional<String> fault() {
        return fatal.isFatal() ? Optional.of(fatal.message()) : Optional.empty();
    }

    public boolean hasFailures() {
        return fatal.isFatal()
                || tallies.stream().anyMatch(tally -> tally.counts().failures() > 0);
    }

    /** The first wrong answer, error or timeout, if there was any. */
    public Optional<String> firstProblem() {
        return tallies.stream()
                .flatMap(tally -> tally.problems().stream())
                .map(Problem::message)
                .findFirst();
    }

    /** The length of its timeline. */
    public long windowNanos() {
        return windowNanos;
    }

    /** All timed transactions, whatever their outcome. */
    public long transactions() {
        return samples.stream().mapToLong(Samples::seen).sum();
    }

    /** The figures of one workload, for pairing this window with another variant's. */
    public Slices.Block block(int part) {
        return Slices.Block.of(tallies.get(part).response(), loadedNanos);
    }

    /** How long one of so many clients takes for a transaction, with its checks. Empty if none was timed. */
    public Optional<Duration> meanTransaction(int clients) {
        return transactions() == 0
                ? Optional.empty()
                : Optional.of(Duration.ofNanos(loadedNanos * clients / transactions()));
    }

    /**
     * What a result needs beside the figures.
     *
     * @param share the workload's part of all transactions
     * @param checked whether anything says what its answers should be
     */
    public record Terms(
            StepKey key,
            double share,
            boolean checked,
            @Nullable Double budgetMs,
            boolean enforced) {}

    public StepResult result(int part, Terms terms, @Nullable Diagnosis diagnosis, @Nullable Slices slices) {
        Tally tally = tallies.get(part);
        Latency latency = Latency.of(tally.response());
        Counts counts = tally.counts();
        Double budgetMs = terms.budgetMs();
        StepVerdict verdict = StepVerdict.of(
                latency, counts, budgetMs, terms.enforced(), terms.checked() || tally.content() == Reply.Content.VOID);
        Long overdue = null;
        if (budgetMs != null) {
            overdue = Math.round((double) over(unsent, budgetMs) * terms.share());
            if (overdue > 0
                    && over(tally.response(), budgetMs) + overdue
                            > LATE_SHARE * (double) (counts.transactions() + overdue)) {
                verdict = verdict.overloaded();
            }
        }
        StepDetail detail = new StepDetail(
                tally.openLoop(Math.round((double) unsent.getTotalCount() * terms.share()), overdue),
                tally.timeline(windowNanos / 1e9),
                tally.statements(),
                tally.problems(),
                diagnosis,
                slices,
                pool.mean(),
                injectors.isEmpty() ? null : injectors);
        return StepResult.measured(terms.key(), loadedNanos / 1e9, latency, counts, verdict, detail);
    }

    /** The timeline of the workload with the most transactions, which shows a drift best. */
    public List<StepDetail.Second> busiestTimeline() {
        return tallies.stream()
                .max(Comparator.comparingLong(tally -> tally.counts().transactions()))
                .orElseThrow()
                .timeline(windowNanos / 1e9);
    }

    /** Whether the workload ran, and its main query never returned a row. */
    public boolean returnedNothing(int part) {
        return tallies.get(part).counts().transactions() > 0
                && tallies.get(part).content() == Reply.Content.NO_ROWS;
    }

    /** {@link #handOver} gives one in so many of each client's transactions. */
    public long stride() {
        return samples.stream().mapToLong(Samples::stride).max().orElse(1);
    }

    /** Gives the sink an even share of the single transactions, and returns how many. */
    public long handOver(Samples.Sink sink) {
        kept(stride());
        return samples.stream().mapToLong(each -> each.handOver(sink)).sum();
    }

    /** Sets the length of the timeline, and the time over which throughput is counted. */
    public void lasted(long window, long loaded) {
        windowNanos = window;
        loadedNanos = loaded;
    }

    /** A recorder for one of so many clients. */
    Recorder recorder(int client, int clients, long clockOriginMillis, TransactionObserver observer) {
        Samples own = new Samples(sampleLimit / clients, clockOriginMillis);
        samples.add(own);
        return new Recorder(tallies, own, client, observer);
    }

    void addSent(SentWork inWindow, SentWork outside) {
        timed = timed.plus(inWindow);
        sent = sent.plus(inWindow).plus(outside);
    }

    Tally tally(int part) {
        return tallies.get(part);
    }

    void addUnsent(Histogram waits) {
        unsent.add(waits);
    }

    /** Only the first fatal outcome counts. */
    void endedBy(Outcome outcome) {
        fatal = fatal.isFatal() ? fatal : outcome;
    }

    private long kept(long stride) {
        samples.forEach(each -> each.thinTo(stride));
        return samples.stream().mapToLong(Samples::size).sum();
    }

    private static long over(Histogram nanos, double limitMs) {
        long limit = (long) (limitMs * 1e6);
        return nanos.getMaxValue() <= limit ? 0 : nanos.getTotalCount() - nanos.getCountBetweenValues(0, limit);
    }
}
