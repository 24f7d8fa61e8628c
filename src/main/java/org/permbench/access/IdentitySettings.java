package org.permbench.access;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.permbench.client.Transcript;
import org.permbench.jdbc.Queries;

/** Tells the custom settings that carry an identity from others, such as a trace id or an extension's parameter. */
public final class IdentitySettings {
    private final List<String> readByDatabase;

    IdentitySettings(Queries queries) throws SQLException {
        readByDatabase = queries.run(overCode("identity-settings"));
    }

    /**
     * Those that the database's code reads, and those of a script's that the stranger sets too. Where the code names
     * none, it may be written in C or build the names, and then all of the script's count.
     */
    List<String> among(List<String> namedInScript, Optional<Transcript> stranger) {
        List<String> ofStranger = IdentityLeak.settingsNamedIn(stranger.stream()
                .flatMap(script -> script.statements().stream())
                .map(Transcript.Sent::sql)
                .collect(Collectors.joining("\n")));
        Stream<String> ofScript = namedInScript.stream()
                .filter(name -> name.contains("."))
                .filter(name -> readByDatabase.isEmpty()
                        || ofStranger.contains(name)
                        || readByDatabase.stream().anyMatch(name::startsWith));
        return Stream.concat(readByDatabase.stream().filter(name -> !name.endsWith(".")), ofScript)
                .distinct()
                .toList();
    }

    /** Every setting in which a script might leave an identity behind, by itself or through the database's code. */
    public static List<String> thatMayBeSet(Queries queries, String script) throws SQLException {
        return queries.query(overCode("setting-names"), row -> row.getString(1), script);
    }

    private static String overCode(String query) {
        return SurveySql.fill(query, Map.of("code", SurveySql.text("database-code")));
    }
}
