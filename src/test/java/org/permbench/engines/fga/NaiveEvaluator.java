package org.permbench.engines.fga;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.permbench.engines.fga.RandomWorld.Computed;
import org.permbench.engines.fga.RandomWorld.Direct;
import org.permbench.engines.fga.RandomWorld.FromParent;
import org.permbench.engines.fga.RandomWorld.Operation;
import org.permbench.engines.fga.RandomWorld.Rewrite;
import org.permbench.engines.fga.RandomWorld.Tuple;

/**
 * All that one subject has, found by trying every rewrite on every object until nothing changes. It underestimates
 * and overestimates in turn, each time subtracting the other estimate, and grants what the underestimate ends with.
 */
final class NaiveEvaluator {
    /** A subtracted rewrite, or a relation's name, on an object. */
    private record Fact(Object what, String object) {}

    private final RandomWorld world;
    private final String subject;
    private final @Nullable Integer requestedX;
    private Set<Fact> certain = Set.of();

    NaiveEvaluator(RandomWorld world, String subject, @Nullable Integer requestedX) {
        this.world = world;
        this.subject = subject;
        this.requestedX = requestedX;
        Set<Fact> before;
        do {
            before = certain;
            certain = new Estimate(new Estimate(before, true).facts, false).facts;
        } while (!certain.equals(before));
    }

    boolean has(String relation, String object) {
        return certain.contains(new Fact(relation, object));
    }

    private final class Estimate {
        private final Set<Fact> facts = new HashSet<>();
        private final Set<Fact> subtracted;
        private final boolean over;

        Estimate(Set<Fact> subtracted, boolean over) {
            this.subtracted = subtracted;
            this.over = over;
            int size;
            do {
                size = facts.size();
                world.rewrites.forEach((name, rewrite) -> {
                    for (String id : RandomWorld.IDS) {
                        String object = name.charAt(0) + ":" + id;
                        if (holds(rewrite, object) || subject.equals(object + name.substring(1))) {
                            facts.add(new Fact(name.substring(2), object));
                        }
                    }
                });
            } while (facts.size() > size);
        }

        private boolean holds(Rewrite rewrite, String object) {
            if (rewrite instanceof Direct direct) {
                return world.tuples.stream().anyMatch(t -> counts(t, direct.relation(), object) && names(t.user()));
            } else if (rewrite instanceof Computed computed) {
                return facts.contains(new Fact(computed.relation(), object));
            } else if (rewrite instanceof FromParent from) {
                return world.tuples.stream()
                        .anyMatch(t ->
                                counts(t, "parent", object) && facts.contains(new Fact(from.relation(), t.user())));
            }
            Operation operation = (Operation) rewrite;
            boolean left = holds(operation.left(), object);
            boolean right = holds(operation.right(), object);
            if (right) {
                facts.add(new Fact(operation.right(), object));
            }
            return switch (operation.operator()) {
                case "or" -> left || right;
                case "and" -> left && right;
                default -> left && !subtracted.contains(new Fact(operation.right(), object));
            };
        }

        private boolean counts(Tuple tuple, String relation, String object) {
            Integer x = tuple.x() == null ? requestedX : tuple.x();
            return tuple.relation().equals(relation)
                    && tuple.object().equals(object)
                    && (!tuple.conditioned() || (x == null ? over : x == 1));
        }

        private boolean names(String user) {
            String[] userset = user.split("#");
            return userset.length == 2
                    ? facts.contains(new Fact(userset[1], userset[0]))
                    : user.equals(subject) || user.equals("user:*") && subject.startsWith("user:");
        }
    }
}
