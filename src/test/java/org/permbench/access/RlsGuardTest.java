package org.permbench.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.permbench.input.SetupException;
import org.permbench.jdbc.Queries;
import org.permbench.server.Database;
import org.permbench.server.DatabaseRequest;
import org.permbench.server.ServerSpec;
import org.permbench.server.Servers;
import org.permbench.testing.TestDatabase;

class RlsGuardTest {
    private static final String ROLE = TestDatabase.UNPRIVILEGED;

    private TestDatabase database;
    private Connection connection;
    private Queries client;

    @BeforeEach
    void createNotes() throws SQLException {
        database = new TestDatabase();
        database.execute("""
                create table notes (author text);
                insert into notes values ('ann'), ('bob');
                alter table notes enable row level security;
                create policy own on notes using (author = current_setting('app.uid', true));
                grant select, insert on notes to authenticated;
                create table "Open Table" (a int);
                create view recent as table notes;
                create function sign_in(name text, local boolean) returns text return set_config('app.uid', name, local)
                """);
        connection = DriverManager.getConnection(database.url() + "&preferQueryMode=simple");
        client = new Queries(connection);
    }

    @AfterEach
    void dropDatabase() throws SQLException {
        connection.close();
        database.close();
    }

    @Test
    void aSoundSetUpPassesEveryProofAndIsLeftAsItWas() throws SQLException {
        runOnce(
                guard(),
                "begin; set local role authenticated; set local app.uid = 'ann'; select notes.author from notes; commit");
        assertThat(client.run("select current_user || current_setting('statement_timeout')"))
                .containsExactly("owner0");
    }

    @Test
    void refusesATableThatPoliciesDoNotGuard() {
        assertUnbound(ROLE, "\"Open Table\"", "alter table public.\"Open Table\" enable row level security");
        assertUnbound(ROLE, "recent", "public.recent: it is not a table");
        assertUnbound(ROLE, "public.nope", "public.nope does not exist");
    }

    @Test
    void refusesTheOwnerUnlessRlsIsForced() throws SQLException {
        assertUnbound("owner", "notes", "on public.notes: the role owns the table");
        database.execute("alter table notes force row level security");
        assertThatNoException()
                .isThrownBy(() -> RlsGuard.requireBinding(
                        connection, "owner", Surveys.access(List.of("notes"), List.of(), Map.of())));
    }

    @Test
    void refusesRolesThatStandAbovePolicies() throws SQLException {
        try (Database own = Servers.open(new ServerSpec.Embedded(18), new DatabaseRequest(Map.of(), 5, false, false));
                Connection superuser = own.owner().connect(Map.of())) {
            new Queries(superuser).run("""
                    create role bypasser bypassrls;
                    create role keeper;
                    create role deputy in role keeper;
                    create table t ();
                    alter table t enable row level security, owner to keeper
                    """);
            assertThatThrownBy(() -> RlsGuard.requireBinding(
                            superuser, "bypasser", Surveys.access(List.of("t"), List.of(), Map.of())))
                    .hasMessageContaining("on t: the role has BYPASSRLS");
            assertThatThrownBy(() -> RlsGuard.requireBinding(
                            superuser, "deputy", Surveys.access(List.of("t"), List.of(), Map.of())))
                    .hasMessageContaining("the role is a member of its owner, keeper");
        }
        assertUnbound("postgres", "notes", "the role is a superuser");
        assertUnbound("nobody", "notes", "nobody, does not exist");
    }

    @Test
    void findsARoleOrSettingThatLingers() {
        assertThatThrownBy(() -> runOnce(guard(), "begin; select set_config('app.uid', 'eve', false); commit"))
                .isInstanceOf(SetupException.class)
                .hasMessageStartingWith("page.sql: an identity outlives its transaction: app.uid keeps");
        assertThatThrownBy(() -> runOnce(guard(), "begin; set role authenticated; commit"))
                .hasMessageContaining(": role keeps");
    }

    @Test
    void findsAnIdentityThatAFunctionLeavesBehind() {
        assertThatThrownBy(() -> runOnce(guard(), "select sign_in('ann', false)"))
                .hasMessageContaining("still sees rows of public.notes");
    }

    @Test
    void tellsNewPublicRowsFromALingeringIdentity() throws SQLException {
        database.execute("create policy everyone on notes using (author is null)");
        runOnce(openGuard(), "insert into notes values (null)");
        assertThatThrownBy(() -> runOnce(openGuard(), "select sign_in('ann', false)"))
                .hasMessageContaining("still sees rows");
    }

    @Test
    void withoutASuiteItSaysWhenRlsDoesNotApply() throws SQLException {
        assertThat(RlsGuard.notice(connection, "select * from NOTES"))
                .contains("RLS does not apply to role owner: the role has the owner's rights on notes.");
        database.execute("create table tags (a int)");
        client.run("set role authenticated");
        assertThat(RlsGuard.notice(connection, "select * from notes")).isEmpty();
        assertThat(RlsGuard.notice(connection, "select * from notes, tags"))
                .contains("RLS does not apply to role authenticated: it is not enabled on tags.");
        database.execute("drop table notes cascade");
        assertThat(RlsGuard.notice(connection, "select 1").orElseThrow()).contains("no table in this database");
    }

    private void runOnce(RlsGuard guard, String script) {
        guard.requireNoLingeringIdentity(connection, "page.sql", script, () -> client.run(script));
    }

    private void assertUnbound(String role, String table, String message) {
        assertThatThrownBy(() ->
                        RlsGuard.requireBinding(connection, role, Surveys.access(List.of(table), List.of(), Map.of())))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining(message);
    }

    private RlsGuard guard() {
        return RlsGuard.requireBinding(connection, ROLE, Surveys.access(List.of("notes"), List.of(), Map.of()));
    }

    private RlsGuard openGuard() {
        return RlsGuard.requireBinding(
                connection, ROLE, Surveys.access(List.of("notes"), List.of("public.notes"), Map.of()));
    }
}
