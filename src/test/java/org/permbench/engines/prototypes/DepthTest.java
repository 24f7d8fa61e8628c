package org.permbench.engines.prototypes;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.permbench.engines.prototypes.Fact.Grant;
import org.permbench.engines.prototypes.Fact.Link;
import org.permbench.testing.TestDatabase;

/** An engine with a closure refuses cycles and chains of over ten links. The one without takes both. */
class DepthTest {
    private static final TypedId USER = new TypedId("user", 0);

    private final List<Fact> facts = new ArrayList<>();

    @ParameterizedTest
    @CsvSource({"POLICY_FIRST, club", "POLICY_FIRST, shelf", "COMPILED_MODEL, club", "COMPILED_MODEL, shelf"})
    void aChainHasAtMostTenLinksAndNoCycle(Prototype engine, String type) throws Exception {
        List<TypedId> nodes = TypedId.range(type, 13);
        try (TestDatabase database = engine.install()) {
            chain(database, nodes.subList(1, 12));
            // A short cut does not make the long way shorter.
            add(database, new Link(nodes.get(1), nodes.get(11)));

            for (Link link : List.of(new Link(nodes.get(0), nodes.get(1)), new Link(nodes.get(11), nodes.get(12)))) {
                assertThatThrownBy(() -> database.column(link.add()))
                        .hasMessageContainingAll("too deep", "up to " + type + ":", "11 links", "The limit is 10")
                        .hasFieldOrPropertyWithValue("SQLState", "54000");
            }
            for (Link link : List.of(new Link(nodes.get(11), nodes.get(1)), new Link(nodes.get(0), nodes.get(0)))) {
                assertThatThrownBy(() -> database.column(link.add()))
                        .hasMessageContainingAll("cycle: " + type + ":", "nested in itself")
                        .hasFieldOrPropertyWithValue("SQLState", "42P19");
            }

            Link bottom = new Link(nodes.get(1), nodes.get(2));
            database.column(bottom.remove());
            facts.remove(bottom);
            add(database, new Link(nodes.get(11), nodes.get(12)));
            assertThatThrownBy(() -> database.column(bottom.add())).hasMessageContaining("too deep");
        }
    }

    @Test
    void tupleCoreFollowsLongCycles() throws Exception {
        List<TypedId> clubs = TypedId.range("club", 60);
        List<TypedId> shelves = TypedId.range("shelf", 60);
        try (TestDatabase database = Prototype.TUPLE_CORE.install()) {
            chain(database, clubs);
            chain(database, shelves);
            add(database, new Link(clubs.get(59), clubs.get(0)));
            add(database, new Link(shelves.get(59), shelves.get(40)));
            add(database, new Link(USER, clubs.get(30)));
            add(database, new Grant(clubs.get(29), "reader", shelves.get(35)));
            new NaiveLibrary(facts).verify(database, USER, "read", shelves);
        }
    }

    @Test
    void tupleCoreMeetsBetweenTwoWideFrontiers() throws Exception {
        List<TypedId> clubs = TypedId.range("club", 90);
        List<TypedId> books = TypedId.range("book", 2);
        try (TestDatabase database = Prototype.TUPLE_CORE.install()) {
            for (int n = 0; n < 30; n++) {
                add(database, new Link(USER, clubs.get(n)));
                add(database, new Grant(clubs.get(30 + n), "reader", books.get(0)));
                add(database, new Grant(clubs.get(60 + n), "reader", books.get(1)));
            }
            add(database, new Link(clubs.get(7), clubs.get(77)));
            new NaiveLibrary(facts).verify(database, USER, "read", books);
        }
    }

    private void chain(TestDatabase database, List<TypedId> nodes) throws SQLException {
        for (int n = 1; n < nodes.size(); n++) {
            add(database, new Link(nodes.get(n - 1), nodes.get(n)));
        }
    }

    private void add(TestDatabase database, Fact fact) throws SQLException {
        database.column(fact.add());
        facts.add(fact);
    }
}
