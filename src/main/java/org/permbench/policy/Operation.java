package org.permbench.policy;

import java.util.Optional;
import org.permbench.script.PhraseToken;
import org.permbench.script.SqlPhrase;

/**
 * A condition of two operands, as the server prints it.
 *
 * @param any whether the right is a set: an array after {@code any}, or a subquery after {@code in}
 */
public record Operation(SqlPhrase left, String operator, boolean any, SqlPhrase right) {
    public static Optional<Operation> of(SqlPhrase condition) {
        SqlPhrase bare = condition.bare();
        if (bare.has("and", "or", "not", "case", "all")) {
            return Optional.empty();
        }
        for (int i = 1; i < bare.size() - 1; i++) {
            boolean in = bare.get(i).is("in");
            if (in || bare.get(i).kind() == PhraseToken.Kind.OPERATOR) {
                boolean any = bare.get(i + 1).is("any");
                return Optional.of(new Operation(
                        bare.slice(0, i), in ? "=" : bare.get(i).text(), in || any, bare.from(any ? i + 2 : i + 1)));
            }
        }
        return Optional.empty();
    }

    /** An extension's own equality is printed with its schema. */
    public boolean isEquality() {
        return operator.equals("=") || operator.endsWith(".=)");
    }

    /** An equality with the row on the left alone, if this is one either way round. */
    public Optional<Operation> equating(RowScope row) {
        if (!isEquality() || row.isIn(left) == row.isIn(right)) {
            return Optional.empty();
        }
        return row.isIn(left)
                ? Optional.of(this)
                : any
                        ? Optional.empty()
                        : Optional.of(new Operation(/* left= */ right, operator, false, /* right= */ left));
    }
}
