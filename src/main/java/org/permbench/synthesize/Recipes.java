package org.permbench.synthesize;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.permbench.catalog.Catalog;
import org.permbench.catalog.CatalogTable;
import org.permbench.catalog.CodeFacts;
import org.permbench.catalog.ForeignKey;
import org.permbench.catalog.TableCommand;
import org.permbench.catalog.Term;

/** Makes the first recipe of every table that the seed fills. */
final class Recipes {
    private static final Pattern HISTORY = Pattern.compile(
            "(?i)_*(\\w*_)?(schema_)?(migrations?|schema_history|db_version|databasechangelog(lock)?|ar_internal_metadata|alembic_version)");

    final KeyGraph graph;
    final CodeFacts policies;
    final InputFinder identity;

    private final SeedRequest request;
    private final LevelPlan levels;
    private final Map<String, Long> rowsAtStart = new HashMap<>();
    private final Map<String, TableRecipe> recipes = new LinkedHashMap<>();
    private final Map<String, CodeFacts> triggers = new HashMap<>();

    /** The highest key of each sequence's columns before the seed. */
    final Map<String, Long> sequences = new TreeMap<>();

    Recipes(Trials trials, SeedRequest request) {
        this.request = request;
        Catalog catalog = request.catalog();
        policies = CodeFacts.ofPolicies(catalog, catalog.tables()).withDefaults(catalog);
        graph = new KeyGraph(catalog, policies);
        identity = new InputFinder(graph, policies, request);
        graph.linkComparedColumns();
        catalog.tables()
                .forEach(table -> rowsAtStart.put(
                        table.name(),
                        trials.count("select count(*) from (select from " + table.name() + " limit "
                                + ListTables.LONGEST_LIST + ") some_rows")));
        levels = new LevelPlan(
                graph,
                policies,
                identity.inputs,
                rowsAtStart.keySet().stream()
                        .filter(table -> rowsAtStart(table) > 0)
                        .collect(Collectors.toSet()));
        identity.inputs.forEach(input -> input.origin().ifPresent(origin -> include(origin.table())));
        graph.tables().stream()
                .filter(table ->
                        table.secured() || !HISTORY.matcher(table.bareName()).matches())
                .filter(table ->
                        !request.isPlatforms(table) || policies.tablesRead().contains(table.name()))
                .forEach(table -> include(table.name()));
        recipes.values().forEach(this::addLinks);
        recipes.values().forEach(new ColumnChoices(trials, this, request)::addTo);
        recipes.values().forEach(new ListTables(this)::enumerate);
    }

    List<TableRecipe> all() {
        return List.copyOf(recipes.values());
    }

    TableRecipe of(String table) {
        return Objects.requireNonNull(recipes.get(table), table);
    }

    /** What a table's insert triggers and checks read and write. */
    CodeFacts triggers(CatalogTable table) {
        return triggers.computeIfAbsent(
                table.name(),
                name -> CodeFacts.of(
                        request.catalog(),
                        table,
                        Stream.concat(table.insertTriggers().stream(), table.checks().stream())
                                .toList()));
    }

    /** Whether only triggers are meant to write it, as they do a closure table. */
    boolean isDerived(TableRecipe recipe) {
        return graph.children(recipe.name()).isEmpty()
                && recipe.table.condition(TableCommand.INSERT).isEmpty()
                && graph.parents(recipe.name()).stream().noneMatch(levels::isPeople)
                && policies.tablesRead().contains(recipe.name())
                && !recipe.table.secured()
                && recipes.values().stream()
                        .anyMatch(other -> triggers(other.table).tablesWritten().contains(recipe.name()));
    }

    boolean isList(TableRecipe recipe) {
        return levels.isList(recipe.name());
    }

