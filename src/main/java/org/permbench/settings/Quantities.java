package org.permbench.settings;

import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigValueFactory;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import org.permbench.input.Folders;
import org.permbench.input.SetupException;
import org.permbench.input.Words;

/** Reads the values of settings that have a unit or a range. */
public final class Quantities {
    private static final Duration LONGEST = Duration.ofDays(365);
    private static final long MIN_MEMORY_BYTES = 64L << 20;

    private Quantities() {}

    static int count(String text) {
        return Words.integer(text, 1, Integer.MAX_VALUE);
    }

    static long seed(String text) {
        try {
            return Long.parseLong(text);
        } catch (NumberFormatException e) {
            throw new SetupException("\"" + text + "\" is not a whole number of 64 bits.", e);
        }
    }

    /** HOCON's units, and also sec, secs, min and mins. A bare number is seconds. */
    public static Duration time(String text) {
        String hocon = text.toLowerCase(Locale.ROOT)
                .replaceFirst("(?<=[0-9. ])(?:(s)ec|(m)in)s?$", "$1$2")
                .replaceFirst("[0-9.]$", "$0s");
        try {
            // The library goes through a double, which makes 0.29s a nanosecond short.
            Duration time = ConfigValueFactory.fromAnyRef(hocon)
                    .atKey("time")
                    .getDuration("time")
                    .plusNanos(500)
                    .truncatedTo(ChronoUnit.MICROS);
            if (time.compareTo(LONGEST) > 0) {
                throw new SetupException("\"" + text + "\" is more than a year.");
            }
            if (hocon.matches("[0-9.].*")) {
                return time;
            }
        } catch (ConfigException unreadable) {
            // It gets the same message as a negative time.
        }
        throw new SetupException("\"" + text + "\" is not a time such as 10, 0.5, 200ms, 30s or 5m.");
    }

    static Duration positiveTime(String text) {
        Duration time = time(text);
        if (time.toMillis() == 0) {
            throw new SetupException("it must be at least 1ms.");
        }
        return time;
    }

    /** A percentage as a fraction. */
    static double percentage(String text) {
        boolean marked = text.endsWith("%");
        BigDecimal percent =
                Words.decimal(marked ? text.substring(0, text.length() - 1).strip() : text);
        if (!marked && percent.signum() > 0 && percent.compareTo(BigDecimal.ONE) < 0) {
            throw new SetupException("\"" + text + "\" could be a fraction or a percentage. Write "
                    + percent.movePointRight(2).toPlainString() + "% or " + text + "%.");
        }
        if (percent.doubleValue() >= 100) {
            throw new SetupException("it must be below 100%.");
        }
        return percent.movePointLeft(2).doubleValue();
    }

    /** In powers of two, as containers count: {@code 6g} and {@code 6GB} are the same. */
    static long bytes(String text) {
        String binary = text.toLowerCase(Locale.ROOT).replaceFirst("([kmgt])i?b?$", "$1");
        try {
            long bytes = ConfigValueFactory.fromAnyRef(binary).atKey("size").getBytes("size");
            if (bytes < MIN_MEMORY_BYTES) {
                throw new SetupException("\"" + text + "\" is less than 64m. Give a unit, as in 512m or 6g.");
            }
            return bytes;
        } catch (ConfigException | IllegalArgumentException e) {
            throw new SetupException("\"" + text + "\" is not a size such as 512m or 6g.", e);
        }
    }

    static Path path(String text) {
        return Folders.resolve(Folders.cwd(), text);
    }

    static Path existingPath(String text) {
        Path path = path(text);
        if (!Files.exists(path)) {
            throw new SetupException("no such file or folder: " + (text.contains("://") ? text : path));
        }
        return path;
    }
}
