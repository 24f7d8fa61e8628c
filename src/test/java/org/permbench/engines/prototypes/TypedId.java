package org.permbench.engines.prototypes;

import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;

/** A subject or object. Those of different types share ids, so an engine that overlooks a type gives wrong answers. */
record TypedId(String type, int number) {
    static List<TypedId> range(String type, int count) {
        return IntStream.range(0, count).mapToObj(n -> new TypedId(type, n)).toList();
    }

    String id() {
        return new UUID(0, number).toString();
    }

    boolean isSubject() {
        return type.equals("user") || type.equals("club");
    }

    /** The type and the id as two SQL arguments. */
    String sql() {
        return "'%s', '%s'".formatted(type, id());
    }
}
