package org.permbench.synthesize;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Works on SQL expressions in which {@code {n}} stands for a row's own number, {@code {above}} for that of its parent in the
 * same table, and each {@link Level#number()} for that of the row which it belongs to there. Quoted text stays as it is.
 */
final class RowFormula {
    static final String NULL = "null";
    static final String OWN = "{n}";

    private static final Pattern NUMBER =
            Pattern.compile("'[^']*+'|\"[^\"]*+\"|\\{(n|above|tenant|user|few|many|row)}");

    private RowFormula() {}

    /** As SQL on a row {@code r} of {@code permbench.rows}. */
    static String sql(String formula) {
        return replace(formula, name -> name.equals(OWN) ? "r.n" : "r." + name.substring(1, name.length() - 1) + "_no");
    }

    /** The value in the row that this one belongs to at a level. */
    static String at(Level level, String formula) {
        return replace(formula, name -> isCoarser(name, level) ? name : level.number());
    }

    /** The value in the row above this one, in a table of this level. */
    static String above(Level level, String formula) {
        return replace(
                formula,
                name -> name.equals(Level.TENANT.number())
                        ? name
                        : "least({above}, " + (isCoarser(name, level) ? name : level.number()) + ")");
    }

    /** The value in the first row of a user, who may be another of the same tenant. */
    static String ofUser(String user, String formula) {
        return replace(formula, name -> name.equals(Level.TENANT.number()) ? name : user);
    }

    /** The value in the row of this number, which must be among the first at every level. */
    static String ofFirst(String number, String formula) {
        return replace(formula, name -> number);
    }

    static String withOwn(String number, String formula) {
        return replace(formula, name -> name.equals(OWN) ? number : name);
    }

    /** The n-th of these values, in a circle. */
    static String oneOf(List<String> values, String number) {
        return values.size() == 1
                ? values.get(0)
                : "permbench.one_of(array[" + String.join(", ", values) + "], " + number + ")";
    }

    static String cast(String formula, String type) {
        boolean simple = formula.matches("'[^']*'|[\\w{}]+|[\\w.]*\\([^()]*\\)");
        return formula.endsWith("::" + type) && !formula.contains("||")
                ? formula
                : (simple ? formula : "(" + formula + ")") + "::" + type;
    }

    private static boolean isCoarser(String name, Level level) {
        return Stream.of(Level.values())
                .anyMatch(other -> other.compareTo(level) < 0 && other.number().equals(name));
    }

    private static String replace(String formula, UnaryOperator<String> number) {
        return NUMBER.matcher(formula)
                .replaceAll(found ->
                        Matcher.quoteReplacement(found.group(1) == null ? found.group() : number.apply(found.group())));
    }
}
