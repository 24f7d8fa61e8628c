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
 * @param findsRate whether it is a search over rates, in place of one window
 * @param seed the same for this step on every variant of a round
 */
public record Step(
        Variant variant, int round, Phase phase, Subject subject, int clients, Pace pace, boolean findsRate, long seed)
        implements Task {
    /** The windows of a search: a closed loop for the upper bound, and then the halvings. */
    public static final int SEARCH_WINDOWS = 8;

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
        String speed = findsRate
                ? ", rate search"
                : rate == null
                        ? ""
                        : ", " + BigDecimal.valueOf(rate).stripTrailingZeros().toPlainString() + "/s";
        return clients + (clients == 1 ? " client" : " clients") + speed;
    }

    /** Gatling starts each step on a whole second. */
    @Override
    public double estimatedSeconds() {
        return Math.ceil(pace.seconds() * windows() + 0.2);
    }

    int windows() {
        return findsRate ? SEARCH_WINDOWS : 1;
    }

    @Override
    public List<String> key() {
        return List.of("step", phase.name(), subject.name(), load());
    }
}
