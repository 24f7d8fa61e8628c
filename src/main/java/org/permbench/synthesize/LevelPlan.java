package org.permbench.synthesize;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.permbench.catalog.CatalogTable;
import org.permbench.catalog.CodeFacts;
import org.permbench.catalog.ForeignKey;
import org.permbench.catalog.TableCommand;
import org.permbench.catalog.Term;
import org.permbench.catalog.UniqueKey;

/** Decides which tables hold users, which hold tenants, which are fixed lists, and how large the others are. */
final class LevelPlan {
    /** The largest tables, with their keys and triggers, may count this many together, in a schema of up to ten tables. */
    private static final int LEAST_WORK = 8;

    private final KeyGraph graph;
    private final CodeFacts policies;
    private final Map<String, Level> levels = new HashMap<>();
    private final Set<String> people = new HashSet<>();
    private final Set<String> lists = new HashSet<>();
    private final Set<String> started = new HashSet<>();
    private final Set<String> pinned = new HashSet<>();

    /** {@code prefilled} are the tables to which the migrations gave rows. */
    LevelPlan(KeyGraph graph, CodeFacts policies, List<CallerInput> inputs, Set<String> prefilled) {
        this.graph = graph;
        this.policies = policies;
        inputs.stream()
                .filter(CallerInput::isPersonal)
                .forEach(input -> addPeople(input.origin().orElseThrow().table()));
        inputs.forEach(input -> input.origin().ifPresent(origin -> levels.putIfAbsent(origin.table(), Level.TENANT)));
        if (people.isEmpty()) {
            graph.tables().stream()
                    .filter(table -> table.bareName().matches("(?i)(app_)?users?") && !levels.containsKey(table.name()))
                    .forEach(table -> addPeople(table.name()));
        }
        for (int before = -1; before < lists.size(); ) {
            before = lists.size();
            graph.tables().stream().filter(table -> isList(table, prefilled)).forEach(table -> lists.add(table.name()));
        }
        List<String> tenants = graph.tables().stream()
                .map(CatalogTable::name)
                .filter(this::holdsMembers)
                .toList();
        for (String table : tenants) {
            boolean inner = graph.refersToItself(table)
                    || owners(table)
                            .anyMatch(parent -> (tenants.contains(parent) || levels.get(parent) == Level.TENANT)
                                    && !graph.parents(parent).contains(table)
                                    && graph.keysOf(table).stream()
                                            .noneMatch(key ->
                                                    key.parent().equals(parent) && graph.isOneToOne(table, key)));
            boolean ofUsers =
                    people.stream().anyMatch(user -> graph.parents(user).contains(table));
            levels.put(table, inner && !ofUsers ? Level.FEW : Level.TENANT);
        }
        pinned.addAll(levels.keySet());
        enlarge();
        graph.tables().stream()
                .map(CatalogTable::name)
                .filter(this::canGrow)
                .forEach(table -> levels.put(
                        table,
                        graph.children(table).stream()
                                .filter(child -> graph.keysOf(child).stream()
                                        .anyMatch(key -> key.parent().equals(table) && graph.isOneToOne(child, key)))
                                .map(this::level)
                                .reduce(Level.TENANT, Level::atLeast)));
    }

    boolean isPeople(String table) {
        return people.contains(table);
    }

    /** Whether it lists roles, permissions, plans or the like, which belong to nobody. */
    boolean isList(String table) {
        return lists.contains(table);
    }

    /** Whether its rows give users access to rows that are finer than tenants, so that each of those should have several. */
    boolean isShares(String table) {
        return graph.children(table).isEmpty()
                && graph.table(table).keys().stream().anyMatch(key -> {
                    List<String> parents = parentsIn(table, key).toList();
                    return isBounded(table, key)
                            && parents.stream().anyMatch(people::contains)
                            && parents.stream()
                                    .anyMatch(parent -> !people.contains(parent)
                                            && !lists.contains(parent)
                                            && level(parent).compareTo(Level.USER) > 0);
                })
                && graph.keysOf(table).stream().noneMatch(key -> graph.isOneToOne(table, key));
    }

