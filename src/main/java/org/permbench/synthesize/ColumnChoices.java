package org.permbench.synthesize;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.permbench.catalog.CatalogColumn;
import org.permbench.catalog.CatalogTable;
import org.permbench.catalog.CodeFacts;
import org.permbench.catalog.Term;
import org.permbench.catalog.UniqueKey;
import org.permbench.script.SqlText;

/** Gives a table's recipe the alternatives for each column's value, and for a row that is there already. */
record ColumnChoices(Trials trials, Recipes recipes, SeedRequest request) {
    /** What a new account has on Supabase. Its other columns keep their defaults. */
    private static final Map<String, String> SUPABASE_USER = Map.of(
            "aud",
            "'authenticated'",
            "role",
            "'authenticated'",
            "raw_app_meta_data",
            "'{\"provider\": \"email\", \"providers\": [\"email\"]}'");

    private static final Set<String> SUPABASE_FILLED =
            Set.of("email", "raw_user_meta_data", "email_confirmed_at", "created_at", "updated_at", "name");

    void addTo(TableRecipe recipe) {
        CatalogTable table = recipe.table;
        CodeFacts triggered = recipes.triggers(table);
        for (CatalogColumn column : table.columns()) {
            boolean passedOn = !Collections.disjoint(triggered.tablesWritten(), recipes.policies.tablesRead())
                    && NameHint.GRANT.fits(column.name());
            if (recipes.policies.reads(table.name(), column.name()) || passedOn) {
                recipe.tested.add(column.name());
            }
            if (triggered.reads(table.name(), column.name())) {
                recipe.readByTriggers.add(column.name());
            }
            if (!column.generated()) {
                recipe.values.put(
                        column.name(), new Alternatives<>(List.of(column.name()), candidates(recipe, column)));
            }
        }
        boolean source = recipes.identity.inputs.stream()
                .anyMatch(input -> input.origin()
                        .filter(origin -> origin.table().equals(table.name()))
                        .isPresent());
        recipe.asCaller.prefer(!triggered.inputs().isEmpty() && !(source && recipes.isPeople(recipe)));
        List<String> conflicts = new ArrayList<>(List.of(""));
        for (UniqueKey key : table.keys()) {
            // A row that a trigger has made gets the values that policies need.
            String updates = table.columns().stream()
                    .filter(column -> !column.generated()
                            && !column.alwaysIdentity()
                            && !recipe.isInKey(column.name())
                            && recipe.tested.contains(column.name())
                            && (recipe.policyValues.containsKey(column.name())
                                    || recipe.source(column.name(), true).isPresent()))
                    .map(column -> column.sql() + " = excluded." + column.sql())
                    .collect(Collectors.joining(", "));
            if (key.plain() && !key.deferrable() && !updates.isEmpty()) {
                conflicts.add(key.columns().stream()
                        .map(column -> table.column(column).sql())
                        .collect(Collectors.joining(", ", "on conflict (", ") do update set " + updates)));
            }
        }
        conflicts.add(TableRecipe.SKIP_CLASHES);
        recipe.onConflict = new Alternatives<>(List.of(), conflicts);
    }

    private List<String> candidates(TableRecipe recipe, CatalogColumn column) {
        ColumnDomain domain = new ColumnDomain(recipe.table, column);
        Term.Stored stored = new Term.Stored(recipe.name(), column.name());
        PolicyValues asked = new PolicyValues(recipes.graph, recipes.policies);
        List<String> candidates = new ArrayList<>();
        String type = column.isText() && !column.array() && domain.isInKey() ? recipes.typeInPolicies(stored) : "";
        if (type.equals("uuid")) {
            candidates.add("md5(" + SqlText.literal(recipe.table.bareName()) + " || {n})::uuid::text");
        } else if (type.contains("int")) {
            candidates.add("{n}::text");
        }
        if (request.supabase() && recipe.name().equals("auth.users") && SUPABASE_USER.containsKey(column.name())) {
            candidates.add(SUPABASE_USER.get(column.name()));
        } else if (recipe.tested.contains(column.name())
                && recipe.links.stream().noneMatch(link -> link.key.columns().contains(column.name()))
                && !recipes.isList(recipe)) {
            asked.of(domain).ifPresent(value -> {
                recipe.policyValues.put(column.name(), value);
                candidates.addAll(List.of(TableRecipe.VARIED, TableRecipe.STEADY));
            });
        }
        if (request.supabase()
                && SeedRequest.PLATFORM_SCHEMAS.contains(recipe.table.schema())
                && !column.notNull()
                && !SUPABASE_FILLED.contains(column.name())) {
            candidates.add(domain.fixedDefault().orElse(RowFormula.NULL));
        }
        long lastKey =
                column.isNumber() && !column.array() && domain.isInKey() && recipes.rowsAtStart(recipe.name()) > 0
                        ? trials.count("select coalesce(max(" + column.sql() + "), 0)::bigint from " + recipe.name())
                        : 0;
        if (!column.sequence().isEmpty()) {
            recipes.sequences.merge(column.sequence(), lastKey, Math::max);
        }
        CodeFacts triggered = recipes.triggers(recipe.table);
        candidates.addAll(new ValueCandidates(
                        domain,
                        triggered.comparedWith(stored, Term.Constant.class).stream()
                                .map(Term.Constant::text)
                                .toList(),
                        triggered.patterns(stored))
                .all(
                        lastKey,
                        triggered.columns().stream()
                                .filter(member -> member.whole().equals(stored)
                                        && !member.path().isEmpty())
                                .map(Term.Stored::path)
                                .toList()));
        return candidates.stream().distinct().toList();
    }
}
