package org.permbench.generate;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.permbench.catalog.CatalogTable;
import org.permbench.catalog.Term;
import org.permbench.script.SqlText;
import org.permbench.synthesize.Callers;
import org.permbench.synthesize.SeedRequest;

/** Writes the statements with which a transaction takes on the role and an identity. */
record Requests(SeedRequest request, Callers callers) {
    private static final String ROLE = Term.Input.ROLE.setting();

    /** With a variable for each setting. */
    String opening(CatalogTable table, String method) {
        Map<String, String> settings = new LinkedHashMap<>();
        if (request.supabase()) {
            settings.put("search_path", "'\"public\", \"extensions\"'");
            settings.put(ROLE, SqlText.literal(request.role()));
        }
        callers.variables().forEach((setting, variable) -> settings.put(setting, ":" + variable + "::text"));
        if (request.supabase()) {
            settings.putIfAbsent("request.method", SqlText.literal(method));
            settings.putIfAbsent(
                    "request.path", SqlText.literal("/" + table.bareName().replaceAll("\\W", "_")));
            settings.putIfAbsent("request.headers", "'{\"accept\": \"*/*\", \"x-client-info\": \"supabase-js\"}'");
            settings.putIfAbsent("request.cookies", "'{}'");
        }
        return statements(settings);
    }

    /** Where policies ask only for the role, the stranger has another. */
    boolean rolesAreIdentities() {
        return callers.variables().isEmpty()
                && request.catalog().tables().stream()
                        .flatMap(table -> table.policies().stream())
                        .anyMatch(policy -> !policy.roles().isEmpty());
    }

    String stranger() {
        return statements(
                rolesAreIdentities() ? Map.of(ROLE, SqlText.literal(Callers.STRANGER_ROLE)) : callers.stranger());
    }

    private String statements(Map<String, String> settings) {
        String role = request.role().matches("(?!user$|default$|all$)[a-z_][a-z\\d_]*_[a-z\\d_]*|authenticated")
                ? request.role()
                : SqlText.identifier(request.role());
        return (settings.isEmpty()
                        ? ""
                        : settings.entrySet().stream()
                                .map(setting -> "set_config(" + SqlText.literal(setting.getKey()) + ", "
                                        + setting.getValue() + ", true)")
                                .collect(Collectors.joining(",\n       ", "select ", ";\n")))
                + (settings.containsKey(ROLE) ? "" : "set local role " + role + ";\n");
    }
}
