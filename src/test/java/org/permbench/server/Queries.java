package org.permbench.server;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;

/** One statement on a connection of its own. */
public final class Queries {
    private Queries() {}

    /** The first cell of the last result, or an empty string. */
    public static String ask(Endpoint endpoint, String sql) throws SQLException {
        try (Connection connection = endpoint.connect(Map.of());
                Statement statement = connection.createStatement()) {
            String answer = "";
            for (boolean rows = statement.execute(sql);
                    rows || statement.getUpdateCount() >= 0;
                    rows = statement.getMoreResults()) {
                if (rows) {
                    ResultSet result = statement.getResultSet();
                    answer = result.next() ? result.getString(1) : "";
                }
            }
            return answer;
        }
    }
}
