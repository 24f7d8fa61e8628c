package org.permbench.policy;

import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.permbench.catalog.CatalogObjects;
import org.permbench.script.SqlPhrase;

/**
 * A function that is not built in.
 *
 * @param name with its schema, and quoted where SQL needs that
 * @param volatility {@code immutable}, {@code stable} or {@code volatile}
 * @param body the source; for a body in standard SQL, as the server prints it
 * @param settings each as {@code name=value}
 * @param callers the roles that may execute it, quoted, or {@code public}
 */
public record UserFunction(
        String name,
        String schema,
        String bareName,
        List<Parameter> parameters,
        String result,
        boolean returnsSet,
        String language,
        String volatility,
        boolean definer,
        boolean strict,
        boolean parallelSafe,
        String body,
        boolean standardBody,
        List<String> settings,
        String owner,
        List<String> callers)
        implements CatalogObjects.InSchema {

    /** An input. The name and the default are empty if it has none. */
    public record Parameter(String name, String type, String fallback) {}

    /** As {@code alter function} takes it. */
    public String signature() {
        return parameters.stream().map(Parameter::type).collect(Collectors.joining(", ", name + "(", ")"));
    }

    public boolean isVolatile() {
        return volatility.equals("volatile");
    }

    /** Whether it is written in a language that has statements. */
    public boolean holdsStatements() {
        return !language.equals("c") && !language.equals("internal");
    }

    /** Empty for a language other than SQL and PL/pgSQL. */
    public SqlPhrase source() {
        return language.equals("sql") || language.equals("plpgsql") ? SqlPhrase.of(body) : SqlPhrase.EMPTY;
    }

    boolean takes(int arguments) {
        return arguments <= parameters.size()
                && parameters.stream()
                        .skip(arguments)
                        .noneMatch(parameter -> parameter.fallback().isEmpty());
    }

    /** Such as {@code auth.uid(), public.is_member()}. */
    public static String listed(Collection<UserFunction> functions) {
        return functions.stream()
                .map(function -> function.name + "()")
                .distinct()
                .collect(Collectors.joining(", "));
    }
}
