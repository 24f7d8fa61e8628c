package org.permbench.gatling;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.permbench.settings.Setting;

/** The load of each step of a sweep. It is immutable. */
public final class LoadProfile {
    final Map<String, String> settings;

    LoadProfile(Map<String, String> settings) {
        this.settings = Map.copyOf(settings);
    }

    /** Untimed load before each window. */
    public LoadProfile warmingUp(Duration warmup) {
        return with(Setting.WARMUP, seconds(warmup));
    }

    /** The length of the measured window. */
    public LoadProfile during(Duration duration) {
        return with(Setting.DURATION, seconds(duration));
    }

    /** A number of transactions for each client, in place of a length. */
    public LoadProfile transactions(int count) {
        return with(Setting.TRANSACTIONS, Integer.toString(count));
    }

    /** An open loop, with a step for each rate, in transactions a second over all clients. */
    public LoadProfile atRate(double first, double... more) {
        return with(
                Setting.RATE,
                DoubleStream.concat(DoubleStream.of(first), DoubleStream.of(more))
                        .mapToObj(Double::toString)
                        .collect(Collectors.joining(",")));
    }

    private LoadProfile with(Setting setting, String value) {
        Map<String, String> all = new HashMap<>(settings);
        all.put(setting.key(), value);
        return new LoadProfile(all);
    }

    private static String seconds(Duration time) {
        return BigDecimal.valueOf(time.toNanos(), 9).stripTrailingZeros().toPlainString() + "s";
    }
}
