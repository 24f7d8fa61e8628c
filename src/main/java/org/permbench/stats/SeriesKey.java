package org.permbench.stats;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import org.permbench.result.StepKey;

/**
 * What makes two steps alike, whatever their round or variant.
 *
 * @param rate null in a closed loop
 */
public record SeriesKey(
        String name,
        @Nullable String mix,
        int clients,
        @Nullable Double rate,
        boolean trial) {

    static SeriesKey of(StepKey key) {
        return new SeriesKey(key.name(), key.mix(), key.clients(), key.rate(), key.trial());
    }

    /** The workload's name, after that of its mix. */
    public String workload() {
        return mix == null ? name : mix + "/" + name;
    }

    /** Such as {@code 4 clients, 500/s}. */
    public String pressure() {
        String closed = clients + (clients == 1 ? " client" : " clients");
        return rate == null
                ? closed
                : closed + ", " + BigDecimal.valueOf(rate).stripTrailingZeros().toPlainString() + "/s";
    }

    public String text() {
        return workload() + ", " + pressure();
    }
}
