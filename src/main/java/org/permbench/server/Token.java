package org.permbench.server;

import java.security.SecureRandom;
import java.util.HexFormat;

/** Random text that is safe in file names, SQL and URLs. */
final class Token {
    private static final SecureRandom RANDOM = new SecureRandom();

    private Token() {}

    /** Makes a name unique. */
    static String unique() {
        return HexFormat.of().toHexDigits(RANDOM.nextLong(), 12);
    }

    static String password() {
        return unique() + unique() + unique();
    }
}
