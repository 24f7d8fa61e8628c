package org.permbench.engines;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.permbench.testing.TestDatabase;

/** Ann reaches documents 1 to 5, each in another way and some twice, and not 6 to 8. Each test is rolled back. */
class PlainTest {
    private static TestDatabase db;

    @BeforeAll
    static void install() throws SQLException, IOException {
        db = TestDatabase.withEngines("identity", "plain");
        db.execute("""
                create function public.id(n integer) returns uuid return lpad(n::text, 32, '0')::uuid;
                set search_path = permissions, public;
                select add_org_member('ann', id(1), 'admin'), add_org_member('ann', id(2), 'viewer');
                insert into team_members values ('ann', id(10)), ('bob', id(13));
                select nest_team(id(10), id(11)), nest_team(id(11), id(12)), nest_team(id(12), id(10));
                select nest_team(id(13), id(10));
                insert into team_shares values (id(10), id(1)), (id(12), id(1)), (id(12), id(2)), (id(13), id(6));
                insert into user_shares values ('ann', id(3), true);
                select share_document('ann', id(3)), share_document('ann', id(4)), share_document('bob', id(7));
                insert into folder_viewers values ('ann', id(20)), ('bob', id(21));
                insert into folder_documents values (id(20), id(4)), (id(20), id(5)), (id(21), id(8));
                """);
        db.column("set search_path = permissions, public");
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

    @Test
    void checksAndListsAgreeThroughACycleOfTeams() throws SQLException {
        db.column("set local role authenticated");
        assertThat(listed("viewable_document_ids")).containsExactly("1", "2", "3", "4", "5");
        assertThat(passing("may_view(id(n))")).containsExactly("1", "2", "3", "4", "5");
        assertThat(passing("may_edit(id(n))")).containsExactly("3");
        assertThat(listed("viewable_folder_ids")).containsExactly("20");
    }

    @Test
    void aRoleIncludesTheLowerOnes() throws SQLException {
        db.column("set local role authenticated");
        assertThat(listed("readable_org_ids")).containsExactly("1", "2");
        assertThat(passing("has_org_role(id(n), 'viewer')")).containsExactly("1", "2");
        assertThat(passing("has_org_role(id(n), 'editor')")).containsExactly("1");
    }

    @ParameterizedTest
    @CsvSource({
        "permissions.subject_id, ''",
        "permissions.subject_type, service",
        "request.jwt.claims, '{\"sub\": \"cy\"}'"
    })
    void otherSubjectsHoldNothing(String setting, String value) throws SQLException {
        db.column("select set_config(?, ?, true)", setting, value);
        assertHoldsNothing();
    }

    @Test
    void writingTwiceStoresOnceAndDeleteSubjectRemovesIt() throws SQLException {
        db.column("select add_org_member('ann', id(1), 'admin'), share_document('ann', id(4))");
        db.column("select nest_team(id(10), id(11))");
        assertThat(db.value("select delete_subject('service', 'ann')")).isEqualTo("0");
        assertThat(db.value("select delete_subject('user', 'ann')")).isEqualTo("7");
        assertHoldsNothing();
    }

    @Test
    void otherRolesReachOnlyTheReadsWhichFixTheirSearchPath() throws SQLException {
        assertThat(db.column("""
                        select proname || case when 'search_path=pg_catalog, pg_temp' = any (proconfig) then '' else '!' end
                        from pg_proc
                        where pronamespace = 'permissions'::regnamespace and prosecdef
                            and has_function_privilege('authenticated', oid, 'execute')
                        """))
                .containsExactlyInAnyOrder(
                        "has_org_role",
                        "readable_org_ids",
                        "may_view",
                        "may_edit",
                        "viewable_document_ids",
                        "viewable_folder_ids");
    }

    private static void assertHoldsNothing() throws SQLException {
        for (String list : List.of("readable_org_ids", "viewable_document_ids", "viewable_folder_ids")) {
            assertThat(listed(list)).isEmpty();
        }
        assertThat(passing("may_view(id(n)) or may_edit(id(n)) or has_org_role(id(n), 'viewer')"))
                .isEmpty();
    }

    private static List<String> listed(String function) throws SQLException {
        return db.column("select right(id, 12)::integer from " + function + "() id order by 1");
    }

    private static List<String> passing(String check) throws SQLException {
        return db.column("select n from generate_series(1, 8) n where " + check + " order by n");
    }
}
