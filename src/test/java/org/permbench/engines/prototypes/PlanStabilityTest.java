package org.permbench.engines.prototypes;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.permbench.engines.prototypes.Fact.Grant;
import org.permbench.engines.prototypes.Fact.Link;
import org.permbench.testing.TestDatabase;

/** Plans made while the statistics say "one row" still read a few pages for each lookup once the tables have grown. */
class PlanStabilityTest {
    private static final String PAGES_READ = "select sum(pg_stat_get_xact_blocks_fetched(oid)) from pg_class"
            + " where relnamespace = 'permissions'::regnamespace";

    @ParameterizedTest
    @EnumSource
    void pagesReadHardlyGrowWithTheTables(Prototype engine) throws Exception {
        try (TestDatabase database = engine.install()) {
            database.column(new Link(new TypedId("user", 99), new TypedId("club", 99)).add());
            database.column("vacuum analyze");
            // One transaction, so that no automatic analyze can rescue the plans, and the counters keep counting.
            database.column("begin");
            List<Long> tiny = pagesByStatement(database, 0);
            database.column(Prototype.resource("grow.sql"));
            List<Long> grown = pagesByStatement(database, 10);

            for (int i = 0; i < tiny.size(); i++) {
                // An index that was one page is now up to three deep.
                assertThat(grown.get(i)).as(statements(10).get(i)).isBetween(1L, 3 * tiny.get(i) + 10);
            }
        }
    }

    private static List<Long> pagesByStatement(TestDatabase database, int number) throws SQLException {
        List<Long> pages = new ArrayList<>();
        for (String sql : statements(number)) {
            long before = Long.parseLong(database.value(PAGES_READ));
            database.column(sql);
            pages.add(Long.parseLong(database.value(PAGES_READ)) - before);
        }
        return pages;
    }

    private static List<String> statements(int number) {
        TypedId user = new TypedId("user", number);
        TypedId club = new TypedId("club", number);
        TypedId outerClub = new TypedId("club", number + 1);
        TypedId book = new TypedId("book", number);
        TypedId shelf = new TypedId("shelf", number);
        TypedId outerShelf = new TypedId("shelf", number + 1);
        List<Fact> facts = List.of(
                new Link(user, club),
                new Link(club, outerClub),
                new Link(book, shelf),
                new Link(shelf, outerShelf),
                new Grant(outerClub, "reader", outerShelf));
        List<String> statements = new ArrayList<>();
        facts.forEach(fact -> statements.add(fact.add()));
        statements.add("select permissions.subject_can(%s, 'read', %s)".formatted(user.sql(), book.sql()));
        statements.add("select permissions.subject_accessible(%s, 'read', 'book')".formatted(user.sql()));
        facts.forEach(fact -> statements.add(fact.remove()));
        return statements;
    }
}
