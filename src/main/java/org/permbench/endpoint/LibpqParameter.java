package org.permbench.endpoint;

import java.util.Locale;

/** The connection parameters that libpq and the JDBC driver share, under the name that each gives them. */
enum LibpqParameter {
    SSLMODE("PGSSLMODE", "sslmode"),
    SSLROOTCERT("PGSSLROOTCERT", "sslrootcert"),
    SSLCERT("PGSSLCERT", "sslcert"),
    SSLKEY("PGSSLKEY", "sslkey"),
    SSLNEGOTIATION("PGSSLNEGOTIATION", "sslNegotiation"),
    GSSENCMODE("PGGSSENCMODE", "gssEncMode"),
    CHANNEL_BINDING("PGCHANNELBINDING", "channelBinding"),
    REQUIRE_AUTH("PGREQUIREAUTH", "requireAuth"),
    OPTIONS("PGOPTIONS", "options"),
    APPLICATION_NAME("PGAPPNAME", "ApplicationName"),
    CONNECT_TIMEOUT("PGCONNECT_TIMEOUT", "loginTimeout");

    /** The driver's {@code sslfactory} for what libpq calls {@code sslrootcert=system}. */
    static final String SYSTEM_TRUST = "org.postgresql.ssl.DefaultJavaSSLFactory";

    final String variable;
    final String property;

    LibpqParameter(String variable, String property) {
        this.variable = variable;
        this.property = property;
    }

    /** The driver's name for a URL's parameter. */
    static String property(String keyword) {
        for (LibpqParameter parameter : values()) {
            if (parameter.name().toLowerCase(Locale.ROOT).equals(keyword)) {
                return parameter.property;
            }
        }
        return keyword;
    }
}
