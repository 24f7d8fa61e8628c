package org.permbench.policy;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.permbench.script.PhraseToken;
import org.permbench.script.SqlPhrase;

/** Tells what in a condition refers to the row that is being tested. */
public record RowScope(Predicate<PhraseToken> isColumn) {
    /** The row of a table under an alias, as a verbose plan refers to it. */
    public static RowScope ofAlias(String alias) {
        return new RowScope(
                token -> token.name().size() == 2 && token.name().get(0).equals(alias));
    }

    public boolean isIn(SqlPhrase phrase) {
        return phrase.references().stream().anyMatch(isColumn);
    }

    /** The column's name, if the operand is nothing but one of the row's. */
    public Optional<String> column(SqlPhrase operand) {
        SqlPhrase plain = operand.uncast();
        return plain.size() == 1 && isIn(plain) && plain.get(0).kind() == PhraseToken.Kind.NAME
                ? Optional.of(plain.get(0).bareName())
                : Optional.empty();
    }

    /** The names of the row's columns in a phrase. */
    public List<String> columns(SqlPhrase phrase) {
        return phrase.references().stream()
                .filter(isColumn)
                .map(PhraseToken::bareName)
                .distinct()
                .toList();
    }
}
