package org.permbench.gatling;

import java.io.OutputStream;
import java.io.PrintStream;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for the console on which Gatling prints. Its closing lines are the only word of where its report is, and of
 * whether an assertion failed.
 */
final class GatlingConsole extends PrintStream {
    private static final Pattern REPORT = Pattern.compile("Reports generated, please open the following file: (\\S+)");
    private static final Pattern FAILED_ASSERTION = Pattern.compile("(?s).* : false \\(.*\\)");

    /** These repeat permbench's own lines in whole milliseconds, or name a folder that is about to move. */
    private static final Pattern REDUNDANT = Pattern.compile(
            "(?s)Simulation \\S+ started.*|Parsing log file.*|Generating reports.*|Reports generated.*|\\s*=+\\s+---- Global Information.*");

    /** Which of Gatling's lines are shown. */
    enum Shown {
        ALL,
        ESSENTIAL,
        NONE
    }

    private final Shown shown;
    private final PrintStream console;
    private volatile Optional<Path> report = Optional.empty();
    private volatile boolean assertionFailed;

    GatlingConsole(PrintStream console, Shown shown) {
        super(shown == Shown.NONE ? OutputStream.nullOutputStream() : console, true, Charset.defaultCharset());
        this.console = console;
        this.shown = shown;
    }

    @Override
    public void println(@Nullable Object message) {
        String text = String.valueOf(message);
        Matcher written = REPORT.matcher(text);
        if (written.matches()) {
            report = Optional.of(Path.of(URI.create(written.group(1))));
        }
        if (FAILED_ASSERTION.matcher(text).matches()) {
            assertionFailed = true;
        }
        if (shown == Shown.ALL
                || (shown == Shown.ESSENTIAL && !REDUNDANT.matcher(text).matches())) {
            console.println(message);
        }
    }

    /** Gatling's {@code index.html}, once its report is whole. */
    Optional<Path> report() {
        return report;
    }

    boolean assertionFailed() {
        return assertionFailed;
    }
}
