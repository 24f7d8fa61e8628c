package org.permbench.engines.prototypes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.permbench.engines.prototypes.Fact.Grant;
import org.permbench.engines.prototypes.Fact.Link;
import org.permbench.testing.TestDatabase;

/** Closures stay right, and free of cycles, when several transactions change a hierarchy at once. */
@ParameterizedClass
@EnumSource(names = {"POLICY_FIRST", "COMPILED_MODEL"})
@Timeout(120)
class ConcurrentClosureTest {
    private static final int WRITERS = 4;
    private static final List<TypedId> USERS = TypedId.range("user", 6);
    private static final List<TypedId> CLUBS = TypedId.range("club", 6);
    private static final List<TypedId> SHELVES = TypedId.range("shelf", 6);
    private static final List<TypedId> BOOKS = TypedId.range("book", 6);

    @Parameter
    private Prototype engine;

    private final ExecutorService threads = Executors.newFixedThreadPool(WRITERS);
    private final Set<Fact> facts = ConcurrentHashMap.newKeySet();
    private TestDatabase database;

    /** User n is in club n, which reads shelf n, which holds book n, so the answers show both closures. */
    @BeforeEach
    void install() throws Exception {
        database = engine.install();
        for (int n = 0; n < USERS.size(); n++) {
            facts.add(new Link(USERS.get(n), CLUBS.get(n)));
            facts.add(new Grant(CLUBS.get(n), "reader", SHELVES.get(n)));
            facts.add(new Link(BOOKS.get(n), SHELVES.get(n)));
        }
        for (Fact fact : facts) {
            database.column(fact.add());
        }
    }

    @AfterEach
    void close() throws SQLException {
        threads.shutdownNow();
        database.close();
    }

    @Test
    void racingWritersLeaveTheClosureOfWhatTheyCommitted() throws Exception {
        for (int round = 0; round < 6; round++) {
            List<Future<?>> writers = new ArrayList<>();
            for (int writer = 0; writer < WRITERS; writer++) {
                int own = writer;
                Random random = new Random(round * WRITERS + writer);
                writers.add(threads.submit(() -> toggleLinks(own, random)));
            }
            for (Future<?> writer : writers) {
                writer.get();
            }
            verify();
        }
    }

    @Test
    void twoHalvesOfAChainAreJoined() throws Exception {
        Link lower = new Link(CLUBS.get(0), CLUBS.get(1));
        Link upper = new Link(CLUBS.get(1), CLUBS.get(2));
        overlap(lower.add(), upper.add()).get();
        facts.addAll(List.of(lower, upper));
        verify();
    }

    @Test
    void aNewLinkInheritsNothingThroughOneThatIsBeingRemoved() throws Exception {
        Link lower = new Link(SHELVES.get(0), SHELVES.get(1));
        Link upper = new Link(SHELVES.get(1), SHELVES.get(2));
        database.column(upper.add());
        overlap(upper.remove(), lower.add()).get();
        facts.add(lower);
        verify();
    }

    @Test
    void theSecondHalfOfACycleIsRefused() throws Exception {
        Link first = new Link(CLUBS.get(0), CLUBS.get(1));
        Future<?> second = overlap(first.add(), new Link(CLUBS.get(1), CLUBS.get(0)).add());
        assertThatThrownBy(second::get).hasMessageContaining("cycle: ");
        facts.add(first);
        verify();
    }

    @Test
    void aGrantDoesNotWaitForANesting() throws Exception {
        try (Connection nesting = database.connect();
                Statement statement = nesting.createStatement()) {
            nesting.setAutoCommit(false);
            statement.execute(new Link(CLUBS.get(0), CLUBS.get(1)).add());
            Grant grant = new Grant(USERS.get(0), "reader", BOOKS.get(5));
            database.execute("set lock_timeout = '1s'; " + grant.add());
            facts.add(grant);
        }
        verify();
    }

    @Test
    void aSnapshotThatCouldBeStaleIsRefused() {
        String sql = "begin isolation level repeatable read; " + new Link(CLUBS.get(0), CLUBS.get(1)).add();
        assertThatThrownBy(() -> database.execute(sql)).hasMessageContaining("isolation level repeatable read");
    }

    /** Starts the second statement while the first is uncommitted, and commits once it waits or has ended. */
    private Future<?> overlap(String first, String second) throws Exception {
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            statement.execute(first);
            Future<?> other = threads.submit(() -> {
                database.execute(second);
                return null;
            });
            String waiting = "select 1 from pg_stat_activity"
                    + " where datname = current_database() and wait_event_type = 'Lock'";
            while (!other.isDone() && database.column(waiting).isEmpty()) {
                Thread.sleep(5);
            }
            connection.commit();
            return other;
        }
    }

    /** Each link belongs to one writer, who therefore knows whether it exists. Some changes are rolled back. */
    private int toggleLinks(int writer, Random random) throws SQLException {
        int committed = 0;
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            while (committed < 10) {
                List<TypedId> nodes = random.nextBoolean() ? CLUBS : SHELVES;
                Link link = new Link(nodes.get(random.nextInt(6)), nodes.get(random.nextInt(6)));
                boolean exists = facts.contains(link);
                boolean own = (link.lower().number() + link.upper().number()) % WRITERS == writer;
                // Adding less often than removing keeps the graph sparse, so that a lost link shows in the answers.
                if (!own || (!exists && random.nextInt(4) > 0)) {
                    continue;
                }
                try {
                    statement.execute(exists ? link.remove() : link.add());
                    if (random.nextInt(5) > 0) {
                        connection.commit();
                        assertThat(exists ? facts.remove(link) : facts.add(link))
                                .isTrue();
                        committed++;
                    }
                } catch (SQLException e) {
                    assertThat(e.getMessage()).contains("cycle: ");
                }
                connection.rollback();
            }
        }
        return committed;
    }

    private void verify() throws SQLException {
        NaiveLibrary naive = new NaiveLibrary(facts);
        assertThat(naive.hasCycle()).isFalse();
        for (TypedId user : USERS) {
            naive.verify(database, user, "read", BOOKS);
        }
    }
}
