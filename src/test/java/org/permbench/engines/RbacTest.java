package org.permbench.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.permbench.testing.TestDatabase;
import org.postgresql.util.PSQLException;

/** Ann is an admin in acme, a viewer in beta and an auditor app-wide. Each test is rolled back. */
class RbacTest {
    private static TestDatabase db;

    @BeforeAll
    static void install() throws SQLException, IOException {
        db = TestDatabase.withEngines("identity", "rbac");
        db.execute("""
                set search_path = permissions;
                select rbac_create_role('viewer', '{read}');
                select rbac_create_role('editor', '{write, write}', '{viewer}');
                select rbac_create_role('auditor', '{audit, read}', '{viewer}');
                select rbac_create_role(role => 'admin', permissions => '{}', inherits => '{editor, auditor}');
                select rbac_assign_role(user_id => 'ann', role => 'admin', scope => 'acme');
                select rbac_assign_role('ann', 'viewer', 'beta'), rbac_assign_role('ann', 'auditor');
                select rbac_assign_role('bob', 'viewer', 'acme'), rbac_assign_role('bob', 'editor', 'acme');
                """);
        db.column("set search_path = permissions");
        db.column("set permissions.subject_id = 'ann'");
    }

    @AfterAll
    static void drop() throws SQLException {
        db.close();
    }

    @BeforeEach
    void begin() throws SQLException {
        db.column("begin");
    }

    @AfterEach
    void rollBack() throws SQLException {
        db.column("rollback");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    rbac_has_permission('read', 'acme')                         | t
                    rbac_has_permission(permission => 'audit', scope => 'acme') | t
                    rbac_has_permission('write', 'beta')                        | f
                    rbac_has_permission('audit')                                | t
                    rbac_has_permission('audit', 'beta')                        | f
                    rbac_has_permission('audit', '')                            | f
                    rbac_has_permission('write')                                | f
                    rbac_has_permission('admin', 'acme')                        | f
                    rbac_has_permission('auditor')                              | f
                    rbac_has_permission('unknown', 'acme')                      | f
                    rbac_has_permission(null, 'acme')                           | f
                    rbac_has_role(role => 'admin', scope => 'acme')             | t
                    rbac_has_role('viewer', 'acme')                             | t
                    rbac_has_role('editor', 'beta')                             | f
                    rbac_has_role('viewer')                                     | t
                    rbac_has_role('admin')                                      | f
                    rbac_has_role('read', 'acme')                               | f
                    rbac_has_role('read')                                       | f
                    rbac_scopes_with_permission('audit')                        | {acme}
                    rbac_scopes_with_permission('viewer')                       | {}
                    cardinality(rbac_scopes_with_permission('read'))            | 2
                    """)
    void anyoneMayAskAboutThemselves(String call, String answer) throws SQLException {
        db.column("set local role authenticated");
        assertThat(db.value("select " + call)).isEqualTo(answer);
    }

    @ParameterizedTest
    @CsvSource({"permissions.subject_id, ''", "permissions.subject_id, Ann", "permissions.subject_type, service"})
    void otherSubjectsHoldNothing(String setting, String value) throws SQLException {
        db.column("select set_config(?, ?, true)", setting, value);
        assertThat(db.value("select rbac_has_permission('read', 'acme') or rbac_has_role('auditor')"))
                .isEqualTo("f");
        assertThat(db.value("select rbac_scopes_with_permission('read')")).isEqualTo("{}");
    }

    @Test
    void theOwnerReviewsWhoHoldsWhat() throws SQLException {
        assertThat(db.value("select rbac_user_permissions('ann', 'acme')")).isEqualTo("{audit,read,write}");
        assertThat(db.value("select rbac_user_permissions(user_id => 'ann')")).isEqualTo("{audit,read}");
        assertThat(db.value("select rbac_user_permissions('bob')")).isEqualTo("{}");
        assertThat(db.column("select rbac_users_with_role('viewer', 'acme')")).containsExactlyInAnyOrder("ann", "bob");
        assertThat(db.column("select rbac_users_with_role('admin', 'acme')")).containsExactly("ann");
        assertThat(db.column("select rbac_users_with_role('viewer')")).containsExactly("ann");
        assertThat(db.column("select rbac_users_with_role('read', 'acme')")).isEmpty();
    }

    @Test
    void unassigningTakesExactlyOneScope() throws SQLException {
        db.column("select rbac_unassign_role('ann', 'admin'), rbac_unassign_role('ann', 'auditor', 'acme')");
        db.column("select rbac_unassign_role('ann', 'unknown'), rbac_unassign_role('bob', 'viewer', 'beta')");
        assertThat(db.value("select rbac_has_role('admin', 'acme') and rbac_has_role('auditor')"))
                .isEqualTo("t");
        db.column("select rbac_unassign_role('ann', 'admin', 'acme'), rbac_unassign_role('ann', 'auditor')");
        assertThat(db.value("select rbac_scopes_with_permission('read')")).isEqualTo("{beta}");
        assertThat(db.value("select rbac_has_role('auditor')")).isEqualTo("f");
    }

    @Test
    void assigningTwiceStoresOnceAndDeleteSubjectRemovesIt() throws SQLException {
        db.column("select rbac_assign_role('ann', 'auditor'), rbac_assign_role('ann', 'admin', 'acme')");
        assertThat(db.value("select delete_subject('service', 'ann')")).isEqualTo("0");
        assertThat(db.value("select delete_subject('user', 'ann')")).isEqualTo("3");
        assertThat(db.column("select rbac_users_with_role('viewer', 'acme')")).containsExactly("bob");
    }

    @Test
    void aDroppedRoleTakesItsAssignmentsAndFreesItsNames() throws SQLException {
        db.column("select rbac_drop_role('admin'), rbac_drop_role('editor')");
        db.column("select rbac_create_role('admin', '{editor}'), rbac_create_role('write', '{}')");
        assertThat(db.column("select rbac_users_with_role('admin', 'acme')")).isEmpty();
        assertThat(db.value("select delete_subject('user', 'ann')")).isEqualTo("2");
    }

    @Test
    void droppingARoleWaitsForAnAssignmentInFlight() throws SQLException {
        try (Connection other = db.connect();
                Statement assignment = other.createStatement()) {
            other.setAutoCommit(false);
            assignment.execute("select permissions.rbac_assign_role('cy', 'admin')");
            db.column("set local lock_timeout = '20ms'");
            assertThatThrownBy(() -> db.column("select rbac_drop_role('admin')"))
                    .hasFieldOrPropertyWithValue("SQLState", "55P03");
            other.rollback();
        }
    }

    @Test
    void namesAreData() throws SQLException {
        String odd = "it's $$ \\ \"é\" %s";
        db.column("select rbac_create_role(?, array[?::text])", odd, odd + "!");
        db.column("select rbac_assign_role('ann', ?, ?)", odd, odd);
        assertThat(db.column("select unnest(rbac_scopes_with_permission(?))", odd + "!"))
                .containsExactly(odd);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    rbac_create_role('viewer', '{}')      | 23505 | rbac:role_exists role='viewer'
                    rbac_create_role('x', '{}', '{y}')    | 22023 | rbac:unknown_role role='y'
                    rbac_create_role('x', '{}', '{x}')    | 22023 | rbac:unknown_role role='x'
                    rbac_create_role('x', '{}', '{read}') | 22023 | rbac:unknown_role role='read'
                    rbac_create_role('read', '{}')        | 22023 | rbac:name_overlap
                    rbac_create_role('x', '{viewer}')     | 22023 | rbac:name_overlap
                    rbac_create_role('x', '{x}')          | 22023 | rbac:name_overlap
                    rbac_create_role(null, '{}')          | 22004 | rbac:null_argument argument=role
                    rbac_create_role('x', null)           | 22004 | rbac:null_argument argument=permissions
                    rbac_create_role('x', '{a, null}')    | 22004 | rbac:null_argument argument=permissions
                    rbac_create_role('x', '{}', '{null}') | 22004 | rbac:null_argument argument=inherits
                    rbac_drop_role('editor')              | 2BP01 | rbac:role_in_use role='editor'
                    rbac_drop_role('it''s')               | 22023 | rbac:unknown_role role='it''s'
                    rbac_drop_role(null)                  | 22004 | rbac:null_argument argument=role
                    rbac_assign_role('ann', 'read')       | 22023 | rbac:unknown_role role='read'
                    rbac_assign_role(null, 'viewer')      | 22004 | rbac:null_argument argument=user_id
                    rbac_assign_role('ann', null)         | 22004 | rbac:null_argument argument=role
                    rbac_unassign_role(null, 'viewer')    | 22004 | rbac:null_argument argument=user_id
                    """)
    void aRefusalHasAStateADetailAndAHint(String call, String state, String detail) {
        PSQLException error = catchThrowableOfType(PSQLException.class, () -> db.column("select " + call));
        assertThat(error.getSQLState()).isEqualTo(state);
        assertThat(error.getServerErrorMessage().getDetail()).isEqualTo(detail);
        assertThat(error.getServerErrorMessage().getHint()).isNotBlank();
    }

