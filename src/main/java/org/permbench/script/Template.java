package org.permbench.script;

import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.permbench.input.SetupException;

/** Text from a simulation in which {@code #{name}} stands for a feeder's column or a session attribute. */
public final class Template {
    private static final Pattern REFERENCE = Pattern.compile("#\\{([^{}]*)}");
    private static final Pattern WHOLE_LITERAL = Pattern.compile("'(#\\{[^{}]*})'");

    /** The text before each name, and then the text after the last. */
    private final List<String> texts;

    private final List<String> names;
    private final String text;

    /** {@code source} names the text in messages. */
    public Template(String source, String text) {
        this.text = text;
        texts = List.of(REFERENCE.split(text, -1));
        names = REFERENCE
                .matcher(text)
                .results()
                .map(match -> name(source, match.group(1)))
                .toList();
    }

    /** The script in which each {@code #{name}} of this SQL is the variable {@code :name}, and so stays data. */
    public static String toScript(String source, String sql) {
        StringBuilder script = new StringBuilder();
        SqlLexer lexer = new SqlLexer(sql);
        int code = 0;
        while (lexer.advance()) {
            if (lexer.context() != SqlTemplate.Context.CODE) {
                script.append(variables(source, sql.substring(code, lexer.start())));
                code = lexer.end();
                Matcher literal = WHOLE_LITERAL.matcher(lexer.token());
                if (literal.matches()) {
                    script.append("(")
                            .append(variables(source, literal.group(1)))
                            .append(")");
                } else if (lexer.context() == SqlTemplate.Context.QUOTED
                        && REFERENCE.matcher(lexer.token()).find()) {
                    throw new SetupException(source + ": a value cannot be bound inside " + lexer.token()
                            + ". Write it outside the quotes, as in 'text' || #{name}.");
                } else {
                    script.append(lexer.token());
                }
            }
        }
        return script.append(variables(source, sql.substring(code))).toString();
    }

    public String text() {
        return text;
    }

    public List<String> names() {
        return names;
    }

    /** A template that is one name gives that variable's value as it is, a null too. */
    public Value evaluate(Variables variables) {
        if (names.size() == 1 && texts.get(0).isEmpty() && texts.get(1).isEmpty()) {
            return value(variables, 0);
        }
        StringBuilder filled = new StringBuilder(texts.get(0));
        for (int i = 0; i < names.size(); i++) {
            filled.append(value(variables, i).text()).append(texts.get(i + 1));
        }
        return new Value.Data(filled.toString());
    }

    private Value value(Variables variables, int index) {
        return Objects.requireNonNullElse(variables.get(names.get(index)), Value.Null.INSTANCE);
    }

    /** Spaces keep a variable apart from a colon before it and from a name after it. */
    private static String variables(String source, String code) {
        return REFERENCE
                .matcher(code)
                .replaceAll(match -> (code.startsWith(":", match.start() - 1) ? " :" : ":")
                        + name(source, match.group(1))
                        + (match.end() < code.length() && Character.isJavaIdentifierPart(code.charAt(match.end()))
                                ? " "
                                : ""));
    }

    private static String name(String source, String name) {
        if (!name.matches("[\\p{L}_][\\p{L}\\d_]*")) {
            throw new SetupException(
                    source + ": #{" + name + "} is not a plain name. Use letters, digits and underscores,"
                            + " and work out anything else in a feeder or in the session.");
        }
        return name;
    }
}