    Level level(String table) {
        Level known = levels.get(table);
        if (known != null || !started.add(table)) {
            return known == null ? Level.FEW : known;
        }
        Level level;
        if (lists.contains(table)
                || (graph.parents(table).isEmpty()
                        && !graph.table(table).secured()
                        && !graph.children(table).isEmpty())) {
            level = Level.TENANT;
        } else if (!graph.children(table).isEmpty()) {
            level = owners(table)
                    .map(this::level)
                    .reduce(Level.USER, Level::atLeast)
                    .finer()
                    .atMost(Level.MANY);
        } else {
            level = graph.table(table).policies().isEmpty()
                            && !policies.tablesRead().contains(table)
                    ? Level.USER
                    : Level.MANY;
        }
        level = isShares(table) ? limit(table).finer().atMost(Level.MANY) : level.atMost(limit(table));
        levels.put(table, level);
        return level;
    }

    /** The highest level at which its unique keys have values enough. */
    Level limit(String table) {
        Level limit = Level.ROW;
        for (UniqueKey key : graph.table(table).keys()) {
            if (isBounded(table, key)) {
                limit = parentsIn(table, key).anyMatch(this::canGrow)
                        ? limit
                        : limit.atMost(parentsIn(table, key).map(this::level).reduce(Level.TENANT, Level::atLeast));
            } else if (key.columns().size() == 1
                    && graph.table(table).column(key.columns().get(0)).base().equals("int2")) {
                limit = limit.atMost(Level.FEW);
            }
        }
        return limit;
    }

    /** A table that belongs to nobody gets as many rows as a child's unique key needs. */
    private boolean canGrow(String table) {
        return !pinned.contains(table)
                && !lists.contains(table)
                && owners(table).findAny().isEmpty()
                && graph.children(table).stream()
                        .anyMatch(child -> graph.keysOf(child).stream()
                                .anyMatch(key -> key.parent().equals(table) && graph.isOneToOne(child, key)));
    }

    /** Whether each column of a key refers to a parent or comes from a short list. */
    boolean isBounded(String table, UniqueKey key) {
        return key.columns().stream()
                .allMatch(column -> (graph.keysOf(table).stream()
                                        .anyMatch(foreign -> foreign.columns().contains(column))
                                && !graph.partOf(table, column).split())
                        || !new ColumnDomain(
                                        graph.table(table), graph.table(table).column(column))
                                .listedValues()
                                .isEmpty()
                        || (!policies.comparedWith(new Term.Stored(table, column), Term.Constant.class)
                                        .isEmpty()
                                && key.columns().size() > 1
                                && !graph.partOf(table, column).split()));
    }

    private Stream<String> parentsIn(String table, UniqueKey key) {
        return graph.keysOf(table).stream()
                .filter(foreign ->
                        !foreign.parent().equals(table) && !Collections.disjoint(foreign.columns(), key.columns()))
                // A key that takes only the tenant from a wider foreign key has no more values than there are tenants.
                .map(foreign -> key.columns().containsAll(foreign.columns())
                        ? foreign.parent()
                        : graph.origin(new Term.Stored(
                                        table,
                                        foreign.columns().stream()
                                                .filter(key.columns()::contains)
                                                .findFirst()
                                                .orElseThrow()))
                                .table());
    }

    private Stream<String> owners(String table) {
        return graph.parents(table).stream().filter(parent -> !lists.contains(parent));
    }

    /** With the tables that have one row for each of them, and the users that a session belongs to. */
    private void addPeople(String table) {
        if (!people.add(table)) {
            return;
        }
        levels.put(table, Level.USER);
        for (ForeignKey key : graph.keysOf(table)) {
            String name = graph.table(key.parent()).bareName();
            if (graph.isOneToOne(table, key)
                    || NameHint.USER.fits(name)
                    || (graph.table(table).bareName().matches("(?i).*(session|token|key).*")
                            && key.columns().stream().anyMatch(NameHint.USER::fits))) {
                addPeople(key.parent());
            }
        }
        for (String child : graph.children(table)) {
            if (graph.keysOf(child).stream()
                    .anyMatch(key -> key.parent().equals(table)
                            && graph.table(child).keys().stream()
                                    .anyMatch(unique ->
                                            unique.plain() && key.columns().containsAll(unique.columns())))) {
                addPeople(child);
            }
        }
    }

