package org.permbench.seed;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.permbench.jdbc.Queries;

/** Reads feeders where Gatling is not running. */
public final class JdbcFeederSource implements FeederSource {
    @Override
    public List<Map<String, Object>> read(String url, String user, String password, String sql) {
        try (Connection connection = DriverManager.getConnection(url, user, password)) {
            return new Queries(connection).query(sql, row -> {
                Map<String, Object> record = new HashMap<>();
                for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
                    record.put(row.getMetaData().getColumnLabel(i), row.getObject(i));
                }
                return record;
            });
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
