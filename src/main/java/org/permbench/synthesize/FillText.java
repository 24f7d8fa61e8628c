package org.permbench.synthesize;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.permbench.catalog.CatalogColumn;
import org.permbench.script.SqlFile;
import org.permbench.script.SqlText;

/** Writes the statements of a seed. */
final class FillText {
    private FillText() {}

    /** Fills one table, or in one statement several that need each other: foreign keys are checked at its end. */
    static String insert(List<TableRecipe> group) {
        TableRecipe largest =
                group.stream().max(Comparator.comparing(recipe -> recipe.level)).orElseThrow();
        List<String> inserts =
                group.stream().map(recipe -> insert(recipe, largest.level)).toList();
        String earlier = IntStream.range(0, inserts.size() - 1)
                .mapToObj(i -> "step" + (i + 1) + " as (\n" + inserts.get(i).indent(4) + ")")
                .collect(Collectors.joining(", "));
        return call(
                largest,
                (earlier.isEmpty() ? "" : "with " + earlier + "\n") + inserts.get(inserts.size() - 1),
                (group.stream().anyMatch(recipe -> recipe.asCaller.get()) ? ", as_caller => true" : "")
                        + (group.size() == 1 && largest.hasSpares() ? ", spare => true" : ""));
    }

    /** Gives these columns their values in rows that are there already. */
    static String update(TableRecipe recipe, List<String> columns) {
        return call(
                recipe,
                "update " + recipe.name() + " p\nset "
                        + columns.stream()
                                .map(column -> recipe.table.column(column).sql() + " = " + recipe.formula(column, true))
                                .collect(Collectors.joining(",\n    "))
                        + "\nfrom unnest($1) r\nwhere "
                        + recipe.matches(recipe.place.finders().stream()
                                .filter(finder -> !columns.contains(finder))
                                .toList()),
                recipe.asCaller.get() ? ", as_caller => true" : "");
    }

    /** Copies each founder's first row, once for each value that a column can have. The copies' numbers are beyond all others. */
    static String everyValue(TableRecipe recipe, CatalogColumn varied) {
        String values = Objects.requireNonNull(recipe.policyValues.get(varied.name())).options.stream()
                .map(PolicyValue.Option::sql)
                .collect(Collectors.joining(
                        ", ", ", unnest(array[", "]::" + varied.type() + "[]) with ordinality as v (value, i)"));
        return call(
                recipe,
                insert(
                        recipe,
                        column -> column.equals(varied)
                                ? "v.value"
                                : RowFormula.withOwn("({n} + 10000000 * v.i::integer)", recipe.seeded(column.name())),
                        values,
                        List.of("{n} = {tenant}"),
                        TableRecipe.SKIP_CLASHES),
                recipe.asCaller.get() ? ", as_caller => true" : "");
    }

    /** The same with numbers for the suite's variables, which only a seed file can have. */
    static String sized(String sql, Map<String, String> sizes) {
        return SqlFile.split("seed", sql, sizes).stream()
                .map(SqlFile.Piece::sql)
                .collect(Collectors.joining(";\n"));
    }

    private static String call(TableRecipe recipe, String statement, String options) {
        return "call permbench.fill(" + SqlText.literal(recipe.name()) + ", " + recipe.size() + ", $fill$\n"
                + RowFormula.sql(statement).indent(4) + "$fill$" + options + ");\n";
    }

    private static String insert(TableRecipe recipe, Level ofStatement) {
        List<String> filters = new ArrayList<>();
        if (recipe.holders != TableRecipe.Holders.ALL) {
            filters.add(recipe.holders.condition);
        }
        if (recipe.level != ofStatement) {
            filters.add("{n} = " + recipe.level.number());
        }
        return insert(recipe, column -> recipe.seeded(column.name()), "", filters, recipe.onConflict.get());
    }

    private static String insert(
            TableRecipe recipe,
            Function<CatalogColumn, String> value,
            String joined,
            List<String> conditions,
            String onConflict) {
        List<CatalogColumn> columns = recipe.table.columns().stream()
                .filter(column -> !column.generated()
                        && (column.hasDefault() || !value.apply(column).equals(RowFormula.NULL)))
                .toList();
        List<String> filters = new ArrayList<>(conditions);
        for (ParentLink link : recipe.links) {
            if (!link.optional
                    && !link.parent.place.complete()
                    && !link.parent.equals(recipe)
                    && link.aim.get() != ParentLink.Aim.NONE) {
                filters.add("exists (" + link.aimed(link.parent.lookUp("1", link.parent.place.finders())) + ")");
            }
        }
        return "insert into " + recipe.name()
                + (columns.isEmpty()
                        ? ""
                        : columns.stream().map(CatalogColumn::sql).collect(Collectors.joining(", ", " (", ")")))
                + (columns.stream().anyMatch(CatalogColumn::alwaysIdentity) ? "\noverriding system value" : "")
                + columns.stream()
                        .map(column -> value.apply(column) + " as " + column.sql())
                        .collect(Collectors.joining(",\n       ", "\nselect ", "\nfrom unnest($1) r" + joined))
                + (filters.isEmpty() ? "" : "\nwhere " + String.join("\n  and ", filters))
                + (onConflict.isEmpty() ? "" : "\n" + onConflict);
    }
}
