package org.permbench.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.permbench.testing.TestDatabase;

class IdentityTest {
    private static TestDatabase db;

    @BeforeAll
    static void install() throws SQLException, IOException {
        db = TestDatabase.withEngines("identity");
    }

    @AfterAll
    static void drop() throws SQLException {
        db.close();
    }

    @BeforeEach
    void forgetTheSubject() throws SQLException {
        db.column("discard all");
    }

    @Test
    void withoutSettingsTheCallerIsAUserWithoutAnId() throws SQLException {
        db.column("set role authenticated");
        assertThat(db.value("select permissions.current_subject_id()")).isNull();
        assertThat(db.value("select permissions.current_subject_type()")).isEqualTo("user");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    {"sub": "claim"}   | setting | claim
                    {"sub": 7}         | setting | 7
                    {"sub": "a:b#c"}   | ''      | a:b#c
                    {"sub": ""}        | setting | setting
                    {"sub": null}      | setting | setting
                    {"role": "x"}      | setting | setting
                    ["sub"]            | setting | setting
                    {"sub": "\\u0000"} | setting | setting
                    not json           | setting | setting
                    ''                 | setting | setting
                    not json           | ''      |
                    """)
    void theClaimWinsWhereItNamesSomeone(String claims, String setting, String id) throws SQLException {
        db.column("select set_config('request.jwt.claims', ?, false)", claims);
        db.column("select set_config('permissions.subject_id', ?, false)", setting);
        assertThat(db.value("select permissions.current_subject_id()")).isEqualTo(id);
        // The planner evaluates stable expressions for its estimates, which must not fail either.
        assertThat(db.column("select 1 from pg_class where relname = permissions.current_subject_id()"))
                .isEmpty();
    }

    @Test
    void theTypeKeepsItsCase() throws SQLException {
        db.column("set permissions.subject_type = 'Service'");
        assertThat(db.value("select permissions.current_subject_type()")).isEqualTo("Service");
    }

    @Test
    void thePlannerInlinesTheIdentityButNotTheGuard() throws SQLException {
        String plan = String.join("\n", db.column("""
                explain (verbose)
                select permissions.current_subject_id(), permissions.current_subject_type(), permissions._unfolded_null()
                """));
        assertThat(plan).contains("current_setting", "_unfolded_null()").doesNotContain("current_subject");
    }

    @Test
    void deleteSubjectAddsUpWhatEachEngineRemoved() throws SQLException {
        assertThat(db.value("select permissions.delete_subject('user', 'ann')")).isEqualTo("0");
        db.execute("""
                create function permissions._one_delete_subject(t text, id text) returns bigint return 10 * length(t);
                create function permissions._two_delete_subject(t text, id text) returns bigint return length(id);
                create function permissions._other_delete_subject(id integer) returns bigint return 1000;
                """);
        assertThat(db.value("select permissions.delete_subject('user', 'ann')")).isEqualTo("43");
    }

    @Test
    void deleteSubjectRefusesNullsAndOtherRoles() throws SQLException {
        assertThatThrownBy(() -> db.value("select permissions.delete_subject('user', null)"))
                .hasFieldOrPropertyWithValue("SQLState", "22004");
        db.column("set role authenticated");
        assertThatThrownBy(() -> db.value("select permissions.delete_subject('user', 'ann')"))
                .hasFieldOrPropertyWithValue("SQLState", "42501");
    }
}
