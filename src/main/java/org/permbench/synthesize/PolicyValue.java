package org.permbench.synthesize;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A column or an input that policies test, such as a role, a state or a flag. Most rows get the usual value, the rows of
 * each tenant's founder may get another, and a tenth of the rest take all values in turn.
 */
final class PolicyValue {
    /** One value, as SQL. Its label is what a person would call it. */
    record Option(String sql, String label) {
        boolean isPrivileged() {
            return NameHint.PRIVILEGED.fits(label);
        }
    }

    final List<Option> options;
    Option usual;
    Option founders;

    /** Whether another value would show more rows for nothing, so that even a stranger must have this one. */
    boolean isSwitch;

    /** {@code asked} are the labels that policies compare with, and {@code byDefault} is that of the column's default. */
    PolicyValue(List<Option> options, List<String> asked, Optional<String> byDefault) {
        this.options = new ArrayList<>(options);
        this.usual = options.stream()
                .min(Comparator.comparing((Option option) -> option.isPrivileged()
                                || NameHint.PUBLIC.fits(option.label())
                                || NameHint.WITHDRAWN.fits(option.label()))
                        .thenComparing(option -> !asked.contains(option.label()))
                        .thenComparing(option -> !byDefault.equals(Optional.of(option.label()))))
                .orElseThrow();
        this.founders = options.stream()
                .filter(Option::isPrivileged)
                .min(Comparator.comparing((Option option) -> option.label().contains("super"))
                        .thenComparing(option ->
                                !option.label().toLowerCase(Locale.ROOT).contains("owner")))
                .orElse(usual);
    }

    /** Keeps only these options, unless that leaves none. */
    void retain(Predicate<Option> valid) {
        List<Option> kept = options.stream().filter(valid).toList();
        if (!kept.isEmpty()) {
            options.retainAll(kept);
            usual = kept.contains(usual) ? usual : kept.get(0);
            founders = kept.contains(founders) ? founders : usual;
        }
    }

    /** With {@code varied}, a tenth of the rows differ. Each user's first row never does. */
    String formula(boolean varied) {
        List<String> ordinary = options.stream()
                .filter(option -> !option.isPrivileged())
                .map(Option::sql)
                .toList();
        String cases = (varied && ordinary.size() > 1
                        ? " when {row} > {user} and {row} % 10 = 0 then " + RowFormula.oneOf(ordinary, "{row} / 10")
                        : "")
                + (founders.equals(usual) ? "" : " when {user} = {tenant} then " + founders.sql());
        return cases.isEmpty() ? usual.sql() : "case" + cases + " else " + usual.sql() + " end";
    }
}
