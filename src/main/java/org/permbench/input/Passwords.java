package org.permbench.input;

import java.util.regex.Pattern;

/** Takes passwords out of text that a user typed, before it is shown or recorded. */
public final class Passwords {
    private static final String HIDDEN = "***";
    private static final Pattern IN_AUTHORITY = Pattern.compile("(://[^:/]*:).*@");
    private static final Pattern AS_PARAMETER = Pattern.compile("(?i)(password\\s*=\\s*)[^&]*");
    private static final Pattern SECRET_NAME = Pattern.compile("(?i)(password|passwd|secret)$");

    private Passwords() {}

    /** Hides the password of a URL or connection string. In doubt it hides too much. */
    public static String hide(String text) {
        String withoutParameter = AS_PARAMETER.matcher(text).replaceAll("$1" + HIDDEN);
        return IN_AUTHORITY.matcher(withoutParameter).replaceAll("$1" + HIDDEN + "@");
    }

    /** As {@link #hide(String)}, or all of the value if its name says that it is secret. */
    public static String hide(String name, String value) {
        return SECRET_NAME.matcher(name).find() ? HIDDEN : hide(value);
    }
}
