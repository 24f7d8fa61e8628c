package org.permbench.synthesize;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.permbench.catalog.CatalogColumn;
import org.permbench.catalog.CatalogTable;
import org.permbench.catalog.Term;

/** How one table is filled. Trials change its choices until the server takes the rows. */
final class TableRecipe {
    /** Among a column's formulas, these two stand for its {@link PolicyValue}, with and without a varied tenth. */
    static final String VARIED = "varied";

    static final String STEADY = "steady";
    static final String SKIP_CLASHES = "on conflict do nothing";

    private static final Pattern REPEATS = Pattern.compile(" % |one_of|spell\\(");
    private static final Pattern LONG_WORD = Pattern.compile("spell\\(\\{\\w+}, '[^']*', ([5-9]|\\d\\d+)\\)");
    private static final Set<String> NEEDS_NO_CAST = Set.of("text", "varchar", "bpchar", "bool", "uuid", "jsonb");

    /** A table of administrators, or of banned users, must not list everyone. */
    enum Holders {
        ALL(""),
        FOUNDERS("{user} = {tenant}"),
        FEW_WHO_DO_NOT_CALL("{user} % 10 = 7");

        final String condition;

        Holders(String condition) {
            this.condition = condition;
        }
    }

    final CatalogTable table;
    final List<ParentLink> links = new ArrayList<>();
    final Map<String, Alternatives<String>> values = new LinkedHashMap<>();
    final Map<String, PolicyValue> policyValues = new LinkedHashMap<>();

    /** The columns that policies read. */
    final Set<String> tested = new HashSet<>();

    final Set<String> readByTriggers = new HashSet<>();

    /** Whether each row is written with its user's identity. */
    final Alternatives<Boolean> asCaller = new Alternatives<>(List.of(), List.of(false, true));

    Alternatives<String> onConflict = new Alternatives<>(List.of(), List.of(""));
    Level level;

    /** For a list of roles, permissions or the like, which has the same size at every scale. Otherwise 0. */
    int fixedSize;

    RowPlace place;
    /** Whether the migrations gave it rows. */
    boolean hadRows;

    /** Which users have rows in it. */
    Holders holders = Holders.ALL;

    int searches;
    boolean solved;
    boolean filled;

    /** Whether it is left with the rows that the migrations or triggers gave it. */
    boolean kept;

    /** Why it has no rows, or no rows of the seed's own. */
    String failure = "";

    /** Why it has fewer rows than was planned. */
    Optional<String> shrunk = Optional.empty();

    private final KeyGraph graph;
    private final Set<String> inProgress = new HashSet<>();

    TableRecipe(CatalogTable table, KeyGraph graph, Level level) {
        this.table = table;
        this.graph = graph;
        this.level = level;
        this.place = RowPlace.expected(table);
    }

    String name() {
        return table.name();
    }

    void shrink(Level most, String reason) {
        if (level.compareTo(most) > 0) {
            level = most;
            shrunk = Optional.of(name() + " gets only :" + most.variable + " rows, because " + reason
                    + ". Its seed file can name a larger size.");
        }
    }

    /** As the suite writes it. */
    String size() {
        return fixedSize > 0 ? Integer.toString(fixedSize) : ":" + level.variable;
    }

    /** Whether other rows may refer to its rows, so that only spare ones can be deleted. */
    boolean hasSpares() {
        return fixedSize == 0
                && !kept
                && !mayClash()
                && (!graph.children(name()).isEmpty() || graph.refersToItself(name()));
    }

    /** Whether a column is in a unique key, or is referred to. */
    boolean isInKey(String column) {
        return table.keys().stream().anyMatch(key -> key.columns().contains(column))
                || graph.children(name()).stream()
                        .flatMap(child -> graph.keysOf(child).stream())
                        .anyMatch(key -> key.parent().equals(name())
                                && key.parentColumns().contains(column));
    }

    /** Whether two of its rows may have the same key, at some size. */
    boolean mayClash() {
        return table.keys().stream()
                .anyMatch(key -> key.columns().stream().noneMatch(column -> {
                    String formula = seeded(column);
                    return formula.equals(RowFormula.NULL)
                            || table.column(column).generated()
                            || ((!REPEATS.matcher(formula).find()
                                            || LONG_WORD.matcher(formula).find())
                                    && !formula.contains("permbench.colleague")
                                    && (formula.contains(RowFormula.OWN)
                                            || Stream.of(Level.values())
                                                    .anyMatch(each -> each.compareTo(level) >= 0
                                                            && formula.contains(each.number()))));
                }));
    }

