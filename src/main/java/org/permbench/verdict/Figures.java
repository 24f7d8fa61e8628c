package org.permbench.verdict;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.permbench.stats.Ratio;

/** Writes numbers the same way in every locale. A missing figure is an empty text. */
public final class Figures {
    private Figures() {}

    public static String millis(@Nullable Double value) {
        return decimals(value, 3);
    }

    public static String decimals(@Nullable Double value, int places) {
        return value == null ? "" : String.format(Locale.ROOT, "%,." + places + "f", value);
    }

    /** About three significant digits. */
    public static String brief(@Nullable Double value) {
        return value == null ? "" : decimals(value, value >= 100 ? 0 : value >= 10 ? 1 : value >= 1 ? 2 : 3);
    }

    /** As many digits as it takes, and no separators. */
    public static String exact(@Nullable Double value) {
        return value == null
                ? ""
                : BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }

    public static String whole(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    public static String count(long number, String noun) {
        return whole(number) + " " + noun + (number == 1 ? "" : "s");
    }

    public static String percent(@Nullable Double share) {
        return share == null
                ? ""
                : BigDecimal.valueOf(100 * share)
                                .round(new MathContext(3))
                                .stripTrailingZeros()
                                .toPlainString()
                        + "%";
    }

    /** Such as {@code +15.0% (+9.1% to +21.2%)}. An interval that is too wide is given in words. */
    public static String change(Ratio ratio) {
        Ratio.Interval interval = ratio.interval();
        if (interval != null && interval.isTooWide()) {
            return inWords(interval, Figures::change);
        }
        return change(ratio.estimate())
                + (interval == null ? "" : " (" + change(interval.low()) + " to " + change(interval.high()) + ")");
    }

    /** What an interval that is too wide still says: the end that is nearer to no change, if it excludes that. */
    public static String inWords(Ratio.Interval interval, Function<Double, String> format) {
        if (interval.low() > 1) {
            return format.apply(interval.low()) + " or more";
        }
        return interval.high() < 1 ? format.apply(interval.high()) + " or lower" : "too wide to tell";
    }

    public static String change(double ratio) {
        return ratio >= 10 ? brief(ratio) + " times" : String.format(Locale.ROOT, "%+,.1f%%", 100 * (ratio - 1));
    }

    /** Users' text on one line, without what would steer a terminal or is illegal in XML. */
    public static String line(String text) {
        return text.replaceAll("\\s*\\R\\s*|\\t", " ").replaceAll("[\\p{Cc}\\p{Cs}\\uFFFE\\uFFFF]", "?");
    }

    /** A message with a full stop at its end, so that another can follow it. */
    public static String sentence(String message) {
        return message.endsWith(".") ? message : message + ".";
    }
}
