package org.permbench.catalog;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the names in one query stand for: its own tables, those of the queries around it, and its function's variables. */
final class NameScope {
    final String schema;
    final Map<String, Set<Term>> variables;

    private final @Nullable NameScope outer;
    private final List<Map.Entry<String, CatalogTable>> aliases = new ArrayList<>();

    /** Every table of the function so far. A column of a subquery, a view or a record is looked up among these. */
    private final List<CatalogTable> seen;

    NameScope(String schema) {
        this.schema = schema;
        this.variables = new HashMap<>();
        this.outer = null;
        this.seen = new ArrayList<>();
    }

    NameScope(NameScope outer) {
        this.schema = outer.schema;
        this.variables = outer.variables;
        this.outer = outer;
        this.seen = outer.seen;
    }

    void add(String alias, CatalogTable table) {
        aliases.add(Map.entry(alias, table));
        seen.add(0, table);
    }

    List<CatalogTable> tablesSeen() {
        return List.copyOf(seen);
    }

    void assign(String variable, Set<Term> value) {
        Set<Term> all = new LinkedHashSet<>(variables.getOrDefault(variable, Set.of()));
        all.addAll(value);
        variables.put(variable, all);
    }

    Set<Term> resolve(List<String> name) {
        String last = name.get(name.size() - 1);
        for (NameScope scope = this; scope != null; scope = scope.outer) {
            for (Map.Entry<String, CatalogTable> alias : scope.aliases) {
                if ((name.size() == 1 || alias.getKey().equals(name.get(name.size() - 2)))
                        && alias.getValue().find(last).isPresent()) {
                    return Set.of(new Term.Stored(alias.getValue().name(), last));
                }
            }
        }
        Set<Term> variable = variables.getOrDefault(last, variables.get(name.get(0)));
        if (variable != null && (name.size() == 1 || variables.containsKey(last) || last.equals("value"))) {
            return variable;
        }
        return seen.stream()
                .filter(table -> table.find(last).isPresent())
                .findFirst()
                .<Set<Term>>map(table -> Set.of(new Term.Stored(table.name(), last)))
                .orElse(Set.of());
    }
}
