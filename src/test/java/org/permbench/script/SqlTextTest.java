package org.permbench.script;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.permbench.testing.TestDatabase;

class SqlTextTest {
    @Test
    void theServerReadsALiteralBackUnderEitherSetting() throws Exception {
        try (TestDatabase database = new TestDatabase()) {
            for (String setting : List.of("on", "off")) {
                database.column("set standard_conforming_strings = " + setting);
                for (String value : List.of("", "O'Brien", "a\\", "\\'; select 1 --", "é ? $$ \n")) {
                    assertThat(database.value("select " + SqlText.literal(value)))
                            .isEqualTo(value);
                }
            }
        }
    }

    @Test
    void onlyQuestionMarksInCodeAreDoubled() {
        assertThat(SqlText.forJdbc("a ?| '?' /* ? */ \"?\" ? $$?$$")).isEqualTo("a ??| '?' /* ? */ \"?\" ?? $$?$$");
    }

    @Test
    void leadingWordsSkipCommentsAndParentheses() {
        assertThat(SqlText.leadingWords("/* a */ ((SELECT -- b\n Distinct x", 2))
                .containsExactly("select", "distinct");
        assertThat(SqlText.leadingWords("commit; select", 2)).containsExactly("commit");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE ROLE a",
                "select 1; /* x */ alter user a password 'b'",
                "drop group if exists a",
                "create user mapping",
                "grant a to b",
                "grant \"on\" to b",
                "revoke admin option for a from b",
                "do $$ begin if not exists (select from pg_roles) then create role a; end if; end $$",
                "do language plpgsql 'begin execute ''drop role a''; end'",
                "do $$ begin execute format('create role %I', 'a'); exception when others then null; end $$",
                "do $$ begin execute 'grant ' || a || ' to ' || b; end $$",
                "do $$ begin execute E'\\ncreate role a'; end $$",
                "do $$ declare s text := $q$alter role a login$q$; begin execute s; end $$"
            })
    void findsChangesToRoles(String sql) {
        assertThat(SqlText.changesRoles(sql)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "set role a",
                "grant select on t to a",
                "revoke all on schema s from a",
                "select 'create role a' -- drop role a",
                "alter table t drop role",
                "create user mapping for a server s",
                "create table role (a int)",
                "alter default privileges for role a grant select on tables to b",
                "do $$ begin raise notice 'create role a first'; alter table t alter role set not null; end $$",
                "do $$ begin execute 'grant ' || p || ' on t to a'; end $$"
            })
    void letsOtherStatementsPass(String sql) {
        assertThat(SqlText.changesRoles(sql)).isFalse();
    }
}
