package org.permbench.explain;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.permbench.client.MainStatement;
import org.permbench.result.PlanFinding;
import org.permbench.result.PlanFinding.Code;
import org.permbench.result.QueryPlan;
import org.permbench.testing.RolledBackTests;
import org.permbench.testing.TestDatabase;

class StatementDiagnosisTest extends RolledBackTests {
    private static final String OWN = "author = (select auth.uid())";

    @BeforeAll
    void createNotes() throws SQLException {
        createDatabase("""
                create type mood as enum ('calm', 'cross');
                create table notes (
                  id int primary key, author int, score int, title text, tags text[], price numeric, mood mood, extra jsonb);
                insert into notes
                select i, i % 200, i % 200, 'Title ' || i, array['t' || i], i, case i when 7 then 'cross' else 'calm' end::mood,
                       jsonb_build_object('k', i)
                from generate_series(1, 3000) i;
                create index on notes (author);
                create table "Shares" ("Reader" int, note int);
                insert into "Shares" select i % 200, i from generate_series(1, 600) i;
                analyze;
                alter table notes enable row level security;
                grant all on notes, "Shares" to authenticated;
                create schema auth;
                grant usage on schema auth to authenticated;
                create function auth.uid() returns int stable return current_setting('app.uid')::int;
                create function auth."May read"(author int) returns boolean stable language plpgsql
                  as 'begin return author = auth.uid(); end'
                """);
    }

    @Test
    void namesAFunctionThatIsCalledForEachRow() throws SQLException {
        signInUnder("auth.\"May read\"(author)");
        QueryPlan plan = explain("select count(*) from notes");
        assertThat(plan.plan()).contains("on notes", "Buffers").doesNotContain("cost=");
        assertThat(message(plan, Code.PER_ROW_CALL))
                .contains("Policy own on public.notes calls auth.\"May read\"() for each of 3,000 rows", "a set");
        assertThat(plan.unseen()).anyMatch(text -> text.contains("statements inside auth.\"May read\"()"));
    }

    @Test
    void namesTheFunctionAsItWasWrittenAndTheMissingIndex() throws SQLException {
        signInUnder("score = auth.uid()");
        QueryPlan plan = explain("select * from notes order by title limit 5");
        assertThat(message(plan, Code.PER_ROW_CALL))
                .contains("auth.uid()", "wrap it")
                .doesNotContain("current_setting");
        assertThat(finding(plan, Code.NO_INDEX).indexes()).containsExactly("public.notes (score, title)");
    }

    @Test
    void wrappingHelpsOnlyACallThatDoesNotDependOnTheRow() throws SQLException {
        signInUnder("score = (select auth.uid())");
        assertThat(codes(explain("table notes"))).containsExactly(Code.NO_INDEX);
        session.run("reset role; drop policy own on notes");
        signInUnder("(select auth.\"May read\"(author))");
        assertThat(codes(explain("table notes"))).containsExactly(Code.PER_ROW_CALL);
    }

