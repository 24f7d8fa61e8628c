package org.permbench.server;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Picks from the end of a server's log what a user needs to see. */
public final class ServerLog {
    private static final int LINES = 8;
    private static final int LINE_LENGTH = 300;
    private static final Pattern DEATH =
            Pattern.compile("PANIC: |LOG: .*(was terminated by signal|received \\w+ shutdown request)");

    private ServerLog() {}

    /** The last lines, indented. */
    public static String excerpt(String log) {
        List<String> lines = log.lines().filter(line -> !line.isBlank()).toList();
        return lines.subList(Math.max(0, lines.size() - LINES), lines.size()).stream()
                .map(line -> "  " + (line.length() > LINE_LENGTH ? line.substring(0, LINE_LENGTH) + "..." : line))
                .collect(Collectors.joining("\n"));
    }

    /** Why the server has died or is dying. One that was killed outright had no time to say. */
    static Optional<String> causeOfDeath(String log, boolean running) {
        Optional<String> cause = log.lines().filter(DEATH.asPredicate()).findFirst();
        if (cause.isPresent()) {
            return Optional.of("The server stopped: " + cause.get().replaceFirst("^.*?(LOG: +|(?=PANIC: ))", "") + ".");
        }
        return running
                ? Optional.empty()
                : Optional.of("The server was killed, by a signal or for lack of memory: its log gives no reason.");
    }

    /** What a container that never logged a line has to say instead. */
    public static String rootCause(Throwable failure) {
        return failure.getCause() == null ? String.valueOf(failure.getMessage()) : rootCause(failure.getCause());
    }
}
