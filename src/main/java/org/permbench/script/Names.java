package org.permbench.script;

/** The characters of names, on which SQL, psql and pgbench agree: anything outside ASCII counts as a letter. */
final class Names {
    private static final int LONGEST_SHOWN = 40;

    private Names() {}

    static boolean isStart(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c >= 0x80;
    }

    static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    static boolean isPart(char c) {
        return isStart(c) || isDigit(c);
    }

    static boolean isSpace(char c) {
        return c == ' ' || (c >= '\t' && c <= '\r');
    }

    /** The index after the run of name characters that starts at {@code from}. */
    static int end(String text, int from) {
        int at = from;
        while (at < text.length() && isPart(text.charAt(at))) {
            at++;
        }
        return at;
    }

    static boolean isValid(String name) {
        return !name.isEmpty() && isStart(name.charAt(0)) && end(name, 0) == name.length();
    }

    /** Shortens a user's word to fit in a message. */
    static String shown(String word) {
        return word.length() <= LONGEST_SHOWN ? word : word.substring(0, LONGEST_SHOWN) + "...";
    }
}
