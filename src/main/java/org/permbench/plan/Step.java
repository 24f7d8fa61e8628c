package org.permbench.plan;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.permbench.suite.Mix;
import org.permbench.suite.Phase;
import org.permbench.suite.Workload;

/**
 * One workload or mix, on one variant, at one client count or rate.
 *
 * @param seed the same for this step on every variant of a round
 */
public record Step(
        Variant variant, int round, Phase phase, Subject subject, int clients, Pace pace, Kind kind, long seed)
        implements Task {
    /** The windows of a search: a closed loop for the upper bound, and then the halvings. */
    public static final int SEARCH_WINDOWS = 8;

    /** Where a step's load comes from. */
    public enum Kind {
        /** One window of the clients' loop. */
        WINDOW,
        /** Several windows, in search of the highest rate within budget. */
        RATE_SEARCH,
        /** Gatling's own users, over as many connections as the step has clients. */
        JOURNEY
    }

    /** What a step runs. A workload on its own is the only member, and has no {@code mix}. */
    public record Subject(String name, Optional<Mix> mix, List<Mix.Member> members) {
        /** Whether clients take the members in turn, and not at random. */
        public boolean alternates() {
            return mix.isPresent() && mix.get().order() == Mix.Order.ALTERNATE;
        }

        public List<Workload> workloads() {
            return members.stream().map(Mix.Member::workload).toList();
        }

        boolean beforeSeed() {
            return mix.isEmpty() && members.get(0).workload().beforeSeed();
        }
    }

    /** Such as {@code 4 clients, 1000/s}. */
    public String load() {
        Double rate = pace.rate();
        String speed = kind == Kind.RATE_SEARCH
                ? ", rate search"
                : rate == null
                        ? ""
                        : ", " + BigDecimal.valueOf(rate).stripTrailingZeros().toPlainString() + "/s";
        return clients + (clients == 1 ? " client" : " clients") + speed;
    }

    @Override
    public double estimatedSeconds() {
        return pace.seconds() * windows() + 0.2;
    }

    int windows() {
        return kind == Kind.RATE_SEARCH ? SEARCH_WINDOWS : 1;
    }

    /** Only a closed loop can take turns: an open one has a schedule to keep. */
    boolean canBeSliced() {
        return kind == Kind.WINDOW && pace.rate() == null;
    }

    boolean isSameWorkAs(Step other) {
        return key().equals(other.key())
                && round == other.round
                && pace.equals(other.pace)
                && kind == other.kind
                && variant.choice().size().equals(other.variant.choice().size());
    }

    @Override
    public List<String> key() {
        return List.of("step", subject.name(), load());
    }
}
