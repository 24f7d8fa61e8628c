package org.permbench.engines.fga;

import static org.assertj.core.api.Assertions.assertThat;
import static org.permbench.engines.fga.FgaStore.assertRaises;

import java.sql.SQLException;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.permbench.engines.fga.FgaStore.Options;

/** Depth, cycles, caps, and what the current-subject functions do with doubt. */
class FgaQueryTest extends FgaFixture {
    @BeforeEach
    void writeModel() throws Exception {
        store.model(TEAMS_AND_DOCS);
        store.become("user:anne");
    }

    @ParameterizedTest
    @ValueSource(strings = {"viewer", "reader"})
    void teamsMayNest24LevelsDeep(String relation) throws SQLException {
        nestTeams(23);
        store.tuples("team:23#member viewer doc:near");
        assertThat(store.checkCurrent(relation, "doc:near")).isTrue();
        assertThat(store.check("user:anne", relation, "doc:near", GENERAL)).isTrue();
        assertThat(store.listCurrent("doc", relation)).containsExactly("doc:near");
        assertThat(store.listUsers("doc:near", relation, "user", Options.NONE)).containsExactly("user:anne");

        store.tuples("team:23#member member team:24", "team:24#member viewer doc:far");
        assertRaises(2002, () -> store.checkCurrent(relation, "doc:far"));
        assertRaises(2002, () -> store.check("user:anne", relation, "doc:far", GENERAL));
        assertRaises(2002, () -> store.listCurrent("doc", relation));
        assertRaises(2002, () -> store.listObjects("user:anne", "doc", relation, GENERAL));
        assertRaises(2002, () -> store.listUsers("doc:far", relation, "user", Options.NONE));
    }

    @Test
    void parentsCountAsLevelsAndARefusalNeedsNone() throws SQLException {
        write(40, i -> "doc:%d parent doc:%d".formatted(i, i + 1));
        store.tuples("user:anne viewer doc:0");
        assertThat(store.checkCurrent("viewer", "doc:24")).isTrue();
        assertRaises(2002, () -> store.checkCurrent("viewer", "doc:25"));
        assertThat(store.check("user:bob", "viewer", "doc:40")).isFalse();
    }

    @Test
    void aShortPathWinsOverOneThatIsTooLong() throws SQLException {
        nestTeams(30);
        store.tuples("team:30#member viewer doc:1", "user:anne viewer doc:0", "doc:0 parent doc:1");
        assertThat(store.checkCurrent("viewer", "doc:1")).isTrue();
        assertThat(store.listCurrent("doc", "viewer")).containsExactlyInAnyOrder("doc:0", "doc:1");
    }

    @Test
    void aBlockThatLiesTooDeepNeverGrants() throws SQLException {
        nestTeams(30);
        store.tuples("user:anne viewer doc:1", "team:30#member blocked doc:1");
        assertRaises(2002, () -> store.checkCurrent("reader", "doc:1"));
        assertRaises(2002, () -> store.listCurrent("doc", "reader"));
    }

    @Test
    void aCycleAddsNeitherDepthNorMembers() throws SQLException {
        nestTeams(10);
        write(10, i -> "team:%d#member member team:%d".formatted(i + 1, i));
        store.tuples("team:10#member viewer doc:1", "team:5#member blocked doc:2", "user:bob viewer doc:2");
        assertThat(store.listCurrent("doc", "reader")).containsExactly("doc:1");
        assertThat(store.listUsers("doc:1", "viewer", "user", Options.NONE)).containsExactly("user:anne");
        assertThat(store.check("user:bob", "reader", "doc:2")).isTrue();
    }

    @Test
    void rolesThatIncludeEachOtherAreInheritedFromParents() throws Exception {
        store.model("""
                type user
                type doc
                  relations
                    define parent: [doc]
                    define editor: [user] or editor from parent
                    define viewer: [user] or editor or viewer from parent
                """);
        write(3, i -> "doc:%d parent doc:%d".formatted(i, i + 1));
        store.tuples("user:anne viewer doc:1", "user:anne editor doc:2", "user:bob editor doc:1");
        assertThat(store.listCurrent("doc", "editor")).containsExactlyInAnyOrder("doc:2", "doc:3");
        store.become("user:bob");
        assertThat(store.listCurrent("doc", "viewer")).containsExactlyInAnyOrder("doc:1", "doc:2", "doc:3");
        assertThat(store.checkCurrent("viewer", "doc:3")).isTrue();
        assertThat(store.checkCurrent("viewer", "doc:0")).isFalse();
    }

