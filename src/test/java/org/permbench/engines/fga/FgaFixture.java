package org.permbench.engines.fga;

import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.permbench.engines.fga.FgaStore.Options;

/** Installs the engine once for a class, and starts each test with an empty store. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class FgaFixture {
    static final String TEAMS_AND_DOCS = """
            type user
            type team
              relations
                define member: [user, team#member]
            type doc
              relations
                define parent: [doc]
                define viewer: [user, user:*, user with small, team#member] or viewer from parent
                define blocked: [user, user with small, team#member]
                define reader: viewer but not blocked
            condition small(x: int) {
              x < 10
            }
            """;

    /** Any contextual tuple takes a question to the general evaluator. */
    static final Options GENERAL = new Options(FgaStore.keys("user:zoe member team:z"), null, null);

    FgaStore store;

    @BeforeAll
    void install() throws Exception {
        store = new FgaStore();
    }

    @BeforeEach
    void empty() throws SQLException {
        store.clear();
    }

    @AfterAll
    void drop() throws SQLException {
        store.close();
    }
}
