package org.permbench.engines.fga;

import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;

/** Installs the engine once for a class, and starts each test with an empty store. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class FgaFixture {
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
