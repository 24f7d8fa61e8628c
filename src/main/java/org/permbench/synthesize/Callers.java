package org.permbench.synthesize;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.permbench.catalog.Term;
import org.permbench.input.Resources;
import org.permbench.script.SqlText;

/** Writes what a user of the seed sets before a statement, and what a stranger does. */
public final class Callers {
    public static final String STRANGER_ROLE = "permbench_stranger";

    private static final Set<String> RESERVED =
            Set.of("role", "rows", "users", "tenants", "few", "many", "scale", "client_id", "n");

    private final Recipes recipes;
    private final SeedRequest request;
    private final Map<String, List<CallerInput>> bySetting;

    Callers(Recipes recipes, SeedRequest request) {
        this.recipes = recipes;
        this.request = request;
        this.bySetting = recipes.identity.inputs.stream()
                .collect(Collectors.groupingBy(
                        input -> input.input().setting(), LinkedHashMap::new, Collectors.toList()));
    }

    /** Each setting, or {@code role}, with the column of {@code permbench.identity} that holds its value. */
    public Map<String, String> variables() {
        Map<String, String> variables = new LinkedHashMap<>();
        for (String setting : bySetting.keySet()) {
            String name = new Term.Input(setting, List.of()).word().replaceAll("\\W", "_");
            while (RESERVED.contains(name)
                    || variables.containsValue(name)
                    || name.matches("(expect|key_|new_|\\d).*")) {
                name = "own_" + name;
            }
            variables.put(setting, name);
        }
        return variables;
    }

    public boolean switchesRoles() {
        return bySetting.containsKey(Term.Input.ROLE.setting());
    }

    /** A sentence for each input. */
    public List<String> describe() {
        return recipes.identity.inputs.stream()
                .map(input -> input.describe(recipes.graph))
                .toList();
    }

    /** The value of each setting for someone who has no rows and no rights, as SQL. */
    public Map<String, String> stranger() {
        Map<String, String> values = new LinkedHashMap<>();
        bySetting.forEach((setting, inputs) -> values.put(setting, value(inputs, true)));
        return values;
    }

    void drop(String setting) {
        recipes.identity.inputs.removeAll(Objects.requireNonNull(bySetting.remove(setting)));
    }

    /** The functions that give a user's identity, and that take it on. */
    String functions() {
        Map<String, String> variables = variables();
        String columns = variables.values().stream()
                .map(name -> SqlText.identifier(name) + " text")
                .collect(Collectors.joining(", "));
        String values = bySetting.values().stream()
                .map(inputs -> RowFormula.sql(value(inputs, false)))
                .collect(Collectors.joining(",\n           "));
        String settings = variables.entrySet().stream()
                .filter(entry -> !entry.getKey().equals(Term.Input.ROLE.setting()))
                .map(entry ->
                        " set_config(" + SqlText.literal(entry.getKey()) + ", case when r.n is null then '' else i."
                                + SqlText.identifier(entry.getValue()) + " end, true)")
                .collect(Collectors.joining(",\n          "));
        return Resources.text(Callers.class, "identity.sql")
                .formatted(
                        columns.isEmpty() ? "caller integer" : columns,
                        values.isEmpty() ? "r.user_no" : values,
                        settings);
    }

    /** Where each user is a role: creates them, with the rights of the role under test. */
    Optional<String> roles() {
        return Optional.ofNullable(variables().get(Term.Input.ROLE.setting()))
                .map(variable -> Resources.text(Callers.class, "roles.sql").formatted(variable, STRANGER_ROLE));
    }

    private String value(List<CallerInput> inputs, boolean stranger) {
        Map<List<String>, String> members = new LinkedHashMap<>();
        inputs.forEach(input -> members.put(input.input().path(), stranger ? strangers(input) : users(input)));
        if (request.supabase() && inputs.get(0).input().setting().equals(Term.Input.CLAIMS)) {
            if (!request.role().equals("authenticated")) {
                members.put(List.of("role"), SqlText.literal(request.role()));
            }
            return token(members, stranger);
        }
        String whole = members.remove(List.<String>of());
        return RowFormula.cast(whole != null && members.isEmpty() ? whole : JsonText.object(members), "text");
    }

    /** What triggers have put into an account's metadata wins over what policies suggest. */
    private static String token(Map<List<String>, String> members, boolean stranger) {
        String id = members.remove(List.of("sub"));
        members.remove(List.of("email"));
        List<String> arguments = new ArrayList<>();
        for (String kind : List.of("app", "user")) {
            Map<List<String>, String> inner = new LinkedHashMap<>();
            members.forEach((path, value) -> {
                if (path.size() > 1 && path.get(0).equals(kind + "_metadata")) {
                    inner.put(path.subList(1, path.size()), value);
                }
            });
            members.keySet().removeIf(path -> path.isEmpty() || path.get(0).equals(kind + "_metadata"));
            String own = stranger ? "'{}'" : "coalesce(u.raw_" + kind + "_meta_data, '{}')";
            arguments.add(inner.isEmpty() ? own : JsonText.object(inner) + (stranger ? "" : " || " + own));
        }
        String claims = "permbench.claims(" + (stranger ? id + ", null" : "id, u.email") + ", "
                + String.join(", ", arguments) + ")";
        String token = members.isEmpty() ? claims : "(" + claims + "::jsonb || " + JsonText.object(members) + ")::text";
        return stranger
                ? token
                : "(select " + token + "\n            from (select " + id
                        + " as id) me left join auth.users u using (id))";
    }

    private String users(CallerInput input) {
        return listed(
                input,
                input.origin()
                        .map(origin -> RowFormula.at(
                                recipes.of(origin.table()).level,
                                recipes.of(origin.table()).stored(origin.column())))
                        .orElseGet(() -> input.choice().orElseThrow().formula(false)));
    }

    private String strangers(CallerInput input) {
        if (input.input().equals(Term.Input.ROLE)) {
            return SqlText.literal(STRANGER_ROLE);
        }
        if (input.choice().isPresent()) {
            List<PolicyValue.Option> options = input.choice().get().options;
            return listed(
                    input,
                    options.size() == 1 || input.choice().get().isSwitch
                            ? input.choice().get().usual.sql()
                            : options.stream()
                                    .map(PolicyValue.Option::sql)
                                    .filter(sql -> sql.matches("'(false|0|aal1)'"))
                                    .findFirst()
                                    .orElse("'none'"));
        }
        String type = recipes.typeInPolicies(input.origin().orElseThrow());
        return listed(
                input,
                type.matches(".*int.*|numeric") ? "0" : type.equals("uuid") ? "md5('stranger')::uuid" : "'stranger'");
    }

    private static String listed(CallerInput input, String value) {
        return input.listForm()
                .map(form -> switch (form) {
                    case JSON_ARRAY -> "jsonb_build_array(" + RowFormula.cast(value, "text") + ")";
                    case SQL_ARRAY -> "array[" + value + "]::text";
                    case SEPARATED -> value;
                })
                .orElse(value);
    }
}
