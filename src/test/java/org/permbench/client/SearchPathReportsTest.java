package org.permbench.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.permbench.jdbc.Queries;
import org.permbench.server.Database;
import org.permbench.server.DatabaseRequest;
import org.permbench.server.ServerSpec;
import org.permbench.server.Servers;
import org.permbench.settings.Protocol;

class SearchPathReportsTest {
    @ParameterizedTest
    @ValueSource(ints = {16, 18})
    void aStatementIsPreparedOnceAndStillFollowsThePath(int major) throws SQLException {
        try (Database database =
                        Servers.open(new ServerSpec.Embedded(major), new DatabaseRequest(Map.of(), 4, false, false));
                Sessions sessions = new Sessions();
                Session session = sessions.open(database.owner(), Protocol.PREPARED, Duration.ofMinutes(1))) {
            Queries queries = session.queries();
            queries.run(
                    "create schema a create view t as select 'a' as name; create schema b create view t as select 'b' as name");
            for (String schema : List.of("a", "a", "b", "a", "b", "b")) {
                queries.run("begin");
                queries.run("set local search_path = " + schema);
                assertThat(queries.query("select name from t", row -> row.getString(1)))
                        .containsExactly(schema);
                queries.run("commit");
            }
            assertThat(
                            queries.run(
                                    "select generic_plans + custom_plans from pg_prepared_statements where statement = 'select name from t'"))
                    .containsExactly("6");
        }
    }
}
