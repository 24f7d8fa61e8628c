package org.permbench.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.permbench.policy.PolicyCatalog;
import org.permbench.policy.RepeatedCalls;
import org.permbench.policy.StoredTable;
import org.permbench.result.PlanFinding;
import org.permbench.result.PlanFinding.Code;
import org.permbench.testing.RolledBackTests;
import org.permbench.testing.TestDatabase;

/** Each rewrite is applied, and must leave every user exactly the rows that they had. */
class CandidatesTest extends RolledBackTests {
    private static final String TABLE = "\"App\".\"Docs\"";
    private static final String MEMBERS = "from \"App\".members m where m.team = wanted and m.member = uid()";

    @BeforeAll
    void createDocuments() throws SQLException {
        createDatabase("""
                create schema "App";
                grant usage on schema "App" to authenticated;
                create table "App".members (member int, team int, role text);
                insert into "App".members values
                  (1, 1, 'admin'), (1, 2, 'guest'), (2, 2, 'admin'), (2, null, 'admin'), (3, 3, null), (null, 4, 'admin');
                create table "App".folders (id int primary key, team int, teams int[]);
                insert into "App".folders select n, n % 5, array[n % 3, 4] from generate_series(0, 6) n;
                create table "App"."Docs" (id int primary key, "teamId" int, folder int, author int, readers int[]);
                insert into "App"."Docs"
                select n, nullif(n % 6, 5), nullif(n % 8, 7), nullif(n % 7, 0), array[n % 4, nullif(n % 9, 1)]
                from generate_series(1, 80) n;
                alter table "App"."Docs" enable row level security;
                grant select on all tables in schema "App" to authenticated;
                create function uid() returns int stable return nullif(current_setting('app.uid', true), '')::int;
                create function is_admin() returns boolean stable language plpgsql as 'begin return uid() = 4; end';
                create function my_teams() returns int[] stable
                  return array(select team from "App".members where member = uid());
                create function in_team(wanted int) returns boolean stable security definer language sql
                  as 'select exists (select 1 from "App".members where team = wanted and member = uid())'
                """);
    }

    static Stream<String> bodies() {
        return Stream.of(
                "stable return exists (select " + MEMBERS + ")",
                "language sql stable begin atomic select exists (select * " + MEMBERS + " limit 1); end",
                "language sql set search_path = \"App\", public as $$ select wanted in (select team from members where member = uid()); -- end\n$$",
                "language sql stable as $$ select count(*) > 0 " + MEMBERS + " $$",
                "language sql stable as $$ select true " + MEMBERS + " $$",
                "language sql stable as $$ select coalesce((select m.role = 'admin' " + MEMBERS + "), false) $$",
                "language sql stable strict as $$ select is_admin() or in_team($1) $$",
                "language sql stable as $$ select wanted = any (my_teams()) or wanted is null $$",
                "language sql stable as $$ select case when is_admin() then wanted = uid() else in_team(wanted) end $$",
                plpgsql("begin return exists (select 1 " + MEMBERS + "); end"),
                plpgsql(
                        "declare me int := uid(); n int; begin if me is null then return false; elsif is_admin() then return true; end if;"
                                + " select count(*) into n from \"App\".members where team = wanted and member = me; return n > 0; end;"),
                plpgsql("begin perform 1 " + MEMBERS + "; if not found then return false; end if; return true; end"),
                plpgsql("declare ok boolean; begin if uid() > 1 then select exists (select " + MEMBERS + ") into ok;"
                        + " else ok := wanted = 3; end if; return ok; end"));
    }