    @Test
    void otherRolesReachOnlyTheCurrentSubjectFunctions() throws SQLException {
        assertThat(db.column("""
                        select proname from pg_proc
                        where pronamespace = 'permissions'::regnamespace
                            and has_function_privilege('authenticated', oid, 'execute')
                        """))
                .containsExactlyInAnyOrder(
                        "_unfolded_null",
                        "current_subject_id",
                        "current_subject_type",
                        "rbac_has_permission",
                        "rbac_has_role",
                        "rbac_scopes_with_permission");
        assertThat(db.column("select relname from pg_class where relnamespace = 'permissions'::regnamespace"
                        + " and relacl is not null"))
                .isEmpty();
        assertThat(db.column("select prosecdef and 'search_path=pg_catalog, pg_temp' = any (proconfig)"
                        + " from pg_proc where proname ^@ 'rbac_'"))
                .hasSize(9)
                .containsOnly("t");
    }

    /** Calls are counted by the scans that they make of the assignments. */
    @Test
    void aPolicysListIsComputedOnceAndNeverInPlanning() throws SQLException {
        db.column("create table public.notes as select unnest('{acme, beta, other}'::text[]) as scope"
                + " from generate_series(1, 100)");
        db.column("alter table public.notes enable row level security, force row level security");
        db.column("create policy reading on public.notes"
                + " using (scope = any (array(select unnest(rbac_scopes_with_permission('read')))))");
        db.column("select rbac_scopes_with_permission('read')");

        long start = scans();
        db.column("select rbac_scopes_with_permission('read')");
        long oneCall = scans() - start;
        assertThat(oneCall).isPositive();

        db.column("explain select * from public.notes");
        assertThat(scans()).isEqualTo(start + oneCall);
        assertThat(db.value("select count(*) from public.notes")).isEqualTo("200");
        assertThat(scans()).isEqualTo(start + 2 * oneCall);
    }

    private static long scans() throws SQLException {
        return Long.parseLong(db.value(
                "select seq_scan + idx_scan from pg_stat_xact_user_tables where relname = '_rbac_assignments'"));
    }
}
