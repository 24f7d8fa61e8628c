package org.permbench.settings;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.permbench.input.Words;

/**
 * How to load it.
 *
 * @param rates transactions a second over all clients; empty for a closed loop, and with {@code findRate}
 * @param transactions for each client; if present, it replaces {@code duration}
 * @param precision the half-width that a comparison in slices aims for, as a fraction
 * @param draw if present, it wins over each workload's own
 */
public record Traffic(
        List<Integer> clients,
        List<Double> rates,
        boolean findRate,
        Duration duration,
        Duration warmup,
        Optional<Integer> transactions,
        int rounds,
        CompareMethod compare,
        boolean pin,
        Optional<Double> precision,
        List<Protocol> protocols,
        Optional<Draw> draw,
        double zipfExponent,
        Duration timeout,
        int maxTries,
        Optional<Long> seed) {
    private static final int MAX_CLIENTS = 10_000;
    private static final int MAX_ROUNDS = 1_000;

    /** The budgets assume one client for each CPU, and were set with four. */
    public static int defaultClients() {
        return Math.min(4, Runtime.getRuntime().availableProcessors());
    }

    static Traffic read(Entries entries) {
        entries.keepHighest(Setting.DURATION, Setting.TRANSACTIONS);
        if (entries.has(Setting.DURATION) && entries.has(Setting.TRANSACTIONS)) {
            throw entries.error(Setting.TRANSACTIONS, "it replaces duration. Give only one of them.");
        }
        // A bare script may write, so a count of its transactions is exact unless a warm-up is asked for.
        if (entries.has(Setting.FILE) && entries.has(Setting.TRANSACTIONS) && !entries.isGiven(Setting.WARMUP.key())) {
            entries.remove(Setting.WARMUP);
        }
        List<String> rates = entries.texts(Setting.RATE);
        boolean findRate = rates.stream().anyMatch("find"::equalsIgnoreCase);
        if (findRate && rates.size() > 1) {
            throw entries.error(Setting.RATE, "give either find or a list of rates.");
        }
        return new Traffic(
                entries.list(Setting.CLIENTS, text -> Words.integer(text, 1, MAX_CLIENTS)).stream()
                        .distinct()
                        .toList(),
                findRate
                        ? List.of()
                        : entries.list(Setting.RATE, Words::positive).stream()
                                .distinct()
                                .toList(),
                findRate,
                entries.optional(Setting.DURATION, Quantities::positiveTime)
                        .orElse(Quantities.time(Setting.DURATION.defaultValue())),
                entries.optional(Setting.WARMUP, Quantities::time).orElse(Duration.ZERO),
                entries.optional(Setting.TRANSACTIONS, Quantities::count),
                entries.value(Setting.ROUNDS, text -> Words.integer(text, 1, MAX_ROUNDS)),
                entries.value(Setting.COMPARE, text -> Words.choice(text, CompareMethod.class)),
                entries.flag(Setting.PIN),
                precision(entries),
                entries.list(Setting.PROTOCOL, text -> Words.choice(text, Protocol.class)),
                entries.optional(Setting.DRAW, text -> Words.choice(text, Draw.class)),
                entries.value(Setting.ZIPF_EXPONENT, Words::positive),
                entries.value(Setting.TIMEOUT, Quantities::positiveTime),
                entries.value(Setting.MAX_TRIES, Quantities::count),
                entries.optional(Setting.SEED, Quantities::seed));
    }

    private static Optional<Double> precision(Entries entries) {
        Optional<Double> precision = entries.optional(Setting.PRECISION, Quantities::percentage);
        if (precision.filter(fraction -> fraction == 0).isPresent()) {
            throw entries.error(Setting.PRECISION, "it must be more than 0%.");
        }
        return precision;
    }
}
