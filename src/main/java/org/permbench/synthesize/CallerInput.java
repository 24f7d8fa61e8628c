package org.permbench.synthesize;

import java.util.Optional;
import org.permbench.catalog.CodeFacts;
import org.permbench.catalog.Term;

/**
 * One thing that a caller brings, and where its value comes from: a column, or else a choice among constants.
 *
 * @param listForm how it holds its value, if it is a list
 */
record CallerInput(
        Term.Input input,
        Optional<Term.Stored> origin,
        Optional<PolicyValue> choice,
        Optional<CodeFacts.ListForm> listForm) {

    /** Whether it tells users apart, and not just tenants. */
    boolean isPersonal() {
        return origin.isPresent()
                && (NameHint.USER.fits(input.word())
                        || NameHint.USER.fits(origin.get().column()))
                && !input.word().matches("(?i).*(tenant|org).*");
    }

    String describe(KeyGraph graph) {
        String source = origin.map(column -> graph.isImagined(column.table())
                        ? "a value of "
                                + graph.children(column.table()).stream()
                                        .findFirst()
                                        .flatMap(child -> graph.keysOf(child).stream()
                                                .filter(key -> key.parent().equals(column.table()))
                                                .findFirst()
                                                .map(key -> child + "."
                                                        + key.columns().get(0)))
                                        .orElse("no column")
                        : "a value of " + column.table() + "." + column.column())
                .orElseGet(() -> choice.map(value -> value.usual.sql()
                                + (value.founders.equals(value.usual)
                                        ? ""
                                        : ", or for a tenant's founder " + value.founders.sql()))
                        .orElse(""));
        return input + " is " + source;
    }
}
