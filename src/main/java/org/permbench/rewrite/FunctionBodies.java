package org.permbench.rewrite;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.permbench.jdbc.Queries;
import org.permbench.policy.UserFunction;
import org.permbench.script.PhraseToken;
import org.permbench.script.SqlPhrase;
import org.permbench.script.SqlText;

/** Has the server parse what a function returns and print it again, which takes PostgreSQL 14 and an open transaction. */
record FunctionBodies(Queries queries) {
    /** With every name qualified, and its parameters as {@code $1}, {@code $2} and so on. */
    Optional<SqlPhrase> value(UserFunction function) {
        if (function.returnsSet()) {
            return Optional.empty();
        }
        return (function.language().equals("plpgsql")
                        ? PlpgsqlValue.of(function.source())
                        : sqlValue(function.source()))
                .flatMap(value -> attempt(() -> printed(function, value)))
                .map(printed ->
                        Truth.value(numbered(function, SqlPhrase.of(printed).from(1))));
    }

    /** The type of an expression over a function's parameters. {@code required} creates what it calls. */
    Optional<String> type(SqlPhrase expression, UserFunction function, List<String> required) {
        SqlPhrase typed = expression.replace(token -> place(token)
                .map(place -> "(null::" + function.parameters().get(place).type() + ")"));
        return attempt(() -> queries.run(String.join(";\n", required)
                        + "; set local search_path = ''; select format_type(pg_typeof((select " + typed.text()
                        + " where false)), -1)")
                .get(0));
    }

    /** A parameter's place, from 0. */
    static Optional<Integer> place(PhraseToken token) {
        return token.kind() == PhraseToken.Kind.PARAMETER
                ? Optional.of(Integer.parseInt(token.text().substring(1)) - 1)
                : Optional.empty();
    }

    private static Optional<String> sqlValue(SqlPhrase source) {
        if (source.get(0).is("return")) {
            return Optional.of(source.from(1).text());
        }
        List<SqlPhrase> statements = (source.get(0).is("begin") ? source.slice(2, source.size() - 1) : source)
                .split(";").stream().filter(statement -> !statement.isEmpty()).toList();
        return statements.size() == 1 ? Optional.of("(" + statements.get(0).text() + ")") : Optional.empty();
    }

    private String printed(UserFunction function, String value) throws SQLException {
        for (String setting : function.settings()) {
            if (setting.startsWith("search_path=")) {
                queries.run("select set_config('search_path', "
                        + SqlText.literal(setting.substring(setting.indexOf('=') + 1)) + ", true)");
            }
        }
        String name = "pg_temp." + SqlText.identifier(function.bareName());
        queries.run("create function " + name
                + function.parameters().stream()
                        .map(parameter -> (parameter.name().isEmpty() ? "" : SqlText.identifier(parameter.name()) + " ")
                                + parameter.type())
                        .collect(Collectors.joining(", ", "(", ")"))
                + " returns " + function.result() + " language sql return " + value);
        return queries.run(
                        "set local search_path = ''; select pg_get_function_sqlbody(oid) from pg_proc where pronamespace = pg_my_temp_schema()")
                .get(0);
    }

    /** The server qualifies a parameter by its function wherever a table is in reach. */
    private static SqlPhrase numbered(UserFunction function, SqlPhrase value) {
        List<String> names =
                function.parameters().stream().map(UserFunction.Parameter::name).toList();
        return value.replace(token -> Optional.of(names.indexOf(token.bareName()))
                .filter(place -> place >= 0 && !token.name().isEmpty())
                .filter(place -> token.name().size() == 1 || token.name().get(0).equals(function.bareName()))
                .map(place -> "$" + (place + 1)));
    }

    private Optional<String> attempt(Queries.Trial<String> work) {
        try {
            return Optional.of(queries.undoing(work));
        } catch (SQLException notUnderstood) {
            return Optional.empty();
        }
    }
}