    @ParameterizedTest
    @MethodSource("bodies")
    void aCheckInAFunctionBecomesASet(String body) throws SQLException {
        session.run("create function may(wanted int) returns boolean security definer " + body);
        session.run("revoke select on \"App\".members from authenticated");
        assertThat(rewritten("may(\"teamId\")", "set"))
                .doesNotContain("may(\"teamId\")")
                .contains("rls_private.may_");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "exists (select 1 from \"App\".members m where m.member = uid() and \"teamId\" = m.team)",
                "author = uid() or \"teamId\" in (select team from \"App\".members where member = uid())",
                "exists (select from \"App\".folders f where f.id = folder and in_team(f.team))",
                "exists (select from \"App\".folders f join \"App\".members m using (team) where \"teamId\" = any (f.teams) and member = uid())",
                "id > 9 and (select in_team(\"teamId\"))"
            })
    void aSubqueryBecomesASet(String condition) throws SQLException {
        assertThat(rewritten(condition, "set"))
                .containsIgnoringCase("= any (")
                .doesNotContain("in_team(f", "in_team(\"", "EXISTS");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "has_role(\"teamId\")",
                "has_role(needed => 'admin', wanted => \"teamId\")",
                "role_in(\"teamId\") in ('admin', 'x')",
                "role_in(\"teamId\") is not null"
            })
    void otherArgumentsAndLookedUpValuesAreKept(String condition) throws SQLException {
        session.run(
                "create function has_role(wanted int, needed text default null) returns boolean stable return exists (select "
                        + MEMBERS + " and (needed is null or role = needed));"
                        + "create function role_in(wanted int) returns text "
                        + plpgsql("declare r text; begin select role into r " + MEMBERS + "; return r; end"));
        assertThat(rewritten(condition, "set")).contains("\"teamId\" = any (");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "not in_team(\"teamId\")",
                "not exists (select from \"App\".members where team = \"teamId\" and member = uid())",
                "exists (select count(*) from \"App\".members where team = \"teamId\")",
                "exists (select from \"App\".members where team = \"teamId\" offset 1)",
                "exists (select from \"App\".members where team = \"teamId\" and member = author)",
                "exists (select from \"App\".members where team + author = \"teamId\" + member)",
                "in_team(\"teamId\") is not true",
                "in_team(\"teamId\" + (random() * 2)::int)",
                "raises(\"teamId\")"
            })
    void whatASetCannotStandForIsLeftAlone(String condition) throws SQLException {
        session.run("create function raises(wanted int) returns boolean "
                + plpgsql("begin if uid() is null then raise 'Sign in'; end if; return in_team(wanted); end"));
        session.run("create policy \"Who reads\" on " + TABLE + " using (" + condition + ")");
        assertThat(candidates()).noneMatch(candidate -> candidate.title().contains("set"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "author = uid() or not is_admin() and id < 5",
                "author = nullif(current_setting('app.uid', true), '')::int",
                "\"teamId\" = any (my_teams())",
                "\"teamId\" <> all (array[1]) and author is distinct from uid()",
                "\"teamId\" = any (my_teams() || 3)",
                "author in (uid(), 5)",
                "case when is_admin() then true else in_team(author + uid()) end",
                "not exists (select from \"App\".members where team = \"teamId\" and member = uid())"
            })
    void aCallThatDoesNotDependOnTheRowIsMadeOnce(String condition) throws SQLException {
        assertThat(rewritten(condition, "once for")).contains("(select ");
        PolicyCatalog catalog = PolicyCatalog.read(session, TestDatabase.UNPRIVILEGED);
        StoredTable table = catalog.table(TABLE).orElseThrow();
        assertThat(RepeatedCalls.in(table.policies().get(0).condition(), table.row(), catalog))
                .allMatch(call -> table.row().isIn(call.inParentheses()));
    }

    @Test
    void eachSideOfAnOrGetsAFormThatAnIndexServes() throws SQLException {
        assertThat(rewritten("(select is_admin()) or (select uid()) = any (readers)", "each side"))
                .contains("id between", "readers @> array[");
    }

    @Test
    void aNewFunctionHasTheOriginalsCallersAndNoQueryCanCallIt() throws SQLException {
        session.run("revoke all on function in_team from public; grant execute on function in_team to authenticated");
        rewritten("in_team(\"teamId\")", "set");
        assertThat(session.run("select has_function_privilege('public', 'rls_private.in_team_set()', 'execute')"
                        + " or has_schema_privilege('authenticated', 'rls_private', 'usage')"))
                .containsExactly("f");
    }

    @Test
    void onlyAFunctionThatReadsWhatItsStatementDoesNotWriteIsMarkedStable() throws SQLException {
        session.run("""
                create function reads() returns int language plpgsql as 'begin return uid(); end';
                create function writes() returns int language sql as 'delete from "App".folders returning 1';
                create function quota() returns boolean language sql security definer as 'select count(*) < 99 from "App"."Docs"';
                create policy all_three on "App"."Docs" using (author = reads() + writes() and quota())""");
        List<PlanFinding> findings = Stream.of("public.reads", "public.writes", "public.quota")
                .map(name -> new PlanFinding(Code.VOLATILE_FUNCTION, name, ""))
                .toList();
        assertThat(candidates(findings))
                .hasSize(3)
                .filteredOn(candidate -> candidate.hazard().isEmpty())
                .flatMap(Candidate::statements)
                .containsExactly("alter function public.reads() stable");
    }

    private static String plpgsql(String body) {
        return "language plpgsql stable as $$ " + body + " $$";
    }

    /** Applies the candidate whose title has these words, and returns the policy's new text. */
    private String rewritten(String condition, String words) throws SQLException {
        session.run("create policy \"Who reads\" on " + TABLE + " using (" + condition + ")");
        List<List<String>> before = visible();
        assertThat(before.stream().distinct()).as("users differ").hasSizeGreaterThan(1);
        List<Candidate> candidates = candidates();
        assertThat(candidates).anyMatch(candidate -> candidate.title().contains(words));
        List<String> statements = candidates.stream()
                .filter(candidate -> candidate.title().contains(words))
                .findFirst()
                .orElseThrow()
                .statements();
        for (String statement : statements) {
            session.run(statement);
        }
        assertThat(visible()).as(String.join(";\n", statements)).isEqualTo(before);
        return statements.get(statements.size() - 1);
    }

    private List<Candidate> candidates() throws SQLException {
        return candidates(List.of(new PlanFinding(Code.PER_ROW_CALL, TABLE, "")));
    }

    private List<Candidate> candidates(List<PlanFinding> findings) throws SQLException {
        PrivateFunctions functions = new PrivateFunctions(List.of("public"), TestDatabase.OWNER);
        return new Candidates(session, PolicyCatalog.read(session, TestDatabase.UNPRIVILEGED), functions, Set.of())
                .of(findings);
    }

    private List<List<String>> visible() throws SQLException {
        List<List<String>> rows = new ArrayList<>();
        for (String user : List.of("", "1", "2", "3", "4", "5")) {
            rows.add(session.undoing(() -> session.run("set local role authenticated; set local app.uid = '" + user
                    + "'; select id from " + TABLE + " order by id")));
        }
        return rows;
    }
}
