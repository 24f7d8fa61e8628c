package org.permbench.synthesize;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.permbench.catalog.Term;
import org.permbench.input.SetupException;
import org.permbench.input.Suggestions;

/**
 * One {@code --identity}: an input that callers set, such as {@code app.tenant_id}, {@code claim:org_id} or {@code role}.
 *
 * @param value empty to work it out, or else a column with its table, or a constant in single quotes
 */
public record IdentityChoice(Term.Input input, String value) {
    private static final Pattern FORM =
            Pattern.compile("(?s)(role|claims?|jwt|claim:[^=]+|[\\w$]+(?:\\.[\\w$]+)+)(?:=(.+))?");

    public static IdentityChoice parse(String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches()) {
            throw new SetupException("--identity " + text
                    + ": write a setting such as app.tenant_id, a claim such as claim:org_id, claims"
                    + " or role. =TABLE.COLUMN or ='constant' may follow.");
        }
        String name = parts.group(1);
        Term.Input input = name.equals("role")
                ? Term.Input.ROLE
                : name.startsWith("claim:")
                        ? new Term.Input(
                                Term.Input.CLAIMS,
                                List.of(name.substring("claim:".length()).split("\\.", -1)))
                        : new Term.Input(
                                name.contains(".") ? name.toLowerCase(Locale.ROOT) : Term.Input.CLAIMS, List.of());
        return new IdentityChoice(input, Objects.requireNonNullElse(parts.group(2), ""));
    }

    /** A setting stands for all the claims in it. */
    boolean covers(Term.Input other) {
        return input.equals(other) || (input.path().isEmpty() && input.setting().equals(other.setting()));
    }

    Optional<String> constant() {
        return value.matches("(?s)'.*'") ? Optional.of(value.substring(1, value.length() - 1)) : Optional.empty();
    }

    Optional<Term.Stored> column(KeyGraph graph) {
        if (value.isEmpty() || constant().isPresent()) {
            return Optional.empty();
        }
        Map<String, Term.Stored> columns = new LinkedHashMap<>();
        graph.tables()
                .forEach(table -> table.columns()
                        .forEach(column -> Stream.of(
                                        table.name(), table.bareName(), table.schema() + "." + table.bareName())
                                .forEach(name -> Stream.of(column.name(), column.sql())
                                        .forEach(written -> columns.putIfAbsent(
                                                name + "." + written, new Term.Stored(table.name(), column.name()))))));
        if (!columns.containsKey(value)) {
            throw new SetupException(
                    "--identity: there is no column " + value + "." + Suggestions.didYouMean(value, columns.keySet())
                            + " Write TABLE.COLUMN, or a constant in single quotes.");
        }
        return Optional.of(columns.get(value));
    }
}
