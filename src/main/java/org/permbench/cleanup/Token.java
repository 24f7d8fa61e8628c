package org.permbench.cleanup;

import java.security.SecureRandom;
import java.util.HexFormat;

/** Random text that is safe in file names, SQL and URLs. */
public final class Token {
    private static final SecureRandom RANDOM = new SecureRandom();

    private Token() {}

    /** Makes a name unique. */
    public static String unique() {
        return HexFormat.of().toHexDigits(RANDOM.nextLong(), 12);
    }

    public static String password() {
        return unique() + unique() + unique();
    }
}