    /** Whether a column's value is that of its {@link PolicyValue}. */
    boolean usesPolicyValue(String column) {
        return policyValues.containsKey(column)
                && source(column, true)
                        .map(link -> link.choice.isPresent())
                        .orElseGet(() -> Set.of(VARIED, STEADY)
                                .contains(Objects.requireNonNull(values.get(column))
                                        .get()));
    }

    /** The link that gives a column its value. */
    Optional<ParentLink> source(String column, boolean afterUpdates) {
        return links.stream()
                .filter(link -> link.key.columns().contains(column)
                        && link.aim.get() != ParentLink.Aim.NONE
                        && (!link.later || (afterUpdates && link.parent.filled)))
                .findFirst();
    }

    /** The formula with which a column is inserted. */
    String seeded(String column) {
        return formula(column, false);
    }

    String formula(String name, boolean afterUpdates) {
        CatalogColumn column = table.column(name);
        Optional<ParentLink> link = source(name, afterUpdates);
        // In a circle of keys, one column must have values of its own.
        if (link.isPresent() && inProgress.add(name)) {
            try {
                return converted(column, link.get());
            } finally {
                inProgress.remove(name);
            }
        }
        // Where the rest of a wider key is null, a column such as the tenant still has the parent's value.
        Optional<ParentLink> idle = links.stream()
                .filter(each -> each.key.columns().size() > 1
                        && each.key.columns().contains(name)
                        && !each.parent.equals(this)
                        && !each.parent.place.isAny())
                .findFirst();
        if (link.isEmpty() && column.notNull() && idle.isPresent() && inProgress.add(name)) {
            try {
                return RowFormula.at(
                        idle.get().parent.level,
                        idle.get().parent.seeded(idle.get().parentColumn(name)));
            } finally {
                inProgress.remove(name);
            }
        }
        if (link.isEmpty()
                && !column.notNull()
                && links.stream().anyMatch(each -> each.key.columns().contains(name))) {
            return RowFormula.NULL;
        }
        String value =
                Optional.ofNullable(values.get(name)).map(Alternatives::get).orElse(RowFormula.NULL);
        if (value.equals(VARIED) || value.equals(STEADY)) {
            value = Objects.requireNonNull(policyValues.get(name))
                    .formula(value.equals(VARIED) && level.compareTo(Level.USER) > 0);
        }
        boolean plain = value.matches("null|'[^']*'")
                || (!column.array()
                        && NEEDS_NO_CAST.contains(column.base())
                        && (column.isText() || !value.startsWith("case")))
                || (!column.array()
                        && column.isNumber()
                        && !value.contains("'")
                        && !column.base().equals("money"))
                || (column.base().equals("timestamptz") && value.startsWith("timestamptz"));
        return plain ? value : RowFormula.cast(value, column.type());
    }

    /** The formula for what row n really holds in a column. */
    String stored(String column) {
        String sql = table.column(column).sql();
        if (place.isAny()) {
            return "permbench.one_of(array(select " + sql + " from " + name() + " order by ctid limit 1000), {n})";
        }
        if (place.complete() && place.exact().contains(column)) {
            return seeded(column);
        }
        boolean single = table.keys().stream()
                .anyMatch(key -> key.plain() && place.finders().containsAll(key.columns()));
        return "(" + lookUp("p." + sql, place.finders()) + (single ? "" : " order by p.ctid limit 1") + ")";
    }

    /** A query for the row whose columns have the values of their formulas. */
    String lookUp(String selected, List<String> columns) {
        return "select " + selected + " from " + name() + " p where " + matches(columns);
    }

    String matches(List<String> columns) {
        return columns.stream()
                .map(column -> "p." + table.column(column).sql() + " = "
                        + RowFormula.cast(seeded(column), table.column(column).type()))
                .collect(Collectors.joining(" and "));
    }

    private String converted(CatalogColumn column, ParentLink link) {
        String value = link.value(column.name());
        Term.Stored part = graph.partOf(name(), column.name());
        CatalogColumn origin = link.parent.table.column(link.parentColumn(column.name()));
        if (part.split()) {
            // Both the first folder and the file are named for it.
            return "format('%1$s/%2$s/%1$s.png', " + value + ", {n})";
        }
        if (!part.path().isEmpty()) {
            return JsonText.object(Map.of(part.path(), value));
        }
        if (column.array() && !origin.array()) {
            return "array[" + RowFormula.cast(value, "text") + "]::" + column.type();
        }
        return origin.base().equals(column.base())
                        || (origin.isNumber() && column.isNumber())
                        || (origin.isText() && column.isText())
                ? value
                : RowFormula.cast(value, "text") + (column.isText() ? "" : "::" + column.type());
    }
}
