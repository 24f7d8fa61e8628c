package org.permbench.script;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;
import org.permbench.input.SetupException;

/** Any input gives a result, or an error on one of its lines. */
class AnyInputTest {
    @Property(seed = "1", tries = 3000)
    void aScriptParsesOrIsRefused(@ForAll("sql") String text) {
        resultOrLocatedError(
                text, () -> assertThat(Script.parse("in", text).commands()).isNotEmpty());
    }

    @Property(seed = "2", tries = 3000)
    void aFileSplitsIntoItsOwnTextOrIsRefused(@ForAll("sql") String text) {
        // These commands may change a statement's text, or cut a part out of it.
        String plain = text.replaceAll("\\\\+(?=set|if|copy|\\\\)", "");
        resultOrLocatedError(
                text,
                () -> assertThat(SqlFile.split("in", plain))
                        .allSatisfy(piece -> assertThat(plain).contains(piece.sql())));
        resultOrLocatedError(text, () -> SqlFile.split("in", text, Map.of("a", "'")));
    }

    @Property(seed = "3", tries = 3000)
    void anExpressionEvaluatesOrIsRefused(@ForAll("expressions") String text) {
        Variables variables = new Variables(new SplittableRandom(1));
        variables.set("a", new Value.Text("3"));
        resultOrLocatedError(text, () -> {
            try {
                assertThat(Expression.parse("in", 1, text).evaluate(variables).text())
                        .isNotEmpty();
            } catch (EvaluationException e) {
                assertThat(e).message().isNotBlank();
            }
        });
    }

    @Property(seed = "4")
    void lexingLosesNothing(@ForAll("sql") String text) {

        assertThat(SqlText.forJdbc(text).replace("?", "")).isEqualTo(text.replace("?", ""));
        assertThat(SqlText.changesRoles("do " + text)).isFalse();
    }

    @Property(seed = "6")
    void quotesAndCommentsEndWhereTheyDoForTheServer(@ForAll("sql") String content) {
        String plain = content.replaceAll("[:$*/\\r\\n]", "");
        List<SqlTemplate.Text> parts = List.of(
                new SqlTemplate.Text(SqlText.literal(plain), SqlTemplate.Context.QUOTED),
                new SqlTemplate.Text("/* /* " + plain + " */ */", SqlTemplate.Context.COMMENT),
                new SqlTemplate.Text(SqlText.identifier(plain), SqlTemplate.Context.QUOTED),
                new SqlTemplate.Text("--" + plain, SqlTemplate.Context.COMMENT),
                new SqlTemplate.Text("\n1 ", SqlTemplate.Context.CODE),
                new SqlTemplate.Text("$q$ $$" + plain + "$q$", SqlTemplate.Context.QUOTED));

        assertThat(SqlTemplate.of(parts.stream().map(SqlTemplate.Text::sql).collect(Collectors.joining()))
                        .parts())
                .containsExactlyElementsOf(parts);
    }

    @Property(seed = "5")
    void aQuotedValueCannotChangeTheStatement(@ForAll("sql") String value) {
        List<SqlFile.Piece> pieces = SqlFile.split("in", "select :'a' as :\"a\"", Map.of("a", value));
        assertThat(SqlFile.split("in", pieces.get(0).sql() + "; select 2"))
                .map(SqlFile.Piece::sql)
                .containsExactly(pieces.get(0).sql(), "select 2");
    }

    @Provide
    Arbitrary<String> sql() {
        return soup(
                "",
                "select 1",
                " ",
                "\n",
                "\n",
                "\r\n",
                ";",
                ";",
                "'",
                "\"",
                "E'",
                "$$",
                "$a$",
                "$",
                "(",
                ")",
                "--",
                "/*",
                "*/",
                "\\",
                "\\;",
                ":",
                ":a",
                ":'a'",
                "?",
                "\\set a 1\n",
                "\\set ",
                "\\if :a\n",
                "\\elif ",
                "\\else\n",
                "\\endif\n",
                "\\gset",
                "\\gexec",
                "\\sleep ",
                "\\echo ",
                "\\startpipeline\n",
                "\\endpipeline\n",
                "copy t from stdin",
                "\n\\.",
                "create ",
                "begin atomic ",
                "case ",
                "end ",
                "execute ",
                "\u2003");
    }

    @Provide
    Arbitrary<String> expressions() {
        return soup(
                " ",
                "1",
                "0",
                "2.5",
                "1e308",
                "9223372036854775807",
                "9223372036854775808",
                ":a",
                ":b",
                "null",
                "true",
                "+",
                "-",
                "*",
                "/",
                "%",
                "<<",
                "~",
                "<",
                "=",
                "and",
                "not",
                "is",
                "(",
                ")",
                ",",
                "case when",
                "then",
                "end",
                "abs(",
                "random(1,",
                "hash(",
                "\n");
    }

    private static Arbitrary<String> soup(String separator, String... fragments) {
        Arbitrary<String> fragment = Arbitraries.frequencyOf(
                Tuple.of(15, Arbitraries.of(fragments)),
                Tuple.of(1, Arbitraries.strings().ofMaxLength(2)));
        return fragment.list().ofMaxSize(10).map(parts -> String.join(separator, parts));
    }

    private static void resultOrLocatedError(String text, Runnable parse) {
        try {
            parse.run();
        } catch (SetupException e) {
            assertThat(e).hasMessageMatching("(?s)in:\\d+: .+");
            assertThat(Integer.parseInt(e.getMessage().split(":")[1])).isBetween(1, text.split("\n", -1).length);
        }
    }
}
