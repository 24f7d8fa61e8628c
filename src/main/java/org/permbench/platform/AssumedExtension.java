package org.permbench.platform;

import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.permbench.jdbc.Queries;
import org.permbench.script.SqlText;

/**
 * A common extension that a set-up uses and never creates: someone switched it on by hand, or the dump is of one schema.
 *
 * @param schema where the set-up expects it, if it says
 */
record AssumedExtension(String name, Optional<String> schema) {
    private static final Pattern MISSING =
            Pattern.compile("(?:function|type|operator class) \"?(?:(\\w+)\\.)?(\\w+)[(\"].*does not exist.*");

    /** Each extension's best-known functions, types and operator classes. */
    private static final Map<String, String> OBJECTS = Map.of(
            "citext", "citext",
            "hstore", "hstore",
            "ltree", "ltree",
            "moddatetime", "moddatetime",
            "pg_trgm", "gi(n|st)_trgm_ops|(word_)?similarity",
            "pgcrypto", "crypt|digest|gen_random_bytes|gen_salt|hmac|pgp_sym_(en|de)crypt",
            "postgis", "geography|geometry",
            "unaccent", "unaccent",
            "uuid-ossp", "uuid_generate_v\\w+",
            "vector", "vector|halfvec|sparsevec");

    /** The one whose object the server misses in this message. */
    static Optional<AssumedExtension> missedIn(String message) {
        Matcher missing = MISSING.matcher(message);
        return OBJECTS.entrySet().stream()
                .filter(extension -> missing.matches() && missing.group(2).matches(extension.getValue()))
                .findFirst()
                .map(extension -> new AssumedExtension(extension.getKey(), Optional.ofNullable(missing.group(1))));
    }

    void create(Queries queries, String usualSchema) throws SQLException {
        queries.run("create extension if not exists " + SqlText.identifier(name) + " schema "
                + SqlText.identifier(schema.orElse(usualSchema)) + " cascade");
    }
}
