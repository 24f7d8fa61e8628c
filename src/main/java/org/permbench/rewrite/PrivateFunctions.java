package org.permbench.rewrite;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.permbench.policy.UserFunction;
import org.permbench.script.SqlPhrase;
import org.permbench.script.SqlText;

/**
 * Defines the functions that hold a part of a user's function, with its rights. They go into a schema that nobody may use.
 * A policy can call them all the same, as it refers to a function by its id, but no query can.
 */
public final class PrivateFunctions {
    private static final String SCHEMA = "rls_private";
    private static final int LONGEST_STEM = 48;

    private final String schema;
    private final String creator;

    /** By definition, so that policies share what they have in common. */
    private final Map<String, String> names = new HashMap<>();

    private final Map<String, List<String>> statements = new LinkedHashMap<>();

    /**
     * @param schemas those that the database has
     * @param creator the role that applies the advice, quoted where SQL needs that
     */
    public PrivateFunctions(Collection<String> schemas, String creator) {
        this.schema = free(SCHEMA, schemas);
        this.creator = creator;
    }

    /**
     * The name of a function that returns the value.
     *
     * @param types those of the parameters that the value uses
     */
    String define(UserFunction original, List<String> types, String result, String value) {
        String parameters = "(" + String.join(", ", types) + ")";
        String definition = parameters + " returns " + result + "\nlanguage sql stable"
                + (original.definer() ? " security definer" : "")
                + (original.parallelSafe() ? " parallel safe" : "")
                + original.settings().stream().map(PrivateFunctions::setting).collect(Collectors.joining())
                + "\nreturn " + value;
        String stem = original.bareName()
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "_")
                .replaceFirst("^(?=\\d)", "_");
        String name = names.computeIfAbsent(
                original.signature() + definition,
                key -> free(
                        schema + "." + stem.substring(0, Math.min(stem.length(), LONGEST_STEM))
                                + (result.endsWith("[]") ? "_set" : "_once"),
                        names.values()));
        String function = "function " + name + parameters;
        List<String> all = new ArrayList<>(List.of("create or replace function " + name + definition));
        if (!original.owner().equals(creator)) {
            all.add("alter " + function + " owner to " + original.owner());
        }
        if (original.callers().contains("public")) {
            all.add("grant execute on " + function + " to public");
        } else {
            all.add("revoke all on " + function + " from public");
            original.callers().stream()
                    .filter(caller -> !caller.equals(original.owner()))
                    .forEach(caller -> all.add("grant execute on " + function + " to " + caller));
        }
        statements.put(name, all);
        return name;
    }

    /** What must come before some SQL, so that the functions that it calls exist. */
    List<String> requiredBy(String sql) {
        List<String> required = definitions(sql).distinct().toList();
        return required.isEmpty()
                ? required
                : Stream.concat(Stream.of("create schema if not exists " + schema), required.stream())
                        .toList();
    }

    private Stream<String> definitions(String sql) {
        return SqlPhrase.of(sql).calls().stream()
                .flatMap(
                        call -> Stream.ofNullable(statements.get(call.function().text())))
                .flatMap(own -> Stream.concat(
                        definitions(own.get(0).substring(own.get(0).indexOf("\nreturn "))), own.stream()));
    }

    private static String setting(String setting) {
        String[] parts = setting.split("=", 2);
        return " set " + parts[0] + " = "
                + (parts[0].equals("search_path")
                        ? SqlPhrase.of(parts[1]).split(",").stream()
                                .map(schema -> SqlText.literal(
                                        schema.size() == 1 ? schema.get(0).bareName() : schema.text()))
                                .collect(Collectors.joining(", "))
                        : SqlText.literal(parts[1]));
    }

    private static String free(String wanted, Collection<String> taken) {
        String name = wanted;
        for (int number = 2; taken.contains(name); number++) {
            name = wanted + "_" + number;
        }
        return name;
    }
}
