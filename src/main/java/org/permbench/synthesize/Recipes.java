package org.permbench.synthesize;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.permbench.catalog.Catalog;
import org.permbench.catalog.CatalogColumn;
import org.permbench.catalog.CatalogTable;
import org.permbench.catalog.CodeFacts;
import org.permbench.catalog.ForeignKey;
import org.permbench.catalog.TableCommand;
import org.permbench.catalog.Term;
import org.permbench.catalog.UniqueKey;
import org.permbench.script.SqlText;

/** Makes the first recipe of every table that the seed fills. */
final class Recipes {
    private static final int LONGEST_LIST = 1000;
    private static final int MOST_ROWS_TO_CHOOSE_FROM = 16;
    private static final Pattern HISTORY = Pattern.compile(
            "(?i)_*(\\w*_)?(schema_)?(migrations?|schema_history|db_version|databasechangelog(lock)?|ar_internal_metadata|alembic_version)");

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
                        trials.count("select count(*) from (select from " + table.name() + " limit " + LONGEST_LIST
                                + ") some_rows")));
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
        recipes.values().forEach(recipe -> addValues(trials, recipe));
        recipes.values().forEach(this::enumerate);
    }

    List<TableRecipe> all() {
        return List.copyOf(recipes.values());
    }

    TableRecipe of(String table) {
        return Objects.requireNonNull(recipes.get(table), table);
    }

    Optional<TableRecipe> find(String table) {
        return Optional.ofNullable(recipes.get(table));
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

    /** Lets policies decide which row of a list a table refers to. The list must have its rows. */
    void offerChoices(Trials trials, TableRecipe recipe) {
        for (ParentLink link : recipe.links) {
            String column = link.key.columns().get(0);
            if (isList(link.parent)
                    && !isList(recipe)
                    && link.key.columns().size() == 1
                    && recipe.tested.contains(column)
                    && link.choice.isEmpty()) {
                String key = link.parent
                        .table
                        .column(link.key.parentColumns().get(0))
                        .sql();
                String words = link.parent.table.columns().stream()
                        .filter(each -> each.isText() || each.isEnum())
                        .limit(2)
                        .map(each -> ", " + each.sql())
                        .collect(Collectors.joining());
                List<List<String>> rows = trials.peek("select " + key + ", concat_ws(' ', null" + words + ") from "
                                + link.parent.name() + " order by ctid limit " + MOST_ROWS_TO_CHOOSE_FROM)
                        .rows();
                boolean named = link.parent
                                .table
                                .column(link.key.parentColumns().get(0))
                                .isText()
                        && link.parent
                                .table
                                .column(link.key.parentColumns().get(0))
                                .defaultSql()
                                .isEmpty();
                List<PolicyValue.Option> options = IntStream.range(0, rows.size())
                        .mapToObj(i -> named
                                ? new PolicyValue.Option(
                                        SqlText.literal(rows.get(i).get(0)),
                                        rows.get(i).get(0))
                                : new PolicyValue.Option(
                                        "(select " + key + " from " + link.parent.name() + " order by ctid offset " + i
                                                + " limit 1)",
                                        rows.get(i).get(1)))
                        .toList();
                if (options.size() > 1) {
                    link.choice = Optional.of(new PolicyValue(
                            options,
                            new PolicyValues(graph, policies).asked(new Term.Stored(recipe.name(), column)),
                            Optional.empty()));
                    recipe.policyValues.put(column, link.choice.get());
                }
            }
        }
    }

    private long rowsAtStart(String table) {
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

    private void addValues(Trials trials, TableRecipe recipe) {
        CatalogTable table = recipe.table;
        CodeFacts triggered = triggers(table);
        for (CatalogColumn column : table.columns()) {
            boolean passedOn = !Collections.disjoint(triggered.tablesWritten(), policies.tablesRead())
                    && NameHint.GRANT.fits(column.name());
            if (policies.reads(table.name(), column.name()) || passedOn) {
                recipe.tested.add(column.name());
            }
            if (triggered.reads(table.name(), column.name())) {
                recipe.readByTriggers.add(column.name());
            }
            if (!column.generated()) {
                recipe.values.put(
                        column.name(), new Alternatives<>(List.of(column.name()), candidates(trials, recipe, column)));
            }
        }
        boolean source = identity.inputs.stream()
                .anyMatch(input -> input.origin()
                        .filter(origin -> origin.table().equals(table.name()))
                        .isPresent());
        recipe.asCaller.prefer(!triggered.inputs().isEmpty() && !(source && levels.isPeople(table.name())));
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

    private List<String> candidates(Trials trials, TableRecipe recipe, CatalogColumn column) {
        ColumnDomain domain = new ColumnDomain(recipe.table, column);
        Term.Stored stored = new Term.Stored(recipe.name(), column.name());
        PolicyValues asked = new PolicyValues(graph, policies);
        List<String> candidates = new ArrayList<>();
        if (request.supabase() && recipe.name().equals("auth.users") && SUPABASE_USER.containsKey(column.name())) {
            candidates.add(SUPABASE_USER.get(column.name()));
        } else if (recipe.tested.contains(column.name())
                && recipe.links.stream().noneMatch(link -> link.key.columns().contains(column.name()))
                && !isList(recipe)) {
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
        long lastKey = column.isNumber() && !column.array() && domain.isInKey() && rowsAtStart(recipe.name()) > 0
                ? trials.count("select coalesce(max(" + column.sql() + "), 0)::bigint from " + recipe.name())
                : 0;
        if (!column.sequence().isEmpty()) {
            sequences.merge(column.sequence(), lastKey, Math::max);
        }
        CodeFacts triggered = triggers(recipe.table);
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

    /** A list gets a row for each value that policies ask for, and for each combination of the values in its key. */
    private void enumerate(TableRecipe recipe) {
        if (!isList(recipe) || recipe.kept || recipe.fixedSize > 0) {
            return;
        }
        recipe.fixedSize = 1;
        for (CatalogColumn column : recipe.table.columns()) {
            ColumnDomain domain = new ColumnDomain(recipe.table, column);
            String number = recipe.fixedSize == 1 ? RowFormula.OWN : "1 + ({n} - 1) / " + recipe.fixedSize;
            Optional<ParentLink> link = recipe.source(column.name(), true).filter(each -> !each.parent.equals(recipe));
            List<String> listed = domain.listedValues().isEmpty()
                    ? new PolicyValues(graph, policies).asked(new Term.Stored(recipe.name(), column.name()))
                    : domain.listedValues();
            long count = 1;
            if (domain.isInKey() && link.isPresent()) {
                enumerate(link.get().parent);
                link.get().number = number;
                count = Math.max(
                        link.get().parent.fixedSize,
                        rowsAtStart(link.get().parent.name()));
            } else if (domain.isInKey() && !listed.isEmpty() && !column.generated()) {
                recipe.values.put(
                        column.name(),
                        new Alternatives<>(
                                List.of(column.name()),
                                List.of(RowFormula.oneOf(
                                        listed.stream().map(SqlText::literal).toList(), number))));
                count = listed.size();
            }
            recipe.fixedSize = (int) Math.min(LONGEST_LIST, recipe.fixedSize * Math.max(1, count));
        }
    }
}
