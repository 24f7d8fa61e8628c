package org.permbench.synthesize;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.permbench.catalog.CodeFacts;

/** Says which tables to fill next: parents first, and together those that cannot be without each other. */
record FillOrder(Recipes recipes) {
    /** Empty if each waiting table needs one that has failed. */
    List<TableRecipe> next(Collection<TableRecipe> waiting) {
        Comparator<List<TableRecipe>> likeliest = Comparator.comparingLong(group -> wishes(group, waiting));
        return waiting.stream()
                .filter(recipe -> needs(recipe).findAny().isEmpty())
                .map(List::of)
                .min(likeliest)
                .filter(single -> wishes(single, waiting) == 0)
                .or(() -> waiting.stream()
                        .map(recipe -> circle(recipe))
                        .filter(group -> !group.isEmpty() && waiting.containsAll(group))
                        .min(likeliest))
                .orElse(List.of());
    }

    /** The parents without rows that a table must have. */
    static Stream<TableRecipe> needs(TableRecipe recipe) {
        return recipe.links.stream()
                .filter(link ->
                        !link.optional && link.key.declared() && !link.parent.filled && !link.parent.equals(recipe))
                .map(link -> link.parent);
    }

    /** The table with all that it needs, if all of those need it too. */
    private static List<TableRecipe> circle(TableRecipe recipe) {
        Set<TableRecipe> all = allNeeds(recipe, new LinkedHashSet<>());
        boolean closed =
                all.stream().allMatch(other -> allNeeds(other, new HashSet<>()).contains(recipe));
        all.add(recipe);
        return closed ? List.copyOf(all) : List.of();
    }

    private static Set<TableRecipe> allNeeds(TableRecipe recipe, Set<TableRecipe> found) {
        needs(recipe).filter(found::add).toList().forEach(parent -> allNeeds(parent, found));
        return found;
    }

    /** How much speaks for waiting: optional parents, tables that its triggers read, and tables whose triggers write to it. */
    private long wishes(List<TableRecipe> group, Collection<TableRecipe> waiting) {
        long wishes = 0;
        for (TableRecipe recipe : group) {
            CodeFacts own = recipes.triggers(recipe.table);
            for (TableRecipe other : waiting) {
                if (!group.contains(other)) {
                    boolean parent = recipe.links.stream().anyMatch(link -> link.parent.equals(other));
                    boolean child = other.links.stream().anyMatch(link -> link.parent.equals(recipe));
                    boolean identity = recipes.identity.inputs.stream()
                            .anyMatch(input -> input.origin()
                                    .filter(origin -> origin.table().equals(other.name()))
                                    .isPresent());
                    wishes += (parent ? (child ? 20 : 100) : 0)
                            + (!child
                                            && recipes.triggers(other.table)
                                                    .tablesWritten()
                                                    .contains(recipe.name())
                                    ? 10
                                    : 0)
                            + (!child
                                            && own.tablesRead().contains(other.name())
                                            && !own.tablesWritten().contains(other.name())
                                    ? 1
                                    : 0)
                            + (identity && !child && recipe.asCaller.get() ? 30 : 0);
                }
            }
        }
        return wishes;
    }
}