    @Test
    void onlyExplicitListsAreCutAtAThousand() throws SQLException {
        write(1001, i -> "user:anne viewer doc:" + i);
        write(1001, i -> "user:" + i + " viewer doc:0");
        assertThat(store.listCurrent("doc", "reader")).hasSize(1001);
        assertThat(store.listObjects("user:anne", "doc", "viewer", Options.NONE))
                .hasSize(1000);
        assertThat(store.listObjects("user:anne", "doc", "reader", GENERAL)).hasSize(1000);
        assertThat(store.listUsers("doc:0", "viewer", "user,doc#viewer", Options.NONE))
                .hasSize(1000);
        assertThat(store.listUsers("doc:0", "reader", "user", Options.NONE)).hasSize(1000);
    }

    @Test
    void aFailingConditionDeniesTheCurrentSubjectAndRaisesOtherwise() throws SQLException {
        store.tuples("user:anne viewer doc:1 small", "user:anne viewer doc:2", "user:anne blocked doc:2 small");
        assertThat(store.checkCurrent("reader", "doc:1")).isFalse();
        assertThat(store.checkCurrent("reader", "doc:2")).isFalse();
        assertThat(store.listCurrent("doc", "reader")).isEmpty();
        assertThat(assertRaises(2000, () -> store.check("user:anne", "reader", "doc:2")))
                .contains("'small'", "'x' is missing");
    }

    @Test
    void aRedefinedConditionIsEvaluatedAfresh() throws Exception {
        String old = store.model(TEAMS_AND_DOCS);
        store.tuples("user:anne viewer doc:5 small {\"x\": 5}", "user:anne viewer doc:50 small {\"x\": 50}");
        store.model(TEAMS_AND_DOCS.replace("x < 10", "x > 10"));
        assertThat(store.listCurrent("doc", "viewer")).containsExactly("doc:50");

        store.tuples("user:anne viewer doc:6 small {\"x\": 6}");
        assertThat(store.listObjects("user:anne", "doc", "viewer", new Options(null, old, Map.of("x", 99))))
                .containsExactlyInAnyOrder("doc:5", "doc:6");
    }

    @Test
    void aStoredContextThatNoLongerFitsIsSkippedEvenInABlock() throws Exception {
        store.tuples("user:anne viewer doc:1", "user:anne blocked doc:1 small {\"x\": 5}");
        store.model(TEAMS_AND_DOCS.replace("x: int", "y: int").replace("x < 10", "y < 10"));
        assertThat(store.checkCurrent("reader", "doc:1")).isTrue();
        assertThat(store.check("user:anne", "reader", "doc:1")).isTrue();
    }

    @Test
    void unknownSubjectsAreDeniedButUnknownNamesRaise() throws SQLException {
        store.tuples("user:* viewer doc:1", "team:a#member blocked doc:1");
        assertRaises(2000, () -> store.checkCurrent("owner", "doc:1"));
        assertRaises(2000, () -> store.checkCurrent("viewer", "doc"));
        assertRaises(2000, () -> store.listCurrent("folder", "viewer"));
        assertRaises(2000, () -> store.listUsers("doc:1", "viewer", "", Options.NONE));
        for (String subject : new String[] {"robot:anne", "user:", "team:a#member"}) {
            store.become(subject);
            assertThat(store.checkCurrent("viewer", "doc:1")).isFalse();
            assertThat(store.listCurrent("doc", "blocked")).isEmpty();
        }
    }

    private void nestTeams(int levels) throws SQLException {
        store.tuples("user:anne member team:0");
        write(levels, i -> "team:%d#member member team:%d".formatted(i, i + 1));
    }

    private void write(int count, IntFunction<String> tuple) throws SQLException {
        store.tuples(IntStream.range(0, count).mapToObj(tuple).toArray(String[]::new));
    }
}
