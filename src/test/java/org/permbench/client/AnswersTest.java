package org.permbench.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.permbench.answer.Outcome;
import org.permbench.script.Template;
import org.permbench.settings.Protocol;
import org.permbench.suite.Answer;

/** What each way of stating an answer accepts. */
class AnswersTest {
    private static final String NAMES = "select * from (values ('Smith,Ann'), ('Jones,Bob')) as names";
    private static final Answer ANY_ORDER = new Answer(Optional.empty(), Optional.empty(), false);

    private static Fixture fixture;

    @BeforeAll
    static void start() throws SQLException {
        fixture = new Fixture();
        try (Client client = fixture.client(Protocol.SIMPLE)) {
            client.session().execute("create table codes (code text); insert into codes values ('123'), ('abc')");
        }
    }

    @AfterAll
    static void stop() {
        fixture.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', nullValues = "NULL", textBlock = """
            select 1 where false                   | expect      | ``            | true
            select null                            | expect      | ``            | false
            select ''                              | expect      | ``            | false
            select 1 where false                   | expect      | NULL          | true
            select null                            | expect      | NULL          | true
            select ''                              | expect      | NULL          | false
            select pg_sleep(0)                     | expect      | ``            | true
            select null                            | expect_json | [null]        | true
            select ''                              | expect_json | [null]        | false
            select null                            | expect_json | [""]          | false
            select 1 where false                   | expect_json | [null]        | false
            select 1 where false                   | expect_json | NULL          | true
            select 'a,b'                           | expect_json | ["a,b"]       | true
            values ('a'), ('b')                    | expect_json | ["a,b"]       | false
            values (1.50::text), (true::text)      | expect_json | [1.50,"true"] | true
            select true                            | expect_json | [true]        | true
            select 1                               | expect_json | 1             | false
            update codes set code = code           | expect      | ``            | false
            update codes set code = '' where false | expect      | ``            | true
            update codes set code = '' where false | expect_rows | 0             | true
            reset role                             | expect_rows | 0             | false
            do 'begin end'                         | expect      | ``            | false
            select 1; reset role                   | expect      | ``            | false
            select 1; reset role                   | expect_rows | 0             | false
            select 1; reset role                   | expect      | 1             | true
            select 1; set role nobody_at_all       | expect_error| 22023         | true
            """)
    void noRowsANullAndAnEmptyStringAreThreeAnswers(String script, String column, String value, boolean right)
            throws SQLException {
        Outcome outcome = run(Protocol.SIMPLE, script, Answer.DEFAULT, column, value);

        assertThat(outcome.kind()).as(outcome.message()).isEqualTo(right ? Outcome.Kind.RIGHT : Outcome.Kind.WRONG);
    }

    @Test
    void rowsInAnyOrderStayWholeAlsoWhenTheyHoldCommas() throws SQLException {
        assertThat(run(Protocol.SIMPLE, NAMES, ANY_ORDER, "expect", "Jones,Bob,Smith,Ann")
                        .isRight())
                .isTrue();
        assertThat(run(Protocol.SIMPLE, NAMES, ANY_ORDER, "expect_json", "[\"Jones,Bob\", \"Smith,Ann\"]")
                        .isRight())
                .isTrue();
        assertThat(run(Protocol.SIMPLE, "values ('a,b'), ('a'), ('b,c')", ANY_ORDER, "expect", "a,b,c,a,b")
                        .isRight())
                .isTrue();
        assertThat(run(Protocol.SIMPLE, NAMES, ANY_ORDER, "expect", "Smith,Bob,Jones,Ann")
                        .message())
                .contains("got \"Jones,Bob\",\"Smith,Ann\"");
    }

    @ParameterizedTest
    @EnumSource(Protocol.class)
    void aFeedersDigitsMatchATextColumnAndStillAddUp(Protocol protocol) throws SQLException {
        String lookup = "begin;\nselect count(*) from codes where code = :code;\ncommit;";

        assertThat(run(protocol, lookup, Answer.DEFAULT, "code", "123", "expect", "1"))
                .isEqualTo(Outcome.RIGHT);
        assertThat(run(protocol, "select :n + 1", Answer.DEFAULT, "n", "123", "expect", "124"))
                .isEqualTo(Outcome.RIGHT);
    }

    @Test
    void anErrorInAPipelineIsReportedAtItsOwnLine() throws SQLException {
        Answer second = new Answer(Optional.of(2), Optional.empty(), true);

        assertThat(run(Protocol.PIPELINE, "begin;\nselect 1;\nselect 1 / :n;\ncommit;", second, "n", "0")
                        .message())
                .startsWith("test.sql:3: division by zero");
        assertThat(run(Protocol.PIPELINE, "begin;\nselect 1 / :n;\nselect 1;\ncommit;", Answer.DEFAULT, "n", "0")
                        .message())
                .startsWith("test.sql:2: ");
    }

    @Test
    void aColumnThatNothingUsesIsNamedWithWhatWasProbablyMeant() {
        String script = "\\set user_id random(1, 9)\nselect :user_id;";
        Function<Feed, List<String>> warnings = feed ->
                Fixture.job(Protocol.SIMPLE, script, feed, Answer.DEFAULT).unusedColumns();

        assertThat(warnings.apply(Fixture.row("user_id", "1", "expect", "1"))).isEmpty();
        assertThat(warnings.apply(Fixture.row("userid", "1")))
                .singleElement()
                .asString()
                .endsWith("Did you mean \"user_id\"?");
        assertThat(warnings.apply(Fixture.row("user_id", "1", "expected", "1")))
                .singleElement()
                .asString()
                .endsWith("Did you mean \"expect\"?");
        assertThat(warnings.apply(Fixture.row("customers", "user_id")))
                .singleElement()
                .asString()
                .contains("Start a title above the header with #");
    }

    @Test
    void aSimulationsValuesStayDataInItsSqlAndItsCheck() throws SQLException {
        String hostile = "'); drop table codes; --";
        String script = Template.toScript("inline", "select #{a}::text || '-' || '#{a}' -- #{ignored}");
        Answer checked = new Answer(
                Optional.empty(), Optional.empty(), true, Map.of("expect", new Template("inline", "#{a}-#{a}")));

        for (Protocol protocol : Protocol.values()) {
            assertThat(run(protocol, script, checked, "a", hostile, "expect", "replaced by the check"))
                    .isEqualTo(Outcome.RIGHT);
        }
        assertThat(run(Protocol.SIMPLE, "select 'other'", checked, "a", "x").message())
                .contains("expected x-x, got other");
        assertThatThrownBy(() -> Template.toScript("inline", "select 'user-#{a}'"))
                .hasMessageContaining("cannot be bound inside 'user-#{a}'");
    }

    private static Outcome run(Protocol protocol, String script, Answer answer, String... row) throws SQLException {
        Feed feed = Fixture.row(row);
        try (Client client = fixture.client(protocol)) {
            return client.transact(
                    Fixture.job(protocol, script, feed, answer), feed.rows().get(0));
        }
    }
}
