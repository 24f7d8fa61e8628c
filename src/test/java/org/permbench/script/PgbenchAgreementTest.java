package org.permbench.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.permbench.input.SetupException;
import org.permbench.testing.TestDatabase;

/** Runs the same scripts here and in the real pgbench, and compares what reaches the server. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PgbenchAgreementTest {
    private static final Map<String, String> DEFINED = Map.of(
            "int",
            "41",
            "real",
            "1.25",
            "yes",
            "y",
            "off",
            "OFF",
            "nothing",
            "Null",
            "padded",
            " 007",
            "word",
            "abc",
            "default_seed",
            "99");

    private TestDatabase database;

    @BeforeAll
    void createDatabase() throws Exception {
        database = new TestDatabase();
        database.execute("create table seen (n serial, value text)");
    }

    @BeforeEach
    void needPgbench() throws Exception {
        PgbenchProgram.assumeInstalled();
    }

    @AfterAll
    void dropDatabase() throws Exception {
        database.close();
    }

    @Test
    void chosenExpressionsGiveTheSameText() throws Exception {
        assertSameValues(Files.readAllLines(
                Path.of(getClass().getResource("expressions.txt").toURI())));
    }

    @Test
    void generatedExpressionsGiveTheSameText() throws Exception {
        SplittableRandom random = new SplittableRandom(1);
        List<String> expressions = new ArrayList<>();
        for (int i = 0; i < 1500; i++) {
            String expression = generated(random, 4);
            if (succeeds(expression)) {
                expressions.add(expression);
            }
        }
        assertThat(expressions).hasSizeGreaterThan(500);
        assertSameValues(expressions);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1 / 0",
                "1 % 0",
                "9223372036854775807 + 1",
                "-9223372036854775807 - 2",
                "4294967296 * 4294967296",
                "-9223372036854775808 / -1",
                "int(1e19)",
                "int(0.0 / 0)",
                "true + 1",
                "true = true",
                "not 0",
                "1 and true",
                "false or 1",
                ":missing",
                ":word",
                "random(2, 1)",
                "random(-9223372036854775808, 9223372036854775807)",
                "random_gaussian(1, 9, 1.9)",
                "random_exponential(1, 9, 0)",
                "random_zipfian(1, 9, 1)",
                "permute(1, 0)"
            })
    void bothFailAtRunTime(String expression) throws Exception {
        PgbenchProgram.Outcome outcome = PgbenchProgram.run(database.url(), "\\set x " + expression + "\n", DEFINED);
        assertThat(outcome.exitCode()).as(outcome.output()).isEqualTo(2);
        assertThat(succeeds(expression)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "-- nothing",
                "\\set x",
                "\\set x 1;",
                "\\set x 1 -- one",
                "\\set x 1 < 2 < 3",
                "\\set x 9223372036854775808",
                "\\set x 1e999",
                "\\set x :{?x}",
                "\\set x 'a'",
                "\\set x case 1 when 1 then 2 end",
                "\\set x nope(1)",
                "\\set x abs()",
                "\\if true",
                "\\endif",
                "\\if true\n\\else\n\\else\n\\endif",
                "\\if true\n\\else\n\\elif true\n\\endif",
                "\\if true\n\\endif x",
                "\\gset",
                "select 1 \\gset a b",
                "\\sleep",
                "\\sleep 1 h",
                "\\sleep 1.5",
                "\\echo hi"
            })
    void bothRefuseOnLoading(String script) throws Exception {
        PgbenchProgram.Outcome outcome = PgbenchProgram.run(database.url(), script + "\n", DEFINED);
        assertThat(outcome.exitCode()).as(outcome.output()).isEqualTo(1);
        assertThatThrownBy(() -> Script.parse("s.sql", script)).isInstanceOf(SetupException.class);
    }

    @Test
    void requestsAreCutAndSubstitutedAlike() throws Exception {
        String script = """
                -- a comment; with a semicolon
                \\SET été 1 + \\
                    2
                RECORD;RECORD where ';' <> $a$ ; $$ \\set $a$ /* ; /* :int */ ; */ and E'\\';' <> ':word';

                RECORD where :été::int = 3 and '12:30' <> ':unknown' -- :int;
                  and (array[1, 2])[1:1] is not null and ':int:int:::int' <> '';
                RECORD \\; RECORD returning 1 as "a;b";
                \\if :int < 0
                  RECORD where 1 = 1;
                \\elif :real
                  \\if :nothing
                    RECORD where 2 = 2;
                  \\else
                    RECORD where 3 = 3
                  \\endif
                \\else
                  RECORD where 4 = 4;
                \\endif
                \\sleep 1us
                RECORD where :real > 0""".replace("RECORD", "insert into seen (value) select current_query()");

        List<String> real = seenFromPgbench(script).stream()
                .map(sql -> sql.strip().replaceAll(";$", ""))
                .toList();
        database.execute("truncate seen");
        for (String request : requests(Script.parse("s.sql", script).commands(), defined())) {
            database.execute(request);
        }

        assertThat(real).hasSize(7);
        assertThat(seen())
                .map(sql -> sql.replace(" ;", ";"))
                .isEqualTo(real.stream().map(sql -> sql.replace(" ;", ";")).toList());
    }

    private void assertSameValues(List<String> expressions) throws Exception {
        StringBuilder script = new StringBuilder("begin;\n");
        List<String> ours = new ArrayList<>();
        for (String expression : expressions) {
            script.append("\\set x " + expression + "\ninsert into seen (value) values (':x');\n");
            ours.add(Expression.parse("test", 1, expression).evaluate(defined()).text());
        }
        List<String> real = seenFromPgbench(script + "commit;");
        for (int i = 0; i < expressions.size(); i++) {
            assertThat(ours.get(i)).as(expressions.get(i)).isEqualTo(real.get(i));
        }
    }

    private List<String> seenFromPgbench(String script) throws Exception {
        database.execute("truncate seen");
        PgbenchProgram.Outcome outcome = PgbenchProgram.run(database.url(), script, DEFINED);
        assertThat(outcome.exitCode()).as(outcome.output()).isZero();
        return seen();
    }

    private List<String> seen() throws Exception {
        return database.column("select value from seen order by n");
    }

    private static List<String> requests(List<Command> commands, Variables variables) {
        List<String> requests = new ArrayList<>();
        for (Command command : commands) {
            if (command instanceof Command.Assign assign) {
                variables.set(assign.name(), assign.value().evaluate(variables));
            } else if (command instanceof Command.If choice) {
                boolean taken = choice.condition().evaluate(variables).isTrue();
                requests.addAll(requests(taken ? choice.then() : choice.otherwise(), variables));
            } else if (command instanceof Command.Sql sql) {
                requests.add(String.join(
                        "",
                        sql.template().parts().stream()
                                .map(part -> pasted(part, variables))
                                .toList()));
            }
        }
        return requests;
    }

    private static String pasted(SqlTemplate.Part part, Variables variables) {
        if (part instanceof SqlTemplate.Variable variable) {
            Value value = variables.get(variable.name());
            return value == null ? ":" + variable.name() : value.text();
        }
        return ((SqlTemplate.Text) part).sql();
    }

    /** Mostly without parentheses, so that precedence decides. */
    private static String generated(SplittableRandom random, int depth) {
        if (depth == 0) {
            return pick(random, "0", "1", "2", "3", "7", "13", "2.5", "0.1", "1e7", ":int", ":real");
        }
        String a = generated(random, random.nextInt(depth));
        String b = generated(random, depth - 1);
        return switch (random.nextInt(8)) {
            case 0 -> pick(random, "- ", "~ ", "+ ") + b;
            case 1 -> pick(random, "", "int", "double", "abs") + "(" + b + ")";
            case 2 -> pick(random, "least", "greatest", "mod", "hash") + "(" + a + ", " + b + ")";
            case 3 ->
                "case when " + pick(random, "", "not ", "null or ", "true and ") + a
                        + pick(random, " < ", " = ", " >= ") + b
                        + pick(random, "", " is false", " notnull", " or 1 = 1")
                        + " then " + a + pick(random, " end", " else 5 end");
            default -> a + pick(random, " + ", " - ", " * ", " / ", " % ", " | ", " & ", " # ", " << ", " >> ") + b;
        };
    }

    private static String pick(SplittableRandom random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static boolean succeeds(String expression) {
        try {
            Expression.parse("test", 1, expression).evaluate(defined());
            return true;
        } catch (EvaluationException e) {
            return false;
        }
    }

    private static Variables defined() {
        Variables variables = new Variables(new SplittableRandom(1));
        DEFINED.forEach((name, value) -> variables.set(name, new Value.Text(value)));
        return variables;
    }
}
