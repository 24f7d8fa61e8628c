package org.permbench.endpoint;

import java.net.URL;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.permbench.input.SetupException;

/** Takes a JDBC or {@code postgres://} URL apart. No message quotes it, since any part may be a mistyped password. */
public final class ConnectionUrl {
    private static final Pattern URL = Pattern.compile("(?<jdbc>jdbc:)?postgres(?:ql)?://"
            + "(?:(?<user>[^:/?]*)(?::(?<password>[^/?]*))?@)?"
            + "(?<host>\\[[^\\]]*]|[^:/?,@]*)(?::(?<port>\\d*))?(?<more>,[^/?]*)?"
            + "(?:/(?<dbname>[^?@]*))?(?:\\?(?<query>.*))?");

    private ConnectionUrl() {}

    /** The driver's properties, and those of libpq that {@link ExternalAddress} reads itself. */
    static Map<String, String> parse(String url) {
        Matcher parts = URL.matcher(url.strip());
        if (!parts.matches()) {
            throw malformed("it is not of the form postgres://user:password@host:port/database or"
                    + " jdbc:postgresql://host:port/database?user=name");
        }
        if (parts.group("more") != null) {
            throw malformed("it names several hosts, and every step must reach the same one");
        }
        boolean jdbc = parts.group("jdbc") != null;
        Map<String, String> values = new HashMap<>();
        for (String part : new String[] {"user", "password", "host", "port", "dbname"}) {
            String text = parts.group(part);
            if (text != null && !text.isEmpty()) {
                values.put(part, decode(text, jdbc && part.equals("dbname")));
            }
        }
        values.computeIfPresent("host", (key, host) -> host.replaceAll("^\\[|]$", ""));
        String query = parts.group("query");
        String[] parameters = query == null ? new String[0] : query.split("&", -1);
        for (int i = 0; i < parameters.length; i++) {
            String[] pair = parameters[i].split("=", 2);
            if (!parameters[i].isEmpty()
                    && !UrlParameters.add(values, pair[0], pair.length == 2 ? decode(pair[1], jdbc) : "", jdbc)) {
                // After a password in the query, or before an @, it may be the rest of a password that has a & or a ?.
                boolean named = pair.length == 2
                        && url.lastIndexOf('@') < url.indexOf('?')
                        && Arrays.stream(parameters, 0, i).noneMatch(earlier -> earlier.contains("password="));
                throw malformed("parameter " + (named ? pair[0] : (i + 1) + " after the ?")
                        + " is not one that libpq or the JDBC driver knows");
            }
        }
        return values;
    }

    public static String place(String url) {
        Map<String, String> values = parse(url);
        return values.getOrDefault("host", "external")
                + (values.containsKey("port") ? ":" + values.get("port") : "")
                + (values.containsKey("dbname") ? "/" + values.get("dbname") : "");
    }

    @SuppressWarnings("UnusedException")
    private static String decode(String text, boolean plusIsSpace) {
        try {
            return URLDecoder.decode(plusIsSpace ? text : text.replace("+", "%2B"), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException quotesTheText) {
            throw malformed("it has a % without two hexadecimal digits");
        }
    }

    private static SetupException malformed(String problem) {
        return new SetupException(
                "url: " + problem + ". In a password, write % / ? & as %25 %2F %3F %26, or use PGPASSWORD.");
    }
}
