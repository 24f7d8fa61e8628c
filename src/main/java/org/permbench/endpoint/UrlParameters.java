package org.permbench.endpoint;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.permbench.input.SetupException;
import org.postgresql.PGProperty;

/** Gives each parameter of a URL the meaning that libpq or the JDBC driver gives it, or refuses it by name. */
final class UrlParameters {
    /** Read by {@link ExternalAddress}, and not passed to the driver. */
    private static final Set<String> OWN =
            Set.of("host", "port", "dbname", "passfile", "target_session_attrs", "fallback_application_name");

    private static final Map<String, String> RENAMED =
            Map.of("PGHOST", "host", "PGPORT", "port", "PGDBNAME", "dbname", "krbsrvname", "kerberosServerName");

    /** Parameters that permbench cannot honour, but for the values that say what it does anyway. */
    private static final Map<String, List<String>> FIXED = Map.ofEntries(
            Map.entry("client_encoding", List.of("utf8", "utf-8", "unicode", "auto")),
            Map.entry("load_balance_hosts", List.of("disable")),
            Map.entry("sslcompression", List.of("0")),
            Map.entry("sslsni", List.of("1")),
            Map.entry("sslcertmode", List.of("allow")),
            Map.entry("gssdelegation", List.of("0")),
            Map.entry("ssl_min_protocol_version", List.of("tlsv1.2")),
            Map.entry("replication", List.of("false", "off", "no", "0")),
            Map.entry("preferQueryMode", List.of()),
            Map.entry("binaryTransfer", List.of("false")),
            Map.entry("binaryTransferEnable", List.of()),
            Map.entry("prepareThreshold", List.of("0")),
            Map.entry("readOnlyMode", List.of("transaction", "ignore")),
            Map.entry("flushCacheOnDdl", List.of("false")));

    /** libpq's, for which the driver has nothing. */
    private static final Set<String> UNSUPPORTED = Set.of(
            "hostaddr",
            "keepalives_idle",
            "keepalives_interval",
            "keepalives_count",
            "tcp_user_timeout",
            "sslcrl",
            "sslcrldir",
            "sslkeylogfile",
            "requirepeer",
            "ssl_max_protocol_version",
            "min_protocol_version",
            "max_protocol_version",
            "scram_client_key",
            "scram_server_key",
            "oauth_issuer",
            "oauth_client_id",
            "oauth_client_secret",
            "oauth_scope");

    /** Variables that would lead libpq to another server, or make it check one more strictly. */
    private static final List<String> UNSUPPORTED_VARIABLES =
            List.of("PGHOSTADDR", "PGSSLCRL", "PGSSLCRLDIR", "PGREQUIREPEER");

    private UrlParameters() {}

    /** Adds a parameter under the driver's name for it. False if neither libpq nor the driver has it. */
    static boolean add(Map<String, String> values, String keyword, String value, boolean jdbc) {
        String name = LibpqParameter.property(RENAMED.getOrDefault(keyword, keyword));
        List<String> usual = FIXED.get(name);
        if (UNSUPPORTED.contains(name) || (usual != null && !usual.contains(value.toLowerCase(Locale.ROOT)))) {
            throw new SetupException("url: permbench cannot honour the parameter " + name + ". Leave it out."
                    + (name.startsWith("pre") ? " The setting protocol decides how statements are sent." : ""));
        }
        switch (name) {
            case "ssl" -> ssl(values, value, jdbc);
            case "requiressl" -> values.put("sslmode", value.equals("1") ? "require" : "prefer");
            case "keepalives" -> values.put("tcpKeepAlive", Boolean.toString(!value.equals("0")));
            default -> {
                if (OWN.contains(name)
                        || name.equals("prepareThreshold")
                        || (usual == null && PGProperty.forName(name) != null)) {
                    values.put(name, value);
                } else {
                    return usual != null;
                }
            }
        }
        return true;
    }

    static void refuseUnsupported(Map<String, String> environment) {
        for (String variable : UNSUPPORTED_VARIABLES) {
            if (!environment.getOrDefault(variable, "").isEmpty()) {
                throw new SetupException("permbench cannot honour the variable " + variable + ". Unset it.");
            }
        }
    }

    /** To libpq, {@code ssl=true} is {@code sslmode=require}. To the driver it is {@code verify-full}, unless a mode is given. */
    private static void ssl(Map<String, String> values, String value, boolean jdbc) {
        if (value.equalsIgnoreCase("true") || value.isEmpty()) {
            if (jdbc) {
                values.putIfAbsent("sslmode", "verify-full");
            } else {
                values.put("sslmode", "require");
            }
        } else if (!value.equalsIgnoreCase("false")) {
            throw new SetupException("url: the parameter ssl is true or false. Use sslmode for anything else.");
        }
    }
}
