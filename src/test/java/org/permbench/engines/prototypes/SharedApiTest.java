package org.permbench.engines.prototypes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.permbench.engines.prototypes.Fact.Grant;
import org.permbench.engines.prototypes.Fact.Link;
import org.permbench.testing.TestDatabase;

/** What all three engines promise alike: roles, the current subject, privileges and refusals. */
@ParameterizedClass
@EnumSource
class SharedApiTest {
    private static final TypedId USER = new TypedId("user", 1);
    private static final TypedId TENANT = new TypedId("tenant", 2);
    private static final TypedId BOOK = new TypedId("book", 3);

    private static TestDatabase database;

    @Parameter
    private Prototype engine;

    @BeforeParameterizedClassInvocation
    static void install(Prototype engine) throws Exception {
        database = engine.install();
        database.column("select permissions.assign_role(?, 'writer', ?)", USER.id(), TENANT.id());
        database.column(new Link(BOOK, TENANT).add());
    }

    @AfterParameterizedClassInvocation
    static void close() throws SQLException {
        database.close();
    }

    @BeforeEach
    void begin() throws SQLException {
        database.column("begin");
    }

    @AfterEach
    void rollBack() throws SQLException {
        database.column("rollback");
    }

    @Test
    void anUnprivilegedRoleGetsTheCurrentSubjectsAnswers() throws SQLException {
        become(USER.id());
        assertThat(answers("read")).isEqualTo("(t,{%s},t,{%s})", TENANT.id(), BOOK.id());
        assertThat(answers("unheard of")).isEqualTo("(f,{},f,{})");
    }

    @Test
    void strangersGetNothing() throws SQLException {
        for (String id : List.of("", "not a uuid", TENANT.id())) {
            become(id);
            assertThat(answers("read")).as(id).isEqualTo("(f,{},f,{})");
        }
        become(USER.id());
        database.column("set local permissions.subject_type = 'service'");
        assertThat(answers("read")).isEqualTo("(f,{},f,{})");
    }

    @Test
    void anUnassignedRoleGrantsNothing() throws SQLException {
        String unassign = "select permissions.unassign_role(?, 'writer', ?)";
        assertThat(database.value(unassign, USER.id(), TENANT.id())).isEqualTo("t");
        assertThat(database.value(unassign, USER.id(), TENANT.id())).isEqualTo("f");
        become(USER.id());
        assertThat(answers("read")).isEqualTo("(f,{},f,{})");
    }

    @Test
    void aLaterRoleInheritsAtAnyDistance() throws SQLException {
        database.column("select permissions.create_role('keeper', '{lend}', '{writer}')");
        database.column("select permissions.assign_role(?, 'keeper', ?)", BOOK.id(), TENANT.id());
        become(BOOK.id());
        assertThat(answers("read")).isEqualTo("(t,{%s},t,{%s})", TENANT.id(), BOOK.id());
    }

    @Test
    void onlyTheCurrentSubjectsFunctionsAreOpen() throws SQLException {
        String functions = "select proname from pg_proc where pronamespace = 'permissions'::regnamespace"
                + " and has_function_privilege(?, oid, 'execute')";
        assertThat(database.column(functions, TestDatabase.UNPRIVILEGED))
                .containsExactlyInAnyOrder(
                        "can",
                        "accessible",
                        "has_permission",
                        "scopes_with_permission",
                        "current_subject_id",
                        "current_subject_type",
                        "_unfolded_null");
        String tables = "select relname from pg_class where relnamespace = 'permissions'::regnamespace"
                + " and has_table_privilege(?, oid, 'select, insert, update, delete')";
        assertThat(database.column(tables, TestDatabase.UNPRIVILEGED)).isEmpty();
        String unpinned = "select proname from pg_proc where pronamespace = 'permissions'::regnamespace"
                + " and prosecdef and ('search_path=pg_catalog, pg_temp' = any (proconfig)) is not true";
        assertThat(database.column(unpinned)).isEmpty();

        become(USER.id());
        assertThatThrownBy(() -> database.column(new Grant(USER, "writer", BOOK).add()))
                .hasMessageContaining("permission denied for function add_grant");
    }

    @Test
    void mistakesAreRefusedByName() {
        assertRefused("select permissions.create_role('reader', '{}')", "role \"reader\" already exists");
        assertRefused("select permissions.create_role('x', '{}', '{raeder}')", "role \"raeder\" does not exist");
        assertRefused("select permissions.create_role('read', '{}')", "\"read\" cannot be both");
        assertRefused(new Grant(USER, "raeder", BOOK).add(), "raeder");
        assertRefused("select permissions.add_parents('book', '{a, b}', 'shelf', '{c}')", "the same length");
        assertRefused("select permissions.assign_role(null, 'reader', '" + TENANT.id() + "')", "subject_id");
    }

    private static void assertRefused(String sql, String message) {
        assertThatThrownBy(() -> database.execute(sql)).hasMessageContaining(message);
    }

    private static void become(String subjectId) throws SQLException {
        database.column("select set_config('permissions.subject_id', ?, true)", subjectId);
        database.column("set local role " + TestDatabase.UNPRIVILEGED);
    }

    private static String answers(String permission) throws SQLException {
        String sql = """
                select (permissions.has_permission(p, ?), permissions.scopes_with_permission(p),
                    permissions.can(p, 'book', ?), permissions.accessible(p, 'book'))
                from cast(? as text) p""";
        return database.value(sql, TENANT.id(), BOOK.id(), permission);
    }
}