    @Test
    void blamesNoPolicyForAnIndexedReadOrTheStatementsOwnCalls() throws SQLException {
        assertThat(codes(explain("table notes"))).isEmpty();
        signInUnder("author = auth.uid()");
        assertThat(codes(explain("select * from notes where auth.\"May read\"(score)")))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ((extra ->> 'k'))       | extra ->> 'k' = '7'       | the operator ->> (jsonb, text)
            (lower(title))          | lower(title) = 'title 7'  | the function lower()
            (title)                 | title like 'Title 777%'   | the operator ~~ (text, text)
            using gin (tags)        | tags && array['t7']       | the operator && (anyarray, anyarray)
            (price)                 | price in (7, 8)           | the operator = (numeric, numeric)
            (price)                 | price = (select 7.0)      | the operator = (numeric, numeric)
            (mood)                  | mood = 'cross'            | the operator = (anyenum, anyenum)
            ((score::text))         | score::text = '7'         | the cast to text
            """)
    void findsWhatIsNotLeakproof(String keys, String condition, String culprit) throws SQLException {
        session.run("create index wanted on notes " + keys + "; analyze notes");
        signInUnder("score < (select auth.uid()) + 200");
        QueryPlan plan = explain("select * from notes where " + condition);
        assertThat(codes(plan)).containsExactly(Code.NOT_LEAKPROOF);
        assertThat(message(plan, Code.NOT_LEAKPROOF)).contains("the index wanted", "because " + culprit + " is not");
    }

    @Test
    void findsItAlsoWhereTheOwnerIsBoundAndOnlyWhereThereIsAnIndex() throws SQLException {
        session.run("create index wanted on notes (lower(title)); alter table notes force row level security");
        signInUnder("score < (select auth.uid()) + 200");
        assertThat(codes(explain("select * from notes where lower(title) = 'title 7'")))
                .containsExactly(Code.NOT_LEAKPROOF);
        assertThat(codes(explain("select * from notes where upper(title) = 'TITLE 7'")))
                .containsExactly(Code.ROWS_DISCARDED);
    }

    @Test
    void namesAnOrOverASubqueryAndTheLookupsMissingIndex() throws SQLException {
        signInUnder(OWN + " or id in (select note from \"Shares\" where \"Reader\" = (select auth.uid()))");
        QueryPlan plan = explain("select count(*) from notes");
        assertThat(message(plan, Code.OR_SUBQUERY))
                .contains("Policy own", "keeps notes_author_idx and notes_pkey from being used");
        assertThat(finding(plan, Code.NO_INDEX).indexes()).containsExactly("public.\"Shares\" (\"Reader\")");
    }

    @Test
    void namesASubqueryThatRunsForEachRow() throws SQLException {
        signInUnder("exists (select from \"Shares\" where note <= notes.id and \"Reader\" = 1)");
        assertThat(message(explain("select count(*) from notes"), Code.PER_ROW_SUBQUERY))
                .contains("subquery on public.\"Shares\"");
    }

    @Test
    void addsUpPartitionsUnderTheirRootsPolicies() throws SQLException {
        session.run("""
                create table events (day int, author int) partition by range (day);
                create table early partition of events for values from (0) to (300);
                create table late partition of events for values from (300) to (900);
                insert into events select i, i % 200 from generate_series(1, 600) i;
                analyze events;
                grant select on events to authenticated;
                alter table events enable row level security;
                create policy mine on events using (author = (select auth.uid()))""");
        signInUnder("true");
        assertThat(message(explain("table events"), Code.NO_INDEX))
                .contains("Policy mine", "600 rows of public.events to keep 3");
    }

    @Test
    void saysWhetherAVolatileFunctionCanBeMarkedStable() throws SQLException {
        session.run("create function me() returns int language plpgsql as 'begin return auth.uid(); end';"
                + "create function luck() returns int language sql as 'select (random() * 0)::int'");
        signInUnder("author = me() + luck()");
        assertThat(explain("table notes").findings())
                .anyMatch(text -> text.matches("public.me\\(\\).* is volatile.*only reads, so mark it stable.*"))
                .anyMatch(text -> text.matches("public.luck\\(\\).* is volatile.*It calls random\\(\\).*"));
        session.run("reset role; drop policy own on notes");
        signInUnder("author = (select me())");
        assertThat(codes(explain("table notes"))).isEmpty();
    }

    @Test
    void namesMissingStatistics() throws SQLException {
        session.run("create table fresh as select 1 as n from generate_series(1, 3000)");
        assertThat(message(explain("select * from fresh where n = 1"), Code.STATISTICS))
                .contains("public.fresh has no statistics", "there were 3,000", "ANALYZE public.fresh");
        session.run("analyze fresh");
        assertThat(codes(explain("select * from fresh where n = 1"))).isEmpty();
    }

    @Test
    void namesStaleStatistics() throws SQLException {
        database.execute(
                "create table grown with (autovacuum_enabled = off) as select n from generate_series(1, 500) n; analyze grown");
        database.execute("insert into grown select 1 from generate_series(1, 3000); select pg_stat_force_next_flush()");
        assertThat(message(explain("select * from grown where n = 1"), Code.STATISTICS))
                .contains("The statistics of public.grown are stale", "there were 3,001");
    }

    @Test
    void explainsThePlanThatAPreparedStatementRunsWith() throws SQLException {
        session.run("create index rare on notes (id) where score = 3; set local plan_cache_mode = force_generic_plan");
        MainStatement statement = new MainStatement(
                "select id from notes where score = 3 and extra ? 'k'",
                "select id from notes where score = ? and extra ?? 'k'",
                List.of("'3'"));
        QueryPlan generic = explain(statement, true, false).orElseThrow();
        assertThat(generic.plan()).contains("score = $1").doesNotContain("rare");
        assertThat(message(generic, Code.GENERIC_PLAN)).contains("Seq Scan on notes", "using rare");
        session.run("set local plan_cache_mode = auto");
        QueryPlan custom = explain(statement, true, false).orElseThrow();
        assertThat(custom.plan()).contains("rare");
        assertThat(codes(custom)).isEmpty();
        assertThat(session.run("select name from pg_prepared_statements where from_sql"))
                .isEmpty();
    }

    @Test
    void givesTheCycleOfPoliciesThatRecurse() throws SQLException {
        session.run("""
                alter table "Shares" enable row level security;
                create function visible(wanted int) returns boolean language sql stable
                  as 'select exists (select from notes where id = wanted)';
                create policy "Of my notes" on "Shares" using (visible(note))""");
        signInUnder("id in (select note from \"Shares\")");
        assertThat(message(explain("table notes"), Code.POLICY_RECURSION))
                .contains(
                        "policy own on public.notes reads public.\"Shares\"",
                        "policy \"Of my notes\" on public.\"Shares\" reads public.notes through public.visible()",
                        "security definer");
    }

    @Test
    void saysWhichCommandsPolicyRefusesAWrite() throws SQLException {
        session.run("""
                create policy adds on notes for insert with check (score = 1);
                create policy edits on notes for update using (score < 100) with check (true);
                create policy reads on notes for select using (author = auth.uid());
                set local role authenticated; set local app.uid = '7'""");
        assertThat(message(explain("insert into notes values (0, 8, 1) returning id"), Code.WRITE_REFUSED))
                .contains("refused by those for select (policy reads)", "leave out returning");
        assertThat(message(explain("update notes set author = 8 where id = 7"), Code.WRITE_REFUSED))
                .contains("The update", "refused by those for select (policy reads)");
        assertThat(message(
                        explain("insert into notes values (150, 7, 1) on conflict (id) do update set title = ''"),
                        Code.WRITE_REFUSED))
                .contains("those for select and update (policies edits, reads)");
        String own = "insert into notes values (0, 7, 2) returning id";
        assertThat(message(explain(own), Code.WRITE_REFUSED)).contains("the check on new rows (policy adds)");
        assertThat(explain(new MainStatement(own, own, List.of()), false, true)).isEmpty();
    }

    @Test
    void aTrivialStatementHasNoFindingsButTheLackOfJitIsSaid() throws SQLException {
        QueryPlan plan = explain("select '{\"a\": 1}'::jsonb ? 'a'");
        assertThat(plan.findings()).isEmpty();
        assertThat(plan.unseen()).singleElement().asString().startsWith("This server has no JIT");
    }

    @Test
    void namesPlanningThatOutlastsExecution() throws SQLException {
        session.run(
                "create function slow() returns int immutable language plpgsql as 'begin perform pg_sleep(0.02); return 1; end'");
        assertThat(message(explain("select slow()"), Code.PLANNING)).contains("protocol=prepared");
    }

    /** The embedded server has no JIT, so the plan gets the field that a server with it prints. */
    @Test
    void namesJit() throws SQLException {
        ExplainedStatement statement =
                new ExplainedStatement(session, new MainStatement("select 1", "", List.of()), false);
        statement.runs.add(PlanNode.parse("{\"Plan\": {\"Node Type\": \"Result\"}, \"JIT\": {\"Functions\": 12}}"));
        assertThat(message(diagnose(statement, false).orElseThrow(), Code.JIT)).contains("12 functions");
    }

    @Test
    void aWriteIsUndoneAndAnotherFailureHarmsNothing() throws SQLException {
        signInUnder(OWN);
        assertThat(explain("insert into notes values (0, 7, 0)").unseen())
                .anyMatch(text -> text.contains("check new rows of public.notes"));
        assertThat(explain(new MainStatement("select 1 / 0", "", List.of()), false, false))
                .isEmpty();
        assertThat(session.run("select count(*) from notes")).containsExactly("15");
    }

    private void signInUnder(String condition) throws SQLException {
        session.run("create policy own on notes using (" + condition + ")");
        session.run("set local role authenticated; set local app.uid = '7'");
    }

    private QueryPlan explain(String sql) throws SQLException {
        return explain(new MainStatement(sql, sql, List.of()), false, false).orElseThrow();
    }

    private Optional<QueryPlan> explain(MainStatement statement, boolean prepared, boolean expectsError)
            throws SQLException {
        return diagnose(new ExplainedStatement(session, statement, prepared), expectsError);
    }

    private Optional<QueryPlan> diagnose(ExplainedStatement statement, boolean expectsError) throws SQLException {
        return StatementDiagnosis.of(
                session,
                statement,
                new StatementDiagnosis.Circumstances("page", "notes", TestDatabase.OWNER, expectsError, true, false),
                () -> true);
    }

    /** Whether planning outlasts a quick statement is up to the host. */
    private static List<Code> codes(QueryPlan plan) {
        return plan.causes().stream()
                .map(PlanFinding::code)
                .filter(code -> code != Code.PLANNING)
                .toList();
    }

    private static PlanFinding finding(QueryPlan plan, Code code) {
        assertThat(plan.causes())
                .extracting(PlanFinding::code)
                .as(plan.findings() + plan.plan())
                .contains(code);
        return plan.causes().stream()
                .filter(cause -> cause.code() == code)
                .findFirst()
                .orElseThrow();
    }

    private static String message(QueryPlan plan, Code code) {
        return finding(plan, code).message();
    }
}
