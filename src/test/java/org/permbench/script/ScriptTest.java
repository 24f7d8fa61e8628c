package org.permbench.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.permbench.script.SqlTemplate.Context.CODE;
import static org.permbench.script.SqlTemplate.Context.COMMENT;
import static org.permbench.script.SqlTemplate.Context.QUOTED;

import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.permbench.input.SetupException;
import org.permbench.script.Command.Capture;
import org.permbench.script.SqlTemplate.Variable;

class ScriptTest {
    @Test
    void commandsKnowTheirLinesWithEitherLineEnding() {
        String text = "-- intro\n\n\\set a 1 + \\\n 2\nselect\n 1; select 2\n\\sleep 1\n";
        assertThat(parse(text)).map(Command::line).containsExactly(3, 5, 6, 7);
        assertThat(parse(text.replace("\n", "\r\n"))).map(Command::line).containsExactly(3, 5, 6, 7);
    }

    @Test
    void variablesKnowWhereTheyStand() {
        SqlTemplate template = sql("select :a::int, ':b', \":c\", $$:d$$, /* :e */ E'\\':f', :g")
                .template();
        assertThat(template.parts())
                .filteredOn(Variable.class::isInstance)
                .containsExactly(
                        new Variable("a", CODE),
                        new Variable("b", QUOTED),
                        new Variable("c", QUOTED),
                        new Variable("d", QUOTED),
                        new Variable("e", COMMENT),
                        new Variable("f", QUOTED),
                        new Variable("g", CODE));
    }

    @Test
    void aRequestKeepsItsHintAndLosesItsTrailingComment() {
        assertThat(sql("/*+ SeqScan(t) */ select 1 -- why\n").template().text())
                .isEqualTo("/*+ SeqScan(t) */ select 1");
    }

    @Test
    void onlyJoinedStatementsThatAreNotEmptyCount() {
        assertThat(sql("select ';' \\; \\; select 2 \\; ;").template().statements())
                .isEqualTo(2);
        assertThat(sql("create rule r as on insert to t do (select 1; select 2);")
                        .template()
                        .statements())
                .isOne();
    }

    @Test
    void capturesBelongToTheStatementBeforeThem() {
        assertThat(sql("select 1 as a \\gset p_"))
                .extracting(Command.Sql::capture, Command.Sql::prefix)
                .containsExactly(Capture.GSET, "p_");
        assertThat(sql("select 1 as a;\n\\ASET"))
                .extracting(Command.Sql::capture, Command.Sql::prefix)
                .containsExactly(Capture.ASET, "");
    }

    @Test
    void aPipelineHoldsItsCommands() {
        List<Command> commands =
                parse("\\startpipeline\nselect 1;\n\\syncpipeline\nselect 2;\n\\endpipeline\nselect 3");
        assertThat(commands).map(Command::line).containsExactly(1, 6);
        assertThat(((Command.Pipeline) commands.get(0)).body()).hasSize(3).contains(new Command.Sync(3));
    }

    @ParameterizedTest
    @CsvSource({"2, 2, SECONDS", "1ms, 1, MILLISECONDS", "30 US, 30, MICROSECONDS", ":t ms, 2, MILLISECONDS"})
    void sleepHasAWholeAmountAndAUnit(String arguments, long amount, TimeUnit unit) {
        Variables variables = new Variables(new SplittableRandom(1));
        variables.set("t", new Value.Real(2.9));
        Command.Sleep sleep = (Command.Sleep) parse("\\sleep " + arguments).get(0);
        assertThat(sleep.amount().evaluate(variables)).isEqualTo(new Value.Int(amount));
        assertThat(sleep.unit()).isEqualTo(unit);
    }

    /** A ~ stands for a line break. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            select 1;~\\shell ls | 2: \\shell is not supported
            \\setshell x date | 1: \\setshell is not supported
            ~~\\if true~select 1; | 3: \\if has no \\endif
            \\startpipeline~select 1 \\gset~\\endpipeline | 2: \\gset is not allowed in a pipeline
            \\startpipeline~\\startpipeline | 2: \\startpipeline is already in a pipeline
            \\if true~\\startpipeline~\\endif | 3: expected \\endpipeline for the \\startpipeline on line 2
            \\syncpipeline | 1: \\syncpipeline has no \\startpipeline
            select 1;~select 'a;~select 2; | 2: the string that starts here is never closed
            select (1;~select 2; | 1: the statement that starts here has a (
            \\set 1a 2 | 1: "1a" is not a variable name
            \\set a \\~1 + \\~ * 2 | 3: expected a value
            \\set a scale | 1: "scale" is not a value. A variable is written :scale
            \\set a random(1) | 1: random() takes 2 arguments, not 1
            \\set a least(1,2,3,4,5,6,7,8,9,0,1,2,3,4,5,6,7) | 1: least() takes 1 to 16 arguments, not 17
            """)
    void aFaultIsNamedWithItsLine(String text, String message) {
        assertThatThrownBy(() -> parse(text.replace('~', '\n')))
                .isInstanceOf(SetupException.class)
                .hasMessageStartingWith("s.sql:" + message);
    }

    @Test
    void nestingHasALimit() {
        int limit = ScriptParser.MAX_NESTING;
        assertThat(parse("\\if true\n".repeat(limit) + "\\endif\n".repeat(limit)))
                .hasSize(1);
        assertThatThrownBy(() -> parse("\\if true\n".repeat(20_000))).hasMessageContaining("limit of " + limit);
        assertThatThrownBy(() -> parse("\\if true\n" + "\\elif true\n".repeat(20_000)))
                .hasMessageContaining("limit of " + limit);
    }

    private static Command.Sql sql(String text) {
        List<Command> commands = parse(text);
        assertThat(commands).hasSize(1);
        return (Command.Sql) commands.get(0);
    }

    private static List<Command> parse(String text) {
        return Script.parse("s.sql", text).commands();
    }
}
