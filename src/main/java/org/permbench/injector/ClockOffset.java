package org.permbench.injector;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import org.permbench.client.Clock;

/**
 * How far an injector's clocks are ahead of the coordinator's, from one question and its answer. The injector read its
 * clocks at some time between the two.
 *
 * @param errorNanos the most by which {@code nanos} can be wrong: half of the round trip
 */
record ClockOffset(long nanos, long calendarMillis, long errorNanos) {
    private static final int ROUND_TRIPS = 8;

    /** Of the first so many injectors, each from its quickest round trip. */
    static List<ClockOffset> measure(InjectorLinks links, int injectors) throws InterruptedException {
        Map<Integer, ClockOffset> best = new TreeMap<>();
        long calendarAtZero = System.currentTimeMillis() - Clock.SYSTEM.now() / 1_000_000;
        for (int trip = 0; trip < ROUND_TRIPS; trip++) {
            long asked = Clock.SYSTEM.now();
            links.sendAll(injectors, new Message.TimeQuery());
            for (int i = 0; i < injectors; i++) {
                InjectorLinks.Received answer = links.next();
                Message.Time time = (Message.Time) Objects.requireNonNull(answer.message());
                long middle = (asked + answer.nanos()) / 2;
                best.merge(
                        answer.index(),
                        new ClockOffset(
                                time.nanos() - middle,
                                time.epochMillis() - calendarAtZero - middle / 1_000_000,
                                middle - asked),
                        BinaryOperator.minBy(Comparator.comparingLong(ClockOffset::errorNanos)));
            }
        }
        return List.copyOf(best.values());
    }
}
