package org.permbench.synthesize;

import java.util.List;
import java.util.Optional;
import org.permbench.catalog.ForeignKey;

/** A foreign key of a table that is being filled, and which of the parent's rows it points at. */
final class ParentLink {
    /** The parent's row. */
    enum Aim {
        /** The one that this row belongs to. */
        OWN,
        /** That one for the first rows, and a colleague's for the rest, so that users share rows. */
        SHARED,
        COLLEAGUE,
        /** In the table itself: one that is nearer to the tenant's first. */
        ABOVE,
        /** None: the columns are null, or for a key that is not declared they get any value. */
        NONE
    }

    final ForeignKey key;
    final TableRecipe parent;
    final Alternatives<Aim> aim;
    final boolean optional;

    /** Whether the parent is filled after this table, so that an update must set the columns. */
    boolean later;

    /** The rows up to this level's size point at their own parent, under {@link Aim#SHARED}. */
    Level sharedBeyond = Level.USER;

    /** Which row of a parent without numbers it takes. */
    String number = RowFormula.OWN;

    /** The rows of a list of roles or the like, if policies care which of them it takes. */
    Optional<PolicyValue> choice = Optional.empty();

    ParentLink(ForeignKey key, TableRecipe parent, boolean optional, List<Aim> aims) {
        this.key = key;
        this.parent = parent;
        this.optional = optional;
        this.aim = new Alternatives<>(key.columns(), aims);
    }

    String parentColumn(String column) {
        return key.parentColumns().get(key.columns().indexOf(column));
    }

    /** The formula of one of its columns. */
    String value(String column) {
        if (choice.isPresent()) {
            return choice.get().formula(false);
        }
        String value = aimed(parent.stored(parentColumn(column)));
        return aim.get() == Aim.ABOVE && optional ? "case when {above} is not null then " + value + " end" : value;
    }

    /** Turns a formula on the parent's own row into one on the row that refers to it. */
    String aimed(String formula) {
        if (parent.place.isAny()) {
            return RowFormula.withOwn(number, formula);
        }
        String own = RowFormula.at(parent.level, formula);
        String colleague = parent.level == Level.TENANT
                ? RowFormula.ofFirst("(case {tenant} when 1 then 2 else {tenant} - 1 end)", formula)
                : RowFormula.ofUser("permbench.colleague({user}, {n})", formula);
        return switch (aim.get()) {
            case OWN, NONE -> own;
            case COLLEAGUE -> colleague;
            case SHARED ->
                RowFormula.ofUser(
                        "(case {row} when " + sharedBeyond.number()
                                + " then {user} else permbench.colleague({user}, {row}) end)",
                        formula);
            case ABOVE -> RowFormula.above(parent.level, formula);
        };
    }
}
