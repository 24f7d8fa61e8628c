package org.permbench.synthesize;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.permbench.catalog.CatalogColumn;
import org.permbench.client.Session;
import org.permbench.input.Resources;

/** A seed for a schema, which has been tried on a server. It leaves that server's database seeded at the smallest scale. */
public final class SyntheticSeed {
    /** What a file says where the user must write something. */
    public static final String MARK = SeedFiles.MARK;

    /** A table whose triggers take longer gets fewer rows. */
    private static final String TIME_FOR_TABLE = "set local statement_timeout = '4s'";

    private final Recipes recipes;
    private final Callers callers;
    private final Map<String, String> files;
    private final Set<String> withRandomKeys = new HashSet<>();

    /** Each connection is the owner's, a superuser's, under the simple protocol. */
    public SyntheticSeed(SeedRequest request, Supplier<Session> owner) {
        try (Session session = owner.get()) {
            Trials trials = new Trials(session.queries());
            trials.run("begin; set local jit = off");
            recipes = new Recipes(trials, request);
            callers = new Callers(recipes, request);
            Map<String, String> tiny = sizes(request, level -> level.tiny);
            prepare(trials, tiny);
            trials.run(TIME_FOR_TABLE + "; savepoint empty");
            new SeedPass(recipes, callers, tiny, work -> work.accept(trials), true).run();
            new AccessTuner(trials, recipes, callers, request).tune(tiny);
            Map<String, List<List<String>>> keys = keysAfterNewSeed(trials, tiny);
            keysAfterNewSeed(trials, tiny).forEach((table, again) -> {
                if (!again.equals(keys.get(table))) {
                    withRandomKeys.add(table);
                }
            });
            trials.run("rollback");
            prepare(trials, small(request));
        }
        SeedPass pass = new SeedPass(
                recipes,
                callers,
                small(request),
                work -> {
                    try (Session session = owner.get()) {
                        Trials trials = new Trials(session.queries());
                        trials.run("begin;" + TIME_FOR_TABLE);
                        work.accept(trials);
                        trials.run("commit");
                    }
                },
                false);
        pass.run();
        files = new SeedFiles(recipes, callers, pass.parts).all();
    }

    /** The suite's variables at the smallest scale. */
    public static Map<String, String> small(SeedRequest request) {
        return sizes(request, level -> level.small);
    }

    /** By name, in order. */
    public Map<String, String> files() {
        return files;
    }

    public Callers callers() {
        return callers;
    }

    /** Sentences on what could not be read from the catalog, and on tables that get fewer rows. */
    public List<String> guesses() {
        return Stream.concat(
                        recipes.identity.guesses.stream(),
                        recipes.all().stream().flatMap(recipe -> recipe.shrunk.stream()))
                .toList();
    }

    /** Each table of the schema that the seed is meant to fill. */
    public List<SeededTable> tables() {
        return recipes.all().stream()
                .filter(recipe -> !recipes.graph.isImagined(recipe.name()))
                .sorted(Comparator.comparing(TableRecipe::name))
                .map(recipe -> new SeededTable(recipe, !withRandomKeys.contains(recipe.name())))
                .toList();
    }

    private Map<String, List<List<String>>> keysAfterNewSeed(Trials trials, Map<String, String> sizes) {
        trials.run("rollback to empty");
        new SeedPass(recipes, callers, sizes, work -> work.accept(trials), true).run();
        Map<String, List<List<String>>> keys = new HashMap<>();
        for (TableRecipe recipe : recipes.all()) {
            String key = recipe.table.rowKey().stream().map(CatalogColumn::sql).collect(Collectors.joining(", "));
            // The rows of the migrations are the same in both seeds, and may not be on the next server.
            if (recipe.hadRows
                    && recipe.table.rowKey().stream().anyMatch(column -> !column.isNumber() && column.hasDefault())) {
                withRandomKeys.add(recipe.name());
            } else if (recipe.table.secured() && !key.isEmpty()) {
                keys.put(
                        recipe.name(),
                        trials.peek("select " + key + " from " + recipe.name() + " order by " + key)
                                .rows());
            }
        }
        return keys;
    }

    private static void prepare(Trials trials, Map<String, String> sizes) {
        trials.run(FillText.sized(
                Resources.text(SyntheticSeed.class, "numbers.sql") + Resources.text(SyntheticSeed.class, "fill.sql"),
                sizes));
    }

    private static Map<String, String> sizes(SeedRequest request, ToIntFunction<Level> size) {
        Map<String, String> sizes = new HashMap<>(Map.of("role", request.role()));
        Stream.of(Level.values()).forEach(level -> sizes.put(level.variable, Integer.toString(size.applyAsInt(level))));
        return sizes;
    }
}
