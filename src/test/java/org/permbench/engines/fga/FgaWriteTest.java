package org.permbench.engines.fga;

import static org.assertj.core.api.Assertions.assertThat;
import static org.permbench.engines.fga.FgaStore.assertRaises;
import static org.permbench.engines.fga.FgaStore.keys;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.permbench.engines.fga.FgaStore.Options;

/** Writing and deleting tuples. */
class FgaWriteTest extends FgaFixture {
    private static final String ANNE = "user:anne viewer doc:1";
    private static final String BOB = "user:bob viewer doc:1";

    @BeforeEach
    void writeModel() throws Exception {
        store.model("""
                type user
                type team
                  relations
                    define member: [user]
                type doc
                  relations
                    define viewer: [user, user with small, team#member]
                    define guest: [user with small]
                    define reader: viewer
                condition small(x: int) {
                  x < 10
                }
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2000 | anne viewer doc:1
            2000 | user: viewer doc:1
            2000 | user:a:b viewer doc:1
            2000 | team:*#member viewer doc:1
            2000 | user:anne viewer doc:*
            2000 | user:anne viewer doc:1#viewer
            2000 | user:anne view@er doc:1
            2000 | user:anne guest doc:1
            2027 | user:anne owner doc:1
            2027 | user:anne reader doc:1
            2027 | user:anne viewer folder:1
            2027 | user:* viewer doc:1
            2027 | team:a viewer doc:1
            """)
    void bothWaysOfWritingRefuseTheSameTuples(int code, String tuple) throws SQLException {
        assertRaises(code, () -> store.tuples(BOB, tuple));
        assertRaises(code, () -> call("fga_write_tuple", tuple));
        assertThat(viewers()).isEmpty();
    }

    @Test
    void conditionsAndTheirContextsMustFitTheModel() {
        assertRaises(2000, () -> store.tuples(ANNE + " large"));
        assertRaises(2000, () -> store.tuples("team:a#member viewer doc:1 small"));
        assertRaises(2000, () -> store.tuples(ANNE + " small []"));
        assertThat(assertRaises(2000, () -> store.tuples(ANNE + " small {\"y\": 1}")))
                .contains("'y'");
        assertThat(assertRaises(2000, () -> store.tuples(ANNE + " small {\"x\": true}")))
                .contains("'x'");
    }

    @Test
    void theShapeOfABatchIsChecked() {
        assertRaises(2003, () -> store.write(null, null));
        assertRaises(2000, () -> store.write("[]", keys(ANNE)));
        assertRaises(2000, () -> store.write("[1]", null));
        assertRaises(2000, () -> store.write("7", null));
        assertRaises(2000, () -> store.write(Map.of("tuple_keys", keys(ANNE), "on_duplicate", "skip"), null));
        assertRaises(2004, () -> store.write(ignoring("on_duplicate", ANNE, ANNE), null));
        assertRaises(2004, () -> store.write(keys(ANNE), keys(ANNE)));
        String[] hundred = IntStream.range(0, 100).mapToObj(i -> ANNE + i).toArray(String[]::new);
        assertRaises(2053, () -> store.write(keys(hundred), keys(BOB)));
    }

    @Test
    void duplicatesAndMissingTuplesFailTheBatchUnlessIgnored() throws SQLException {
        store.tuples(ANNE);
        assertThat(assertRaises(2017, () -> store.tuples(BOB, ANNE))).contains("doc:1#viewer@user:anne");
        assertRaises(2017, () -> store.write(null, keys(ANNE, BOB)));
        assertThat(viewers()).containsExactly("user:anne");

        store.write(ignoring("on_duplicate", BOB, ANNE), null);
        store.write(null, ignoring("on_missing", ANNE, "user:carl viewer doc:1"));
        assertThat(viewers()).containsExactly("user:bob");
    }

    @Test
    void aConditionIsNoPartOfTheKey() throws SQLException {
        store.tuples(ANNE + " small {\"x\": 1}");
        store.write(ignoring("on_duplicate", ANNE + " small {\"x\": 1}"), null);
        assertRaises(2017, () -> store.write(ignoring("on_duplicate", ANNE + " small {\"x\": 2}"), null));
        assertRaises(2017, () -> call("fga_write_tuple", ANNE));

        store.write(null, keys(ANNE));
        assertThat(viewers()).isEmpty();
    }

    @Test
    void singleWritesAndDeletesAreIdempotent() throws SQLException {
        call("fga_write_tuple", ANNE);
        call("fga_write_tuple", ANNE);
        assertThat(viewers()).containsExactly("user:anne");
        call("fga_delete_tuple", ANNE);
        call("fga_delete_tuple", ANNE);
        call("fga_delete_tuple", "robot:1 owns planet:1");
        assertThat(viewers()).isEmpty();
        assertRaises(2000, () -> call("fga_delete_tuple", "anne viewer doc:1"));
    }

    @Test
    void deletingASubjectRemovesItFromBothSidesOfTuples() throws SQLException {
        store.tuples(
                "user:a member team:a", "team:a#member viewer doc:1", "user:a viewer doc:1", "user:a viewer doc:a");
        assertThat(store.database.value("select permissions.delete_subject('team', 'a')"))
                .isEqualTo("2");
        assertThat(store.listObjects("user:a", "doc", "viewer", Options.NONE)).hasSize(2);
        assertThat(store.database.value("select permissions.delete_subject('user', 'a')"))
                .isEqualTo("2");
        assertThat(viewers()).isEmpty();
    }

    @Test
    void writersOfDifferentTuplesDoNotWaitForEachOther() throws SQLException {
        try (Connection first = store.database.connect();
                Statement open = first.createStatement()) {
            first.setAutoCommit(false);
            open.execute("select permissions.fga_write_tuple('user:carl', 'viewer', 'doc:1')");
            store.database.column("set lock_timeout = '1s'");
            call("fga_write_tuple", ANNE);
            store.tuples(BOB);
            first.rollback();
        }
        assertThat(viewers()).containsExactlyInAnyOrder("user:anne", "user:bob");
    }

    private void call(String function, String tuple) throws SQLException {
        String sql = "select permissions." + function + "(subject => ?, relation => ?, object => ?)";
        store.database.value(sql, (Object[]) tuple.split(" "));
    }

    private List<String> viewers() throws SQLException {
        return store.listUsers("doc:1", "viewer", "user", Options.NONE);
    }

    private static Object ignoring(String option, String... tuples) {
        return Map.of("tuple_keys", keys(tuples), option, "ignore");
    }
}
