package org.permbench.engines.cedar;

import java.io.IOException;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;

/** One database for a test class. Each test finds it empty, with {@code user::"anne"} as the caller. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class CedarFixture {
    CedarStore store;

    @BeforeAll
    void install() throws SQLException, IOException {
        store = new CedarStore();
    }

    @BeforeEach
    void empty() throws SQLException {
        store.clear();
        store.become("user", "anne");
    }

    @AfterAll
    void drop() throws SQLException {
        store.close();
    }
}
