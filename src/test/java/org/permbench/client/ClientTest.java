package org.permbench.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.permbench.client.Fixture.row;

import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.permbench.answer.Outcome;
import org.permbench.input.SetupException;
import org.permbench.script.Script;
import org.permbench.settings.Protocol;
import org.permbench.suite.Answer;

class ClientTest {
    /** Past the driver's and the server's switches to prepared statements. */
    private static final int REPEATS = 8;

    private static Fixture fixture;

    @BeforeAll
    static void start() {
        fixture = new Fixture();
    }

    @AfterAll
    static void stop() {
        fixture.close();
    }

    @ParameterizedTest
    @EnumSource
    void aFeedersValueIsData(Protocol protocol) throws SQLException {
        for (String value : List.of(
                "O'Brien", "'); drop table x; --", "a\\b", "$$ ? {d} :name", "007", "line\nbreak", "-5", "żółć")) {
            assertRight(
                    protocol,
                    "begin; -- :name\nselect /* :name */ '' || :name;\ncommit;",
                    row("name", value, "expect", value));
        }
        assertRight(protocol, "select 1-:n;", row("n", "-5", "expect", "6"));
        assertRight(protocol, "select cast(:n as int) is null;", row("n", null, "expect", "t"));
    }

    @ParameterizedTest
    @EnumSource
    void answersAreTheServersText(Protocol protocol) throws SQLException {
        assertRight(protocol, "select 1e20::float8;", row("expect", "1e+20"));
        assertRight(protocol, "select array[1, 2];", row("expect", "{1,2}"));
        assertRight(protocol, "select '\\x01'::bytea;", row("expect", "\\x01"));
        assertRight(protocol, "select 0.00000010::numeric;", row("expect", "0.00000010"));
        assertRight(
                protocol,
                "select '{\"a\":true}'::jsonb ? 'a' and (array[1, 2])[1:cardinality('{1}'::int[])] = '{1}';",
                row("expect", "t"));
    }

    @ParameterizedTest
    @EnumSource
    void aFeedersColumnReplacesItsSetAndOtherSetsFollow(Protocol protocol) throws SQLException {
        assertRight(
                protocol,
                "\\set u random(1, :size)\n\\set next :u + 1\nselect cast(:next as int);",
                row("u", "41", "expect", "42"));
    }

    @ParameterizedTest
    @EnumSource
    void gsetIfAndSleepRunAsInPgbench(Protocol protocol) throws SQLException {
        assertRight(protocol, """
                begin;
                select 5 as n \\gset got_
                \\sleep 1 ms
                \\if :got_n > 4
                  select 'big';
                \\else
                  select 'small';
                \\endif
                commit;
                """, row("expect", "big"));
        assertThat(once(protocol, "select 1 as n where false \\gset", Feed.NONE, Answer.DEFAULT)
                        .message())
                .isEqualTo("test.sql:1: \\gset needs exactly one row, and got 0");
    }

    @ParameterizedTest
    @EnumSource
    void aWrongAnswerNamesTheInputsTheAnswersAndThePlace(Protocol protocol) throws SQLException {
        assertThat(once(
                        protocol,
                        "begin;\nselect 1;\nselect 2;\ncommit;",
                        row("u", "7", "expect", "3"),
                        Answer.DEFAULT))
                .isEqualTo(new Outcome(Outcome.Kind.WRONG, "wrong answer for u=7: expected 3, got 2 (test.sql:3)"));
        assertThat(once(
                                protocol,
                                "begin;\n\\set expect_rows 2\nselect 1;\nselect 2;\ncommit;",
                                Feed.NONE,
                                Answer.DEFAULT)
                        .message())
                .isEqualTo("wrong answer: expected 2 rows, got 1 (test.sql:3)");
        assertThat(once(protocol, "select generate_series(1, 99);", row("expect", "1,2,4"), Answer.DEFAULT)
                        .message())
                .contains("expected 3 values, got 99; at position 3 expected 4, got 3");
    }

    @ParameterizedTest
    @EnumSource
    void aWorkloadMayChooseTheStatementTheColumnAndNoOrder(Protocol protocol) throws SQLException {
        String script = "begin;\nselect * from (values (1, 'b'), (2, 'a')) as v (id, name);\nselect 0;\ncommit;";

        assertThat(once(protocol, script, row("expect", "a,b"), new Answer(Optional.of(2), Optional.of("name"), false))
                        .isRight())
                .isTrue();
        assertThat(once(protocol, script, row("expect", "a,b"), new Answer(Optional.of(2), Optional.of("name"), true))
                        .isRight())
                .isFalse();
        assertThat(once(protocol, script, row("expect", "a,a"), new Answer(Optional.of(2), Optional.of("name"), false))
                        .isRight())
                .isFalse();
    }

    @ParameterizedTest
    @EnumSource
    void anExpectedRefusalIsRightAndSuccessIsWrong(Protocol protocol) throws SQLException {
        String script = "begin;\nselect 1 / cast(:n as int);\ncommit;";

        assertRight(protocol, script, row("n", "0", "expect_error", "22012"));
        assertRight(
                protocol,
                "begin;\n\\set expect_error 22012\nselect 1 / 0;\nselect 2;\nrollback;\nselect 3;",
                row("expect", "3"));
        assertThat(once(protocol, script, row("n", "1", "expect_error", "22012"), Answer.DEFAULT)
                        .message())
                .contains("expected error 22012, got success");
        assertThat(once(protocol, script, row("n", "0", "expect_error", "42501"), Answer.DEFAULT))
                .isEqualTo(new Outcome(Outcome.Kind.ERROR, "test.sql:2: division by zero (SQLSTATE 22012)"));
    }

