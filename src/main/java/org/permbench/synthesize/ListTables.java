package org.permbench.synthesize;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.permbench.catalog.CatalogColumn;
import org.permbench.catalog.Term;
import org.permbench.script.SqlText;

/** Tables that list roles, permissions or the like: which rows they get, and which of those another table refers to. */
record ListTables(Recipes recipes) {
    static final int LONGEST_LIST = 1000;

    private static final int MOST_ROWS_TO_CHOOSE_FROM = 16;

    /** A list gets a row for each value that policies ask for, and for each combination of the values in its key. */
    void enumerate(TableRecipe recipe) {
        if (!recipes.isList(recipe) || recipe.kept || recipe.fixedSize > 0) {
            return;
        }
        recipe.fixedSize = 1;
        for (CatalogColumn column : recipe.table.columns()) {
            ColumnDomain domain = new ColumnDomain(recipe.table, column);
            String number = recipe.fixedSize == 1 ? RowFormula.OWN : "1 + ({n} - 1) / " + recipe.fixedSize;
            Optional<ParentLink> link = recipe.source(column.name(), true).filter(each -> !each.parent.equals(recipe));
            List<String> listed = domain.listedValues().isEmpty()
                    ? new PolicyValues(recipes.graph, recipes.policies)
                            .asked(new Term.Stored(recipe.name(), column.name()))
                    : domain.listedValues();
            long count = 1;
            if (domain.isInKey() && link.isPresent()) {
                enumerate(link.get().parent);
                link.get().number = number;
                count = Math.max(
                        link.get().parent.fixedSize,
                        recipes.rowsAtStart(link.get().parent.name()));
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

    /** Lets policies decide which row of a list a table refers to. The list must have its rows. */
    void offerChoices(Trials trials, TableRecipe recipe) {
        for (ParentLink link : recipe.links) {
            String column = link.key.columns().get(0);
            if (recipes.isList(link.parent)
                    && !recipes.isList(recipe)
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
                            new PolicyValues(recipes.graph, recipes.policies)
                                    .asked(new Term.Stored(recipe.name(), column)),
                            Optional.empty()));
                    recipe.policyValues.put(column, link.choice.get());
                }
            }
        }
    }
}
