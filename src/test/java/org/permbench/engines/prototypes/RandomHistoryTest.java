package org.permbench.engines.prototypes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.permbench.engines.prototypes.Fact.Grant;
import org.permbench.engines.prototypes.Fact.Link;
import org.permbench.testing.TestDatabase;

/** After every step of a seeded history of grants, revokes, nestings and un-nestings, the answers are the naive ones. */
class RandomHistoryTest {
    private static final List<TypedId> USERS = TypedId.range("user", 3);
    private static final List<TypedId> CLUBS = TypedId.range("club", 6);
    private static final List<TypedId> TENANTS = TypedId.range("tenant", 2);
    private static final List<TypedId> SHELVES = TypedId.range("shelf", 6);
    private static final List<TypedId> BOOKS = TypedId.range("book", 5);
    private static final List<List<TypedId>> OBJECTS = List.of(TENANTS, SHELVES, BOOKS);
    private static final int STEPS = 300;
    private static final int MOST_FACTS = 45;

    private final Random random = new Random(8);
    private final Set<Fact> facts = new LinkedHashSet<>();
    private final NaiveLibrary naive = new NaiveLibrary(facts);

    @ParameterizedTest
    @EnumSource
    void agreesWithTheNaiveEvaluator(Prototype engine) throws Exception {
        try (TestDatabase database = engine.install()) {
            for (int step = 0; step < STEPS; step++) {
                if (random.nextInt(MOST_FACTS * 2) < facts.size()) {
                    remove(database, random.nextInt(8) == 0 ? randomFact() : pick(new ArrayList<>(facts)));
                } else if (random.nextInt(30) == 0) {
                    deleteSubject(database, pick(pick(List.of(USERS, CLUBS))));
                } else if (random.nextInt(8) == 0) {
                    addBatch(engine, database, pick(List.of(CLUBS, SHELVES)));
                } else {
                    Fact fact = randomFact();
                    add(engine, database, List.of(fact), fact.add());
                }
                TypedId user = pick(USERS);
                for (List<TypedId> objects : OBJECTS) {
                    naive.verify(database, user, "read", objects);
                }
                naive.verify(database, user, "write", pick(OBJECTS));
            }
        }
    }

    private void add(Prototype engine, TestDatabase database, List<? extends Fact> added, String sql)
            throws SQLException {
        List<Fact> after = new ArrayList<>(facts);
        after.addAll(added);
        if (engine.keepsClosure() && new NaiveLibrary(after).hasCycle()) {
            assertThatThrownBy(() -> database.column(sql)).hasMessageContaining("cycle: ");
        } else {
            database.column(sql);
            facts.addAll(added);
        }
    }

    private void addBatch(Prototype engine, TestDatabase database, List<TypedId> nodes) throws SQLException {
        List<Link> links = Stream.generate(() -> new Link(pick(nodes), pick(nodes)))
                .limit(3)
                .toList();
        String sql = "select permissions.add_%s('%s', '{%s}', '%2$s', '{%s}')"
                .formatted(
                        nodes.get(0).isSubject() ? "members" : "parents",
                        nodes.get(0).type(),
                        links.stream().map(link -> link.lower().id()).collect(Collectors.joining(",")),
                        links.stream().map(link -> link.upper().id()).collect(Collectors.joining(",")));
        add(engine, database, links, sql);
    }

    private void remove(TestDatabase database, Fact fact) throws SQLException {
        assertThat(database.value(fact.remove())).as(fact.remove()).isEqualTo(facts.remove(fact) ? "t" : "f");
    }

    private void deleteSubject(TestDatabase database, TypedId subject) throws SQLException {
        int before = facts.size();
        facts.removeIf(fact -> subject.equals(fact instanceof Grant grant ? grant.subject() : ((Link) fact).lower()));
        assertThat(database.value("select permissions.delete_subject(" + subject.sql() + ")"))
                .isEqualTo(String.valueOf(before - facts.size()));
    }

    private Fact randomFact() {
        return switch (random.nextInt(7)) {
            case 0 -> new Link(pick(USERS), pick(CLUBS));
            case 1 -> new Link(pick(CLUBS), pick(CLUBS));
            case 2, 3, 4 ->
                new Link(pick(pick(List.of(SHELVES, BOOKS))), pick(pick(List.of(TENANTS, SHELVES, SHELVES))));
            default ->
                new Grant(
                        pick(pick(List.of(USERS, CLUBS))),
                        pick(List.of("reader", "reader", "writer", "writer", "banned")),
                        pick(pick(OBJECTS)));
        };
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
