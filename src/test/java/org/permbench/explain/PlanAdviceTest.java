package org.permbench.explain;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.permbench.jdbc.Queries;
import org.permbench.result.QueryPlan;
import org.permbench.testing.TestDatabase;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PlanAdviceTest {
    private TestDatabase database;
    private Connection connection;
    private Queries session;

    @BeforeAll
    void createNotes() throws SQLException {
        database = new TestDatabase();
        database.execute("""
                create table notes (id int primary key, author int, score int);
                insert into notes select i, i % 200, i % 200 from generate_series(1, 2000) i;
                create index on notes (author);
                analyze notes;
                alter table notes enable row level security;
                grant all on notes to authenticated;
                create schema auth;
                grant usage on schema auth to authenticated;
                create function auth.uid() returns int stable return current_setting('app.uid')::int;
                create function auth."May read"(author int) returns boolean stable language plpgsql
                  as 'begin return author = auth.uid(); end'
                """);
        connection = database.connect();
        session = new Queries(connection);
    }

    @BeforeEach
    void begin() throws SQLException {
        session.run("begin");
    }

    @AfterEach
    void rollBack() throws SQLException {
        session.run("rollback");
    }

    @AfterAll
    void dropDatabase() throws SQLException {
        connection.close();
        database.close();
    }

    @Test
    void namesAFunctionCalledForEachRowOfASequentialScan() throws SQLException {
        signInUnder("auth.\"May read\"(author)");
        QueryPlan plan = explain("select count(*) from notes");
        assertThat(plan.plan()).contains("Seq Scan on notes", "Buffers").doesNotContain("cost=");
        assertThat(plan.findings())
                .anyMatch(text -> text.contains("public.notes calls auth.\"May read\"() for each row, on up to 2000"))
                .anyMatch(text -> text.contains("sequential scan under a policy reads 2000 rows of public.notes"));
        assertThat(plan.unseen()).anyMatch(text -> text.contains("statements inside auth.\"May read\"()"));
    }

    @Test
    void seesThroughInlining() throws SQLException {
        signInUnder("score = auth.uid()");
        assertThat(explain("table notes").findings()).anyMatch(text -> text.contains("current_setting() for each row"));
    }

    @Test
    void aWrappedCallIsMadeOnce() throws SQLException {
        signInUnder("score = (select auth.uid())");
        assertThat(explain("table notes").findings()).isNotEmpty().noneMatch(text -> text.contains("for each row"));
    }

    @Test
    void wrappingDoesNotHelpACallThatDependsOnTheRow() throws SQLException {
        signInUnder("(select auth.\"May read\"(author))");
        assertThat(explain("table notes").findings()).anyMatch(text -> text.contains("for each row"));
    }

    @Test
    void blamesNoPolicyForAnIndexedReadOrTheStatementsOwnCalls() throws SQLException {
        assertThat(explain("table notes").findings()).noneMatch(text -> text.contains("policy"));
        signInUnder("author = auth.uid()");
        assertThat(explain("select * from notes where auth.\"May read\"(score)").findings())
                .noneMatch(text -> text.contains("policy"));
    }

    @Test
    void aTrivialStatementHasNoFindingsButTheLackOfJitIsSaid() {
        QueryPlan plan = explain("select '{\"a\": 1}'::jsonb ? 'a'");
        assertThat(plan.findings()).isEmpty();
        assertThat(plan.unseen()).singleElement().asString().startsWith("This server has no JIT");
    }

    @Test
    void namesPlanningThatOutlastsExecution() throws SQLException {
        session.run(
                "create function slow() returns int immutable language plpgsql as 'begin perform pg_sleep(0.02); return 1; end'");
        assertThat(explain("select slow()").findings())
                .singleElement()
                .asString()
                .startsWith("Planning takes longer");
    }

    /** The embedded server has no JIT, so this plan is given in the form that a server with it prints. */
    @Test
    void namesJit() throws Exception {
        String run = "{\"Plan\": {\"Node Type\": \"Result\"}, \"JIT\": {\"Functions\": 12}}";
        assertThat(new PlanReview(session, "select 1", List.of(new ObjectMapper().readTree(run))).findings())
                .singleElement()
                .asString()
                .contains("JIT", "12 functions");
    }

    @Test
    void aWriteIsUndoneAndTheCommitAfterItIsNotRun() throws SQLException {
        signInUnder("author = auth.uid()");
        QueryPlan plan = explain("set local app.uid = '8'; insert into notes values (0, 8, 0); commit");
        assertThat(plan.statement()).isEqualTo("insert into notes values (0, 8, 0)");
        assertThat(plan.unseen()).anyMatch(text -> text.contains("check new rows of public.notes"));
        assertThat(session.run("select auth.uid()")).containsExactly("7");
        session.run("reset role");
        assertThat(session.run("select count(*) from notes")).containsExactly("2000");
    }

    @Test
    void whatCannotBeExplainedGivesNothingAndHarmsNothing() throws SQLException {
        for (String sql : List.of("commit", "show role", "select 1 / 0", "select 'open", "")) {
            assertThat(PlanAdvice.explain(connection, "w", "p", sql)).as(sql).isEmpty();
        }
        assertThat(session.run("select 1")).containsExactly("1");
        session.run("rollback");
        assertThat(PlanAdvice.explain(connection, "w", "p", "delete from notes"))
                .isEmpty();
        assertThat(database.value("select count(*) from notes")).isEqualTo("2000");
    }

    private void signInUnder(String condition) throws SQLException {
        session.run("create policy own on notes using (" + condition + ")");
        session.run("set local role authenticated; set local app.uid = '7'");
    }

    private QueryPlan explain(String sql) {
        return PlanAdvice.explain(connection, "page", "notes", sql).orElseThrow();
    }
}
