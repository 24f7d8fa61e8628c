package org.permbench.access;

import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.permbench.jdbc.Queries;

/**
 * Who a session is at one moment.
 *
 * @param settings the values of the settings that were asked for; one that is not set is empty
 * @param bound for each protected table, whether RLS binds the role
 * @param activity for each protected table, a text that changes when the transaction touches it
 */
record SessionState(String role, Map<String, String> settings, List<Boolean> bound, List<String> activity) {
    static SessionState read(Queries queries, List<Route.Named> tables, List<String> names) throws SQLException {
        return queries.query(
                        SurveySql.text("session-state"),
                        row -> {
                            List<String> values = Queries.texts(row, "settings");
                            Map<String, String> settings = new LinkedHashMap<>();
                            for (int i = 0; i < names.size(); i++) {
                                settings.put(names.get(i), values.get(i));
                            }
                            return new SessionState(
                                    row.getString("role"),
                                    settings,
                                    Queries.texts(row, "bound").stream()
                                            .map(Boolean::valueOf)
                                            .toList(),
                                    Queries.texts(row, "activity"));
                        },
                        tables.stream().map(Route.Named::oid).toList(),
                        names)
                .get(0);
    }

    /** The settings that have another value than in an earlier state. */
    List<String> changedSince(SessionState earlier) {
        return settings.keySet().stream()
                .filter(name -> !Objects.equals(settings.get(name), earlier.settings.get(name)))
                .toList();
    }
}
