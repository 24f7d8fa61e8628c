package org.permbench.input;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Reads single values, the same way in every locale. The caller adds the place to a complaint. */
public final class Words {
    private Words() {}

    public static boolean flag(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on", "1" -> true;
            case "false", "no", "off", "0" -> false;
            default -> throw new SetupException("\"" + text + "\" is neither true nor false.");
        };
    }

    public static int integer(String text, int least, int most) {
        if (text.matches("[+-]?[0-9]{1,18}")) {
            long value = Long.parseLong(text);
            if (value >= least && value <= most) {
                return (int) value;
            }
        }
        throw new SetupException("\"" + text + "\" is not a whole number from " + least + " to " + most + ".");
    }

    /** A number of zero or more, with a decimal point if any. */
    public static BigDecimal decimal(String text) {
        if (!text.matches("\\+?([0-9]{1,18}(\\.[0-9]{0,18})?|\\.[0-9]{1,18})([eE][+-]?[0-9]{1,2})?")) {
            throw new SetupException("\"" + text + "\" is not a number such as 2 or 0.5.");
        }
        return new BigDecimal(text);
    }

    public static double positive(String text) {
        BigDecimal value = decimal(text);
        if (value.signum() == 0) {
            throw new SetupException("it must be more than 0.");
        }
        return value.doubleValue();
    }

    /** The constant of this name, in any letter case. */
    public static <E extends Enum<E>> E choice(String text, Class<E> type) {
        E[] constants = type.getEnumConstants();
        List<String> names = Arrays.stream(constants)
                .map(constant -> constant.name().toLowerCase(Locale.ROOT))
                .toList();
        int index = names.indexOf(text.toLowerCase(Locale.ROOT));
        if (index < 0) {
            throw new SetupException(Suggestions.unknown("value", text, names));
        }
        return constants[index];
    }
}
