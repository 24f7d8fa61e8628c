package org.permbench.synthesize;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.permbench.input.Resources;

/** Writes a seed as files that run in the order of their names. */
record SeedFiles(Recipes recipes, Callers callers, List<SeedPass.Part> parts) {
    static final String MARK = "YOUR SQL HERE";

    Map<String, String> all() {
        List<Map.Entry<String, String>> files = new ArrayList<>();
        files.add(Map.entry(
                "numbers", Resources.text(SeedFiles.class, "numbers.sql") + "\n" + SeedPass.sequences(recipes)));
        files.add(Map.entry("identity", callers.functions()));
        files.add(Map.entry("fill", Resources.text(SeedFiles.class, "fill.sql")));
        parts.forEach(part -> files.add(
                Map.entry(part.name(), (part.remark().isEmpty() ? "" : "-- " + part.remark() + "\n") + part.sql())));
        Set<TableRecipe> unfilled = new LinkedHashSet<>();
        recipes.all().forEach(recipe -> addUnfilled(recipe, unfilled, new HashSet<>()));
        unfilled.forEach(recipe -> files.add(Map.entry(recipe.table.bareName(), placeFor(recipe))));
        callers.roles().ifPresent(roles -> files.add(Map.entry("roles", roles)));
        files.add(Map.entry("refusals", Resources.text(SeedFiles.class, "refusals.sql")));
        Map<String, String> named = new LinkedHashMap<>();
        int digits = Math.max(2, Integer.toString(files.size() + 1).length());
        files.forEach(file -> named.put(
                String.format(
                        Locale.ROOT,
                        "%0" + digits + "d-%s.sql",
                        named.size() + 1,
                        file.getKey().replaceAll("[^\\w-]+", "_")),
                file.getValue()));
        return named;
    }

    /** Parents first. */
    private static void addUnfilled(TableRecipe recipe, Set<TableRecipe> unfilled, Set<TableRecipe> started) {
        if (!recipe.failure.isEmpty() && started.add(recipe)) {
            FillOrder.needs(recipe).forEach(parent -> addUnfilled(parent, unfilled, started));
            unfilled.add(recipe);
        }
    }

    private static String placeFor(TableRecipe recipe) {
        return (recipe.name()
                        + (recipe.filled ? " has only the rows of triggers and migrations: " : " was not filled: ")
                        + recipe.failure + ".\n" + MARK + ". This statement is a start:\n\n"
                        + FillText.insert(List.of(recipe)))
                .lines()
                .map(line -> ("-- " + line).stripTrailing() + "\n")
                .collect(Collectors.joining());
    }
}
