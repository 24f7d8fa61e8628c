package org.permbench.synthesize;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import org.permbench.script.SqlText;

/** Makes a formula whose text matches a regular expression, and differs from row to row as far as the expression lets it. */
final class PatternSample {
    private static final Pattern REPEAT = Pattern.compile("\\{(\\d{1,3})(,(\\d{0,3}))?}\\??|[*+?]\\??");
    private static final Pattern BRACKETS = Pattern.compile("\\[\\^?]?(?:\\[:\\w+:]|\\\\.|[^\\]])*+]");
    private static final List<String> ALPHABETS = List.of(
            "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789", "-_. @/:+#!$%&()*,;<=>?[]^{|}~");

    /** Enough digits for any row's number. */
    private static final int USUAL_WIDTH = 7;

    private final String pattern;
    private int at;

    private PatternSample(String pattern) {
        this.pattern = pattern;
    }

    static String of(String pattern) {
        List<String> parts = new PatternSample(pattern).alternatives();
        return parts.isEmpty() ? "''" : String.join(" || ", parts).replace("' || '", "");
    }

    /** The first one. */
    private List<String> alternatives() {
        List<String> first = sequence();
        while (at < pattern.length() && pattern.charAt(at) == '|') {
            at++;
            List<String> next = sequence();
            first = first.isEmpty() ? next : first;
        }
        return first;
    }

    private List<String> sequence() {
        List<String> parts = new ArrayList<>();
        while (at < pattern.length() && pattern.charAt(at) != '|' && pattern.charAt(at) != ')') {
            char c = pattern.charAt(at);
            Matcher brackets = BRACKETS.matcher(pattern).region(at, pattern.length());
            if (c == '(') {
                group(parts);
            } else if (c == '^' || c == '$') {
                at++;
            } else {
                int end = brackets.lookingAt() ? brackets.end() : Math.min(pattern.length(), at + (c == '\\' ? 2 : 1));
                String atom = pattern.substring(at, end);
                at = end;
                characters(atom, parts);
            }
        }
        return parts;
    }

    private void group(List<String> parts) {
        Matcher opening =
                Pattern.compile("\\((\\?(:|<?[=!]|\\w*))?").matcher(pattern).region(at, pattern.length());
        boolean consumes = opening.lookingAt()
                && (opening.group(1) == null || opening.group(1).equals("?:"));
        at = opening.end();
        List<String> inner = alternatives();
        at = Math.min(pattern.length(), at + 1);
        int least = repeats()[0];
        for (int i = 0; consumes && i < least; i++) {
            parts.addAll(inner);
        }
    }

    private void characters(String atom, List<String> parts) {
        int[] repeats = repeats();
        boolean isClass = atom.matches("(?s)\\[.+|\\.|\\\\[dwsSDW]");
        if (atom.matches("\\\\[AZmMyY]")) {
            return;
        }
        String alphabet = isClass ? alphabet(atom) : atom.substring(atom.length() - 1);
        if (alphabet.length() == 1) {
            parts.add(SqlText.literal(alphabet.repeat(repeats[0])));
        } else {
            parts.add("permbench.spell({n}, " + SqlText.literal(alphabet) + ", "
                    + Math.max(repeats[0], Math.min(repeats[1], USUAL_WIDTH)) + ")");
        }
    }

    /** The fewest and the most. */
    private int[] repeats() {
        Matcher repeat = REPEAT.matcher(pattern).region(at, pattern.length());
        if (!repeat.lookingAt()) {
            return new int[] {1, 1};
        }
        at = repeat.end();
        if (repeat.group(1) == null) {
            char sign = repeat.group().charAt(0);
            return new int[] {sign == '+' ? 1 : 0, sign == '?' ? 0 : Integer.MAX_VALUE};
        }
        int least = Integer.parseInt(repeat.group(1));
        String most = repeat.group(2) == null ? repeat.group(1) : repeat.group(3);
        return new int[] {least, most.isEmpty() ? Integer.MAX_VALUE : Integer.parseInt(most)};
    }

    private static String alphabet(String atom) {
        Pattern one;
        try {
            one = Pattern.compile(Pattern.compile("\\[:(\\w)(\\w+):]")
                    .matcher(atom)
                    .replaceAll(name -> "\\\\p{" + name.group(1).toUpperCase(Locale.ROOT) + name.group(2) + "}")
                    .replace("Xdigit", "XDigit"));
        } catch (PatternSyntaxException notAlsoJava) {
            return ALPHABETS.get(0);
        }
        List<String> matching = ALPHABETS.stream()
                .map(letters ->
                        one.matcher(letters).results().map(MatchResult::group).collect(Collectors.joining()))
                .toList();
        String letters = matching.get(0).isEmpty() ? matching.get(1) : matching.get(0);
        String alphabet = letters.length() < ALPHABETS.get(0).length() ? matching.get(2) + letters : letters;
        return alphabet.isEmpty() ? (matching.get(3) + "a").substring(0, 1) : alphabet;
    }
}