    private boolean isList(CatalogTable table, Set<String> prefilled) {
        String name = table.name();
        if (levels.containsKey(name)
                || graph.isImagined(name)
                || owners(name).findAny().isPresent()) {
            return false;
        }
        boolean named = table.keys().stream()
                .anyMatch(key -> key.columns().size() == 1
                        && !new PolicyValues(graph, policies)
                                .asked(new Term.Stored(name, key.columns().get(0)))
                                .isEmpty());
        return (prefilled.contains(name)
                        && !(NameHint.TENANT.fits(table.bareName())
                                && table.bareName().matches("[^_]*")
                                && holdsMembers(name)))
                || named
                || table.keys().stream().anyMatch(key -> isBounded(name, key));
    }

    /** Whether users belong to its rows: by a column of their own, or by rows that policies look up. */
    private boolean holdsMembers(String table) {
        if (levels.containsKey(table) || lists.contains(table)) {
            return false;
        }
        boolean owned = graph.parents(table).stream().anyMatch(people::contains);
        boolean likely = !owned
                || NameHint.TENANT.fits(graph.table(table).bareName())
                || graph.children(table).size() > 3;
        return likely
                && graph.children(table).stream()
                        .anyMatch(child -> people.contains(child)
                                ? graph.keysOf(child).stream()
                                        .anyMatch(key -> key.parent().equals(table) && isRead(child, key))
                                : policies.tablesRead().contains(child)
                                        && graph.keysOf(child).stream()
                                                .noneMatch(key ->
                                                        key.parent().equals(table) && graph.isOneToOne(child, key))
                                        && graph.keysOf(child).stream()
                                                .anyMatch(key -> people.contains(key.parent()) && isRead(child, key))
                                        && graph.keysOf(child).stream()
                                                .anyMatch(key -> key.parent().equals(table) && isRead(child, key)));
    }

    private boolean isRead(String table, ForeignKey key) {
        return key.columns().stream().anyMatch(column -> policies.reads(table, column));
    }

    /** Only a few tables get the full number of rows, or the largest scale would take too long to seed. */
    private void enlarge() {
        List<CatalogTable> readable = graph.tables().stream()
                .filter(table -> table.condition(TableCommand.SELECT).isPresent())
                .toList();

        List<String> largest = readable.stream()
                .filter(table -> !pinned.contains(table.name())
                        && !lists.contains(table.name())
                        && limit(table.name()) == Level.ROW)
                .sorted(Comparator.comparing((CatalogTable table) ->
                                owners(table.name()).findAny().isEmpty())
                        .thenComparing(table -> table.schema().equals("storage")
                                || table.bareName()
                                        .matches("(?i).*(invit|token|key|setting|member|billing|subscription).*"))
                        .thenComparing(table -> !graph.children(table.name()).isEmpty())
                        .thenComparing(table -> -depth(table.name(), new HashSet<>()))
                        .thenComparing(table -> table.insertTriggers().size()))
                .map(CatalogTable::name)
                .toList();
        graph.tables().forEach(table -> level(table.name()));
        int work = LEAST_WORK * Math.max(10, readable.size()) / 10;
        for (String name : largest) {
            CatalogTable table = graph.table(name);
            work -= 1
                    + table.keys().size()
                    + table.foreignKeys().size()
                    + table.insertTriggers().size();
            // The first is large in any case, and the others only if nothing refers to them.
            if (name.equals(largest.get(0))
                    || (work >= 0 && graph.children(name).isEmpty())) {
                levels.put(name, Level.ROW);
            }
        }
    }

    /** How many tables it refers to, through any number of keys. */
    private int depth(String table, Set<String> seen) {
        owners(table).filter(seen::add).toList().forEach(parent -> depth(parent, seen));
        return seen.size();
    }
}
