package org.permbench.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.permbench.stats.Comparison;
import org.permbench.stats.Comparisons;
import org.permbench.stats.Ratio;

/** {@code comparisons.csv}: one row for each comparison. A ratio is the variant's figure over the reference's. */
final class ComparisonsCsv {
    private static final String HEADER =
            "workload clients rate reference variant verdict p50_ratio p50_low p50_high p95_ratio p95_low p95_high tps_ratio tps_low tps_high";
    private static final MathContext DIGITS = new MathContext(6);

    private ComparisonsCsv() {}

    static String of(Comparisons comparisons) {
        return Csv.text(
                HEADER, comparisons.all().stream().map(ComparisonsCsv::row).toList());
    }

    private static List<@Nullable Object> row(Comparison comparison) {
        List<@Nullable Object> row = new ArrayList<>();
        row.add(comparison.load().workload());
        row.add(comparison.load().clients());
        row.add(comparison.load().rate());
        row.add(comparison.pairing().referenceName());
        row.add(comparison.pairing().candidate().name());
        row.add(comparison.verdict().text());
        for (Ratio ratio : Arrays.asList(comparison.p50(), comparison.p95(), comparison.tps())) {
            Ratio.Interval interval = ratio == null ? null : ratio.interval();
            row.add(ratio == null ? null : rounded(ratio.estimate()));
            row.add(interval == null ? null : rounded(interval.low()));
            row.add(interval == null ? null : rounded(interval.high()));
        }
        return row;
    }

    private static @Nullable Double rounded(double ratio) {
        return Double.isFinite(ratio) ? Double.valueOf(new BigDecimal(ratio, DIGITS).doubleValue()) : null;
    }
}
