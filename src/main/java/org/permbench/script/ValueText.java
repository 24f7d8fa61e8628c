package org.permbench.script;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Pattern;

/** Converts between values and text as pgbench does. */
final class ValueText {
    private static final MathContext DIGITS = new MathContext(15, RoundingMode.HALF_EVEN);
    private static final Pattern INTEGER = Pattern.compile("[-+]?\\d++");
    private static final Pattern DECIMAL = Pattern.compile("[-+]?(\\d++\\.?\\d*+|\\.\\d++)(e[-+]?\\d++)?");

    private ValueText() {}

    /** C's {@code %.15g}, with PostgreSQL's names for what is not finite. */
    static String format(double value) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        if (value == 0) {
            return 1 / value < 0 ? "-0" : "0";
        }
        BigDecimal rounded = new BigDecimal(value).round(DIGITS).stripTrailingZeros();
        int exponent = rounded.precision() - rounded.scale() - 1;
        if (exponent >= -4 && exponent < DIGITS.getPrecision()) {
            return rounded.toPlainString();
        }
        return rounded.movePointLeft(exponent).stripTrailingZeros().toPlainString()
                + String.format(Locale.ROOT, "e%+03d", exponent);
    }

    static Value parse(String text) {
        if (isShortInteger(text)) {
            return new Value.Int(Long.parseLong(text));
        }
        String word = text.toLowerCase(Locale.ROOT);
        return switch (word) {
            case "null" -> Value.Null.INSTANCE;
            case "t", "tr", "tru", "true", "y", "ye", "yes", "on" -> Value.Bool.of(true);
            case "f", "fa", "fal", "fals", "false", "n", "no", "of", "off" -> Value.Bool.of(false);
            case "inf", "infinity", "+inf", "+infinity" -> new Value.Real(Double.POSITIVE_INFINITY);
            case "-inf", "-infinity" -> new Value.Real(Double.NEGATIVE_INFINITY);
            case "nan" -> new Value.Real(Double.NaN);
            default -> number(word.stripLeading(), text);
        };
    }

    /** The common case, which runs in the client loop without a regular expression. */
    private static boolean isShortInteger(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (!Names.isDigit(text.charAt(i))) {
                return false;
            }
        }
        return !text.isEmpty() && text.length() <= 18;
    }

    private static Value number(String number, String original) {
        if (INTEGER.matcher(number).matches()) {
            try {
                return new Value.Int(Long.parseLong(number));
            } catch (NumberFormatException e) {
                throw new EvaluationException(Names.shown(original) + " is out of range for an integer");
            }
        }
        if (!DECIMAL.matcher(number).matches()) {
            throw new EvaluationException("\"" + Names.shown(original) + "\" is not a number, a boolean or NULL");
        }
        double value = Double.parseDouble(number);
        boolean underflow =
                value == 0 && number.chars().takeWhile(c -> c != 'e').anyMatch(c -> c >= '1' && c <= '9');
        if (Double.isInfinite(value) || underflow) {
            throw new EvaluationException(Names.shown(original) + " is out of range for a double");
        }
        return new Value.Real(value);
    }
}