    /** The type that policies cast a column of text to, or a column or an input with its values. Otherwise the column's own. */
    String typeInPolicies(Term.Stored column) {
        return Stream.<Term>concat(
                        policies.columns().stream()
                                .filter(other -> other.path().isEmpty()
                                        && graph.origin(other).equals(column)),
                        policies.inputs().stream()
                                .filter(input -> policies.comparedWith(input, Term.Stored.class).stream()
                                        .anyMatch(other -> graph.origin(other).equals(column))))
                .map(policies::castOf)
                .filter(type -> graph.column(column).isText() && type.matches("uuid|(small|big)?int.*"))
                .findFirst()
                .orElse(graph.column(column).base());
    }

    boolean isPeople(TableRecipe recipe) {
        return levels.isPeople(recipe.name());
    }

    long rowsAtStart(String table) {
        return rowsAtStart.getOrDefault(table, 0L);
    }

    private void include(String table) {
        if (!recipes.containsKey(table)) {
            TableRecipe recipe = new TableRecipe(graph.table(table), graph, levels.level(table));
            if (NameHint.PRIVILEGED.fits(recipe.table.bareName())
                    && policies.tablesRead().contains(table)
                    && graph.children(table).isEmpty()
                    && graph.parents(table).size() == 1
                    && levels.isPeople(graph.parents(table).get(0))
                    && policies.columns().stream()
                            .noneMatch(column -> column.table().equals(table)
                                    && graph.column(column).name().matches("(?i).*(role|tenant|org).*"))) {
                recipe.holders = TableRecipe.Holders.FOUNDERS;
            }
            recipe.hadRows = rowsAtStart(table) > 0;
            recipe.kept = graph.isImagined(table) || (levels.isList(table) && rowsAtStart(table) > 0);
            recipe.place = levels.isList(table) ? RowPlace.ANY : recipe.place;
            recipes.put(table, recipe);
            graph.parents(table).forEach(this::include);
        }
    }

    /** Wider keys come first, as they must agree in all their columns. A key to the table itself takes what is left. */
    private void addLinks(TableRecipe recipe) {
        List<ForeignKey> keys = graph.keysOf(recipe.name()).stream()
                .sorted(Comparator.comparing((ForeignKey key) -> key.parent().equals(recipe.name()))
                        .thenComparing(key -> -key.columns().size()))
                .toList();
        boolean hasOwner = false;
        for (ForeignKey key : keys) {
            boolean optional = key.columns().stream()
                    .anyMatch(column -> !recipe.table.column(column).notNull());
            boolean person = levels.isPeople(key.parent()) && !levels.isPeople(recipe.name());
            boolean compared = key.columns().stream().anyMatch(column -> policies.reads(recipe.name(), column));
            boolean shares = levels.isShares(recipe.name())
                    && recipe.table.keys().stream()
                            .anyMatch(unique -> unique.columns().containsAll(key.columns()));
            List<ParentLink.Aim> aims = new ArrayList<>();
            if (key.parent().equals(recipe.name())) {
                aims.add(ParentLink.Aim.ABOVE);
            } else if (recipe.links.stream()
                    .anyMatch(link -> link.key.parent().equals(key.parent())
                            && recipe.table.keys().stream()
                                    .anyMatch(unique -> unique.columns().containsAll(key.columns())
                                            && unique.columns().containsAll(link.key.columns())))) {
                aims.add(ParentLink.Aim.COLLEAGUE);
            } else if (person && (shares || (hasOwner && compared)) && recipe.level.compareTo(Level.USER) > 0) {
                aims.add(ParentLink.Aim.SHARED);
            }
            hasOwner |= person && compared;
            aims.addAll(List.of(ParentLink.Aim.OWN, ParentLink.Aim.COLLEAGUE));
            if (optional || !key.declared()) {
                aims.add(ParentLink.Aim.NONE);
            }
            ParentLink link = new ParentLink(
                    key, of(key.parent()), optional, aims.stream().distinct().toList());
            link.sharedBeyond = shares ? levels.limit(recipe.name()).atMost(Level.FEW) : Level.USER;
            recipe.links.add(link);
        }
    }
}