    @Test
    void anAnswerThatIsNeverGivenAndAnOpenTransactionAreErrors() throws SQLException {
        assertThat(once(Protocol.SIMPLE, "\\if false\nselect 1;\n\\endif", row("expect", "1"), Answer.DEFAULT)
                        .message())
                .contains("never ran");
        assertThat(once(Protocol.SIMPLE, "begin;\nselect 1;", Feed.NONE, Answer.DEFAULT)
                        .message())
                .contains("ends inside a transaction");
    }

    @Test
    void anExplicitPipelineIsOneImplicitTransactionAndThePipelineProtocolJoinsNone() throws SQLException {
        String body =
                "select set_config('app.x', 'set', true);\nselect current_setting('app.x', true) = 'set' and :size > 0;\n";

        assertRight(Protocol.PREPARED, "\\startpipeline\n" + body + "\\endpipeline", row("expect", "t"));
        assertRight(Protocol.PIPELINE, body, row("expect", "f"));
    }

    @Test
    void aRetryRepeatsTheSameDraws() throws SQLException {
        String script = """
                \\set n random(1, 1000000000)
                select nextval('tries') as try, case when currval('tries') = 1 then setval('first', :n) end \\gset
                \\if :try < 3
                  do $$ begin raise serialization_failure; end $$;
                \\endif
                select last_value = :n from first;
                """;
        Job job = Fixture.job(Protocol.SIMPLE, script, row("expect", "t"), Answer.DEFAULT);
        for (int tries : new int[] {2, 3}) {
            try (Client client = fixture.client(Protocol.SIMPLE, tries, Duration.ofSeconds(60))) {
                client.session().execute("create temp sequence tries; create temp sequence first");

                assertThat(client.transact(job, job.feed().rows().get(0)).kind())
                        .isEqualTo(tries == 3 ? Outcome.Kind.RIGHT : Outcome.Kind.ERROR);
                assertThat(client.retries()).isEqualTo(tries - 1);
            }
        }
    }

    @Test
    void aVerifyScriptJudgesTheTransaction() throws SQLException {
        Job job = new Job(
                "test",
                Script.parse("a.sql", "\\set n 4\nselect 1;"),
                Script.parse("b.sql", "\\set expect :n\nselect 5;"),
                Answer.DEFAULT,
                Feed.NONE,
                Set.of(),
                Protocol.SIMPLE);
        try (Client client = fixture.client(Protocol.SIMPLE)) {
            assertThat(client.transact(job, List.of()).message())
                    .isEqualTo("wrong answer for n=4: expected 4, got 5 (b.sql:2)");
        }
    }

    @Test
    void aStatementThatNeverReturnsIsATimeout() throws SQLException {
        Job job = Fixture.job(Protocol.SIMPLE, "select pg_sleep(600);", Feed.NONE, Answer.DEFAULT);
        try (Client client = fixture.client(Protocol.SIMPLE, 1, Duration.ofMillis(100))) {
            assertThat(client.transact(job, List.of()))
                    .isEqualTo(new Outcome(Outcome.Kind.TIMEOUT, "test.sql:1: no answer within the timeout of 0.1 s"));
        }
    }

    @Test
    void scriptsThatCannotWorkAreRefusedWithTheWayOut() {
        assertRefused(
                Protocol.SIMPLE,
                "select 1;\nselect :tenant;",
                "test.sql:2: unknown variable :tenant. The feeder has: user_id.");
        assertRefused(Protocol.SIMPLE, "\\set a :b\nselect 1;", "test.sql:1: unknown variable :b.");
        assertRefused(
                Protocol.SIMPLE, "select ':user_id';", "the feeder's :user_id stands inside quotes. Write it bare");
        assertRefused(Protocol.PREPARED, "select ':size';", "only protocol simple");
        assertRefused(Protocol.PREPARED, "select 1 \\; select 2;", "needs protocol simple");
        assertRefused(Protocol.SIMPLE, "\\startpipeline\nselect 1;\n\\endpipeline", "needs protocol extended");
    }

    @Test
    void aFeedersValueCannotReachQuotesThroughASet() throws SQLException {
        assertThat(once(
                                Protocol.SIMPLE,
                                "\\set copy :name\nselect ':copy';",
                                row("name", "' || 1 || '"),
                                Answer.DEFAULT)
                        .kind())
                .isEqualTo(Outcome.Kind.ERROR);
    }

    private static void assertRefused(Protocol protocol, String script, String message) {
        assertThatThrownBy(() -> Fixture.job(protocol, script, row("user_id", "1"), Answer.DEFAULT))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining(message);
    }

    private static void assertRight(Protocol protocol, String script, Feed feed) throws SQLException {
        Job job = Fixture.job(protocol, script, feed, Answer.DEFAULT);
        try (Client client = fixture.client(protocol)) {
            for (int i = 0; i < REPEATS; i++) {
                assertThat(client.transact(job, feed.rows().get(0))).as(script).isEqualTo(Outcome.RIGHT);
            }
        }
    }

    private static Outcome once(Protocol protocol, String script, Feed feed, Answer answer) throws SQLException {
        try (Client client = fixture.client(protocol)) {
            Outcome outcome = client.transact(
                    Fixture.job(protocol, script, feed, answer), feed.rows().get(0));
            assertThat(client.session().inTransaction()).isFalse();
            return outcome;
        }
    }
}
