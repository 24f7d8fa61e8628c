package org.permbench.engines.prototypes;

/** Something that an engine stores, with the statements that write and remove it. */
sealed interface Fact {
    /** The name of its functions after {@code add_} and {@code remove_}, with the arguments. */
    String call();

    default String add() {
        return "select permissions.add_" + call();
    }

    default String remove() {
        return "select permissions.remove_" + call();
    }

    record Grant(TypedId subject, String role, TypedId object) implements Fact {
        @Override
        public String call() {
            return "grant(%s, '%s', %s)".formatted(subject.sql(), role, object.sql());
        }
    }

    /** A member in a club, or an object in a container. */
    record Link(TypedId lower, TypedId upper) implements Fact {
        @Override
        public String call() {
            return "%s(%s, %s)".formatted(lower.isSubject() ? "member" : "parent", lower.sql(), upper.sql());
        }
    }
}
