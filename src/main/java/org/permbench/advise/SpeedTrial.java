package org.permbench.advise;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.permbench.client.Client;
import org.permbench.client.Job;
import org.permbench.seed.VariantDatabase;
import org.permbench.settings.Draw;
import org.permbench.settings.Protocol;
import org.permbench.settings.Settings;
import org.permbench.stats.Ratio;
import org.permbench.stats.Verdict;
import org.permbench.verdict.Advice;
import org.permbench.verdict.Figures;

/** Times what a change can affect, and says whether its gains are worth its costs. */
final class SpeedTrial {
    private static final Duration SHORTEST = Duration.ofMillis(200);

    private static final int DURATIONS_FOR_CANDIDATE = 2;
    private static final int DURATIONS_FOR_ALL = 8;

    /** No workload may become this many times slower, unless it loses less than {@link #SMALL_LOSS_MS}. */
    private static final double WORST_RATIO = 2;

    private static final double SMALL_LOSS_MS = 1;

    private final Settings settings;
    private final long seed;
    private final SliceTimer timer;

    SpeedTrial(Settings settings, long seed) {
        this.settings = settings;
        this.seed = seed;
        this.timer = new SliceTimer(settings, seed);
    }

    /**
     * A few workloads get the whole duration each, and more share their time.
     *
     * @param forFirst whether the change was made for the first workload, so that it ends there unless that is faster
     */
    List<Advice.Timing> time(
            Snapshot before, Snapshot after, List<ProfiledWorkload> workloads, Set<String> indexed, boolean forFirst)
            throws Rejection, InterruptedException {
        int family = workloads.size() + indexed.size();
        Duration whole = settings.traffic().duration();
        Duration duration = Collections.min(List.of(
                whole,
                Collections.max(List.of(
                        SHORTEST,
                        whole.multipliedBy(forFirst ? DURATIONS_FOR_CANDIDATE : DURATIONS_FOR_ALL)
                                .dividedBy(Math.max(1, family))))));
        List<Advice.Timing> timings = new ArrayList<>();
        for (ProfiledWorkload workload : workloads) {
            String phase = workload.phase();
            if (workload.onlyReads()) {
                timings.add(timer.time(subject(workload, before.of(phase), after.of(phase)), duration, family));
            } else {
                try (VariantDatabase old = before.copy(phase);
                        VariantDatabase changed = after.copy(phase)) {
                    timings.add(timer.time(subject(workload, old, changed), duration, family));
                }
            }
            if (forFirst && timings.get(0).verdict() != Verdict.FASTER) {
                return timings;
            }
        }
        String last =
                List.copyOf(before.byPhase().keySet()).get(before.byPhase().size() - 1);
        for (String table : indexed) {
            Job job = IndexUpkeep.of(before, last, table);
            try (VariantDatabase old = before.copy(last);
                    VariantDatabase changed = after.copy(last)) {
                timings.add(timer.time(
                        new SliceTimer.Subject(job, Draw.UNIFORM, owner(old), owner(changed), 1, true),
                        duration,
                        family));
            }
        }
        return timings;
    }

    /** Why the timings do not justify a change, if they do not. */
    static Optional<String> objection(List<Advice.Timing> timings) {
        List<Advice.Timing> own =
                timings.stream().filter(timing -> !timing.indexUpkeep()).toList();
        List<Advice.Timing> slower = own.stream()
                .filter(timing -> timing.verdict() == Verdict.SLOWER)
                .toList();
        double gainedMs = own.stream()
                .filter(timing -> timing.verdict() == Verdict.FASTER)
                .mapToDouble(timing -> timing.beforeMs() - timing.afterMs())
                .sum();
        double lostMs = slower.stream()
                .mapToDouble(timing -> timing.afterMs() - timing.beforeMs())
                .sum();
        for (Advice.Timing timing : timings) {
            if (isFarSlower(timing.p50(), timing.beforeMs())) {
                return Optional.of("It is much slower: " + timing.text());
            }
            if (isFarSlower(timing.p95(), timing.beforeMs())) {
                return Optional.of("It is much slower for some inputs: the p95 of " + timing.workload() + ", "
                        + Figures.change(timing.p95()));
            }
        }
        if (lostMs > 0 && lostMs > gainedMs / 2) {
            return Optional.of("It is slower, and gains too little elsewhere: " + listed(slower));
        }
        return gainedMs > 0
                ? Optional.empty()
                : Optional.of(
                        own.isEmpty()
                                ? "No workload uses what it changes"
                                : "It is not shown to be faster: " + listed(own));
    }

    private static boolean isFarSlower(Ratio ratio, double beforeMs) {
        Ratio.Interval interval = ratio.interval();
        return interval != null
                && interval.low() > 1
                && ratio.estimate() > WORST_RATIO
                && beforeMs * (ratio.estimate() - 1) > SMALL_LOSS_MS;
    }

    private static String listed(List<Advice.Timing> timings) {
        return timings.stream().limit(3).map(Advice.Timing::text).collect(Collectors.joining(", "))
                + (timings.size() > 3 ? " and " + (timings.size() - 3) + " more" : "");
    }

    private SliceTimer.Subject subject(ProfiledWorkload workload, VariantDatabase before, VariantDatabase after) {
        return new SliceTimer.Subject(
                workload.job(),
                settings.traffic().draw().orElse(workload.workload().draw()),
                id -> before.client(before.protocol(), seed, id),
                id -> after.client(after.protocol(), seed, id),
                settings.traffic().clients().get(0),
                false);
    }

    private IntFunction<Client> owner(VariantDatabase database) {
        return id -> database.ownersClient(Protocol.SIMPLE, seed, id, database.timeout());
    }
}
