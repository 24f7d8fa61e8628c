package org.permbench.script;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.permbench.input.SetupException;

/**
 * The arguments of a psql command, with quotes removed and variables replaced.
 *
 * @param end where they end: at the line's end, or at the backslash of the next command
 * @param fault why a command that needs their exact values cannot have them
 */
record PsqlArguments(List<String> values, int end, Optional<String> fault) {
    static PsqlArguments read(String line, PsqlVariables variables) {
        List<String> values = new ArrayList<>();
        List<String> faults = new ArrayList<>();
        int at = 0;
        while (at < line.length() && line.charAt(at) != '\\') {
            if (Names.isSpace(line.charAt(at))) {
                at++;
                continue;
            }
            StringBuilder value = new StringBuilder();
            while (at < line.length() && line.charAt(at) != '\\' && !Names.isSpace(line.charAt(at))) {
                at = readPart(line, at, variables, value, faults);
            }
            values.add(value.toString());
        }
        return new PsqlArguments(values, at, faults.stream().findFirst());
    }

    private static int readPart(
            String line, int at, PsqlVariables variables, StringBuilder value, List<String> faults) {
        char c = line.charAt(at);
        if (c == '\'') {
            return readString(line, at + 1, value, faults);
        }
        int end = at + 1;
        if (c == '"' || c == '`') {
            end = line.indexOf(c, at + 1) < 0 ? line.length() : line.indexOf(c, at + 1) + 1;
            if (c == '`') {
                faults.add("permbench runs no shell command. Give the value under variables in suite.conf.");
            }
        } else if (line.startsWith("::", at)) {
            end = at + 2;
        } else if (c == ':') {
            try {
                Optional<PsqlVariables.Reference> found = variables.reference(line, at, false, SetupException::new);
                if (found.isPresent()) {
                    value.append(found.get().replacement());
                    return found.get().end();
                }
            } catch (SetupException unknown) {
                faults.add(String.valueOf(unknown.getMessage()));
            }
        }
        value.append(line, at, end);
        return end;
    }

    private static int readString(String line, int start, StringBuilder value, List<String> faults) {
        int at = start;
        while (at < line.length()) {
            char c = line.charAt(at);
            if (c == '\'' && !line.startsWith("''", at)) {
                return at + 1;
            }
            boolean escape = (c == '\'' || c == '\\') && at + 1 < line.length();
            char meant = escape ? line.charAt(at + 1) : c;
            int control = escape ? "ntbrf".indexOf(meant) : -1;
            value.append(control < 0 ? meant : "\n\t\b\r\f".charAt(control));
            at += escape ? 2 : 1;
        }
        faults.add("a quote is never closed.");
        return at;
    }
}
