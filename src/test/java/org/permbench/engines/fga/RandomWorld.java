package org.permbench.engines.fga;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A random model with random tuples, over so few names that cycles are the rule. */
final class RandomWorld {
    static final List<String> TYPES = List.of("a", "b");
    static final List<String> RELATIONS = List.of("r0", "r1", "r2");
    /** One id of each form in which the engine stores them. */
    static final List<String> IDS = List.of("1", "sixteen-byte-id2", "00000000-0000-4000-8000-000000000003");

    sealed interface Rewrite {}

    record Direct(String relation) implements Rewrite {}

    record Computed(String relation) implements Rewrite {}

    record FromParent(String relation) implements Rewrite {}

    record Operation(Rewrite left, String operator, Rewrite right) implements Rewrite {}

    /** The condition, if there is one, holds when x is 1. Its stored context may leave x out. */
    record Tuple(
            String user,
            String relation,
            String object,
            boolean conditioned,
            @Nullable Integer x) {
        String text() {
            String context = x == null ? " one {}" : " one {\"x\": " + x + "}";
            return user + " " + relation + " " + object + (conditioned ? context : "");
        }
    }

    /** By {@code type#relation}. */
    final Map<String, Rewrite> rewrites = new LinkedHashMap<>();

    final List<Tuple> tuples = new ArrayList<>();

    private final Map<String, List<String>> restrictions = new LinkedHashMap<>();
    private final Random random;
    private final double operatorShare;
    private final double conditionShare;

    RandomWorld(long seed) {
        random = new Random(new Random(seed).nextLong());
        operatorShare = pick(List.of(0.0, 0.3, 0.3, 0.7));
        conditionShare = pick(List.of(0.0, 0.4));
        for (String type : TYPES) {
            restrictions.put(type + "#parent", restrictions(List.of("a", "b"), 1 + random.nextInt(2)));
            rewrites.put(type + "#parent", new Direct("parent"));
            for (int i = 0; i < RELATIONS.size(); i++) {
                rewrites.put(type + "#" + RELATIONS.get(i), rewrite(type, i, 2, true));
            }
        }
        restrictions.forEach(this::addTuples);
    }

    /** The model in OpenFGA's DSL. Some relation may be unsatisfiable, which makes it invalid. */
    String dsl() {
        StringBuilder dsl = new StringBuilder("type user\n");
        for (String type : TYPES) {
            dsl.append("type ").append(type).append("\n  relations\n");
            rewrites.forEach((name, rewrite) -> {
                if (name.startsWith(type + "#")) {
                    dsl.append("    define %s: %s\n".formatted(name.substring(2), text(type, rewrite, false)));
                }
            });
        }
        return dsl + "condition one(x: int) {\n  x == 1\n}\n";
    }

    @Override
    public String toString() {
        return dsl() + tuples.stream().map(Tuple::text).collect(Collectors.joining("\n"));
    }

    private String text(String type, Rewrite rewrite, boolean nested) {
        if (rewrite instanceof Operation o) {
            String text = text(type, o.left(), true) + " " + o.operator() + " " + text(type, o.right(), true);
            return nested ? "(" + text + ")" : text;
        } else if (rewrite instanceof Direct direct) {
            return restrictions.get(type + "#" + direct.relation()).toString();
        }
        return rewrite instanceof Computed c ? c.relation() : ((FromParent) rewrite).relation() + " from parent";
    }

    /** The DSL takes restrictions only as the first operand. Computed relations look back, so form no cycle. */
    private Rewrite rewrite(String type, int index, int depth, boolean first) {
        if (depth > 0 && random.nextDouble() < 0.3 * depth) {
            String operator = random.nextDouble() < operatorShare ? pick(List.of("and", "but not")) : "or";
            return new Operation(
                    rewrite(type, index, depth - 1, first), operator, rewrite(type, index, depth - 1, false));
        } else if (first && (index == 0 || random.nextDouble() < 0.7)) {
            // Usersets lean towards earlier relations, so that recursion does not swallow every operator.
            String userset = pick(TYPES) + "#" + RELATIONS.get(random.nextInt(index + 1));
            List<String> subjects = List.of("user", "user:*", userset, userset, pick(TYPES) + "#" + pick(RELATIONS));
            List<String> admitted = restrictions(subjects, random.nextInt(4));
            admitted.addAll(restrictions(List.of("user"), 1));
            restrictions.put(
                    type + "#" + RELATIONS.get(index),
                    admitted.stream().distinct().toList());
            return new Direct(RELATIONS.get(index));
        }
        return index > 0 && random.nextDouble() < 0.6
                ? new Computed(RELATIONS.get(random.nextInt(index)))
                : new FromParent(RELATIONS.get(random.nextInt(index + 1)));
    }

    private List<String> restrictions(List<String> subjects, int count) {
        List<String> admitted = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            admitted.add(pick(subjects) + (random.nextDouble() < conditionShare ? " with one" : ""));
        }
        return admitted;
    }

    private void addTuples(String name, List<String> admitted) {
        Map<String, Tuple> distinct = new LinkedHashMap<>();
        for (int i = 0; i < 6; i++) {
            String restriction = pick(admitted);
            String subject = restriction.split(" ")[0];
            String user = subject.endsWith("*") ? subject : subject.replaceFirst("^\\w+", "$0:" + pick(IDS));
            String object = name.charAt(0) + ":" + pick(IDS);
            Integer x = random.nextInt(3) == 0 ? null : pick(List.of(0, 1, 1));
            distinct.put(user + object, new Tuple(user, name.substring(2), object, restriction.contains(" "), x));
        }
        tuples.addAll(distinct.values());
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
