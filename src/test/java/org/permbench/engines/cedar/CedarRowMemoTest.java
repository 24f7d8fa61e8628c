package org.permbench.engines.cedar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.permbench.engines.cedar.CedarStore.READ;
import static org.permbench.engines.cedar.CedarStore.entity;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.permbench.testing.TestDatabase;

/** Many checks in one statement share work, and must answer as if each were alone. */
class CedarRowMemoTest extends CedarFixture {
    private static final String ALLOWED = """
            (select count(*) from generate_series(1, 100) n
             where permissions.cedar_is_authorized_current('Action::"read"', 'Doc::"' || n || '"', '{"open": true}'))""";
    private static final String OPEN = "permit (principal in Team::\"t\", action, resource) when { resource.open };";

    @Test
    void rowsOfOneStatementGetTheAnswersOfSeparateStatements() throws Exception {
        List<String> seen = new ArrayList<>();
        for (int seed = 0; seed < 25; seed++) {
            Random random = new Random(seed);
            World world = new World(random, 10, seed % 2, 0.15);
            world.load(store);
            if (seed % 5 == 0) {
                crowd();
            }
            JsonNode caller = CedarStore.uid(World.NAMES.get(random.nextInt(World.NAMES.size())));
            store.become(caller.get("type").asText(), caller.get("id").asText());
            ArrayNode rows = CedarStore.JSON.createArrayNode();
            List<String> expected = new ArrayList<>();
            String action = world.anyAction();
            for (int i = 0; i < World.NAMES.size() * 4; i++) {
                String resource = CedarStore.text(CedarStore.uid(World.NAMES.get(i / 12 * 3 + i % 3)));
                JsonNode attrs = world.fields();
                rows.addArray().add(resource).add(attrs);
                expected.add(store.check(action, resource, attrs) ? "t" : "f");
            }
            assertThat(store.database.column(
                            "select permissions.cedar_is_authorized_current(?, r ->> 0, r -> 1)"
                                    + " from jsonb_array_elements(?) r",
                            action,
                            rows))
                    .as("seed %d", seed)
                    .isEqualTo(expected);
            seen.addAll(expected);
        }
        assertThat(seen).contains("t", "f");
    }

    @Test
    void mostRowsReadNoPage() throws Exception {
        grant();
        assertThat(store.database.value("select " + ALLOWED)).isEqualTo("100");
        assertThat(pagesRead()).isBetween(1, 99);
    }

    @Test
    void aCallerWithManyRulesIsWalkedOnlyForTheFirstRows() throws Exception {
        crowd();
        store.policy("open", OPEN);
        store.put(entity("user:anne", "Team:1"), entity("Team:20", "Team:t"));
        for (int team = 1; team < 20; team++) {
            store.put(entity("Team:" + team, "Team:" + (team + 1)));
        }
        assertThat(store.database.value("select " + ALLOWED)).isEqualTo("100");
        assertThat(pagesRead()).isLessThan(100 * 20);
    }

    @Test
    void aChangeOfCallerOrAnOwnWriteCountsAtOnce() throws Exception {
        grant();
        assertThat(around("perform set_config('permissions.subject_id', 'bob', true)"))
                .isEqualTo("100 then 0");
        assertThat(around("perform permissions.cedar_delete_policy('open')")).isEqualTo("100 then 0");
    }

    @Test
    void anotherTransactionsCommitCountsFromTheNextSnapshot() throws Exception {
        grant();
        try (Connection other = store.database.connect();
                Statement statement = other.createStatement()) {
            statement.execute("select pg_advisory_lock(1)");
            CompletableFuture<String> counts =
                    CompletableFuture.supplyAsync(() -> around("perform pg_advisory_xact_lock(1)"));
            while (!counts.isDone()
                    && !statement
                            .executeQuery("select from pg_locks where locktype = 'advisory' and not granted")
                            .next()) {
                Thread.sleep(2);
            }
            statement.execute("select permissions.cedar_delete_policy('open')");
            statement.execute("select pg_advisory_unlock(1)");
            assertThat(counts.get()).isEqualTo("100 then 0");
        }
    }

    @Test
    void aCallerCannotLearnWhereTheMemoIs() throws Exception {
        grant();
        String nameOfMemo = "select permissions._cedar_memo('principals')";
        String name = store.database.value(nameOfMemo);

        assertThat(store.database.value("select " + ALLOWED + " || ' ' || (current_setting(?, true) <> '')", name))
                .isEqualTo("100 true");
        try (TestDatabase other = TestDatabase.withEngines("identity", "cedar")) {
            assertThat(other.value(nameOfMemo)).isNotEqualTo(name);
        }
        for (String query : List.of(nameOfMemo, "table permissions.cedar_memo_secret")) {
            assertThatThrownBy(() -> store.database.execute("set role " + TestDatabase.UNPRIVILEGED + "; " + query))
                    .hasMessageContaining("permission denied");
        }
        assertThat(store.check(READ, "Doc::\"1\"", "{\"open\": false}")).isFalse();
    }

    private int pagesRead() throws Exception {
        return store.json("explain (analyze, buffers, format json) select " + ALLOWED)
                .at("/0/Plan/Shared Hit Blocks")
                .asInt();
    }

    /** Gives every caller more rules than the memo holds. */
    private void crowd() throws SQLException {
        store.database.execute("""
                select permissions.cedar_put_policy(policy_id => 'crowd' || n,
                    policy => format('permit (principal, action, resource in Shelf::"%s");', n))
                from generate_series(1, 200) n""");
    }

    private void grant() throws Exception {
        store.put(entity("user:anne", "Team:t"));
        store.policy("open", OPEN);
    }

    /** The allowed rows before and after this PL/pgSQL statement, all within one statement of the client. */
    private String around(String change) {
        try {
            store.database.execute("""
                    create or replace function public.around() returns text language plpgsql as $$
                    declare before bigint := %s; begin %s; return before || ' then ' || %1$s; end $$""".formatted(ALLOWED, change));
            return store.database.value("select public.around()");
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    resource.open                       | 100
    resource == Doc::"70"               | 1
    resource.twin.open                  | 1
    resource.twin has open              | 1
    resource in Folder::"top"           | 1
    """)
    void rowsWithEqualAttributesShareAVerdictOnlyWhereNothingElseCounts(String condition, String allowed)
            throws Exception {
        store.put(entity("Doc:80", "Folder:low"), entity("Folder:low", "Folder:top"));
        store.policy("p", "permit (principal, action, resource) when { " + condition + " };");
        String rows = ALLOWED.replace("true}", "true, \"twin\": {\"__entity\": {\"type\": \"Doc\", \"id\": \"60\"}}}");

        assertThat(store.database.value("select " + rows)).isEqualTo(allowed);
        store.policy("nested", "forbid (principal, action, resource in Folder::\"top\");");
        store.policy("p", "permit (principal, action, resource);");
        assertThat(store.database.value("select " + rows)).isEqualTo("99");
    }
}
