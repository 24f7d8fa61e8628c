package org.permbench.engines.fga;

import static org.assertj.core.api.Assertions.assertThat;
import static org.permbench.engines.fga.RandomWorld.IDS;
import static org.permbench.engines.fga.RandomWorld.RELATIONS;
import static org.permbench.engines.fga.RandomWorld.TYPES;

import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.permbench.engines.fga.FgaStore.Options;

/** On random models, every query agrees with a naive evaluator, and so with every other. */
class FgaPropertyTest extends FgaFixture {
    private static final List<String> USERS = Stream.concat(IDS.stream(), Stream.of("unnamed"))
            .map(id -> "user:" + id)
            .toList();
    private static final List<String> USERSETS =
            IDS.stream().map(id -> "a:" + id + "#r0").toList();

    private RandomWorld world;

    /** {@code -Dfga.worlds=1000} searches for longer. */
    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("fga.worlds", 40));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void queriesAgreeWithTheNaiveEvaluator(long seed) throws Exception {
        writeValidModel(seed);
        List<Map<String, Object>> keys =
                world.tuples.stream().map(t -> FgaStore.key(t.text())).toList();
        int x = (int) seed % 2;

        int half = keys.size() / 2;
        store.writeAll(keys.subList(0, half));
        verifyExplicit(List.of("user:1"), keys.subList(half, keys.size()), x);

        store.writeAll(keys.subList(half, keys.size()));
        verifyExplicit(List.of(USERS.get(2), "user:*", "b:1#r1"), List.of(), x);
        verifyUsers(x);
        for (String user : USERS) {
            verifyCurrent(user);
        }
    }

    private void writeValidModel(long seed) throws Exception {
        for (int attempt = 0; attempt < 20; attempt++) {
            world = new RandomWorld(seed * 20 + attempt);
            try {
                store.model(world.dsl());
                return;
            } catch (SQLException e) {
                assertThat(e.getMessage()).as(world::toString).contains("can never hold");
            }
        }
        throw new AssertionError("20 models in a row were refused");
    }

    private void verifyExplicit(List<String> subjects, List<?> contextual, int x) throws SQLException {
        Options options = new Options(contextual, null, Map.of("x", x));
        for (String subject : subjects) {
            verify(
                    subject,
                    new NaiveEvaluator(world, subject, x),
                    (relation, object) -> store.check(subject, relation, object, options),
                    (type, relation) -> store.listObjects(subject, type, relation, options));
        }
    }

    private void verifyCurrent(String user) throws SQLException {
        store.become(user);
        verify("current " + user, new NaiveEvaluator(world, user, null), store::checkCurrent, store::listCurrent);
    }

    private interface Query<T> {
        T ask(String first, String second) throws SQLException;
    }

    private void verify(String who, NaiveEvaluator naive, Query<Boolean> check, Query<List<String>> list)
            throws SQLException {
        for (String type : TYPES) {
            for (String relation : RELATIONS) {
                for (String object : objects(type)) {
                    assertThat(check.ask(relation, object))
                            .as("check %s %s %s in%n%s", who, relation, object, world)
                            .isEqualTo(naive.has(relation, object));
                }
                assertThat(list.ask(type, relation))
                        .as("list %s %s %s in%n%s", who, relation, type, world)
                        .containsExactlyInAnyOrderElementsOf(objects(type).stream()
                                .filter(object -> naive.has(relation, object))
                                .toList());
            }
        }
    }

    /** All who are listed have the relation, and all who have it are listed, a user perhaps as the wildcard. */
    private void verifyUsers(int x) throws SQLException {
        Map<String, NaiveEvaluator> subjects = new LinkedHashMap<>();
        List.of(USERS, USERSETS, List.of("user:*"))
                .forEach(group -> group.forEach(s -> subjects.put(s, new NaiveEvaluator(world, s, x))));
        for (String type : TYPES) {
            for (String relation : RELATIONS) {
                for (String object : objects(type)) {
                    List<String> listed =
                            store.listUsers(object, relation, "user,a#r0", new Options(null, null, Map.of("x", x)));
                    List<String> holders = subjects.keySet().stream()
                            .filter(s -> subjects.get(s).has(relation, object))
                            .toList();
                    List<String> required = holders.stream()
                            .filter(s -> !USERS.contains(s) || !holders.contains("user:*"))
                            .toList();
                    assertThat(listed)
                            .as("users with %s on %s in%n%s", relation, object, world)
                            .doesNotHaveDuplicates()
                            .isSubsetOf(holders)
                            .containsAll(required);
                }
            }
        }
    }

    private static List<String> objects(String type) {
        return IDS.stream().map(id -> type + ":" + id).toList();
    }
}
