package org.permbench.input;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** Finds the name that a user meant. */
public final class Suggestions {
    private static final int MOST_LISTED = 30;

    private Suggestions() {}

    /** Such as: {@code unknown scale "smal". Did you mean "small"? Known: small, large.} */
    public static String unknown(String kind, String name, Collection<String> known) {
        String listed = known.isEmpty()
                ? " There is none."
                : known.size() > MOST_LISTED ? "" : " Known: " + String.join(", ", known) + ".";
        return "unknown " + kind + " \"" + name + "\"." + didYouMean(name, known) + listed;
    }

    /** A question with a leading space, or nothing when no name is near. */
    public static String didYouMean(String name, Collection<String> known) {
        return nearest(name, known)
                .map(near -> " Did you mean \"" + near + "\"?")
                .orElse("");
    }

    /** The closest name within one slip of the hand, or two for a longer name. Case and punctuation do not count. */
    public static Optional<String> nearest(String name, Collection<String> known) {
        String typed = letters(name);
        return known.stream()
                .filter(candidate -> isNear(typed, letters(candidate)))
                .min(Comparator.comparingInt(candidate -> distance(typed, letters(candidate))));
    }

    private static boolean isNear(String typed, String candidate) {
        int slips = Math.min(2, Math.max(typed.length(), candidate.length()) / 3);
        return Math.abs(typed.length() - candidate.length()) <= slips && distance(typed, candidate) <= slips;
    }

    private static String letters(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[-_. ]", "");
    }

    /** Edit distance, in which swapping two neighbours is one edit. */
    private static int distance(String a, String b) {
        int[][] edits = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int replace = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                edits[i][j] = Math.min(replace, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[a.length()][b.length()];
    }
}
