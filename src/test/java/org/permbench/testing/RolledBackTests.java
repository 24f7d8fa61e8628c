package org.permbench.testing;

import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.permbench.jdbc.Queries;

/** Tests that share a database and a connection, each in a transaction that is rolled back. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class RolledBackTests {
    protected TestDatabase database;
    protected Connection connection;
    protected Queries session;

    /** For a {@code @BeforeAll} method. */
    protected void createDatabase(String sql) throws SQLException {
        database = new TestDatabase();
        database.execute(sql);
        connection = database.connect();
        session = new Queries(connection);
    }

    @BeforeEach
    protected void begin() throws SQLException {
        session.run("begin");
    }

    @AfterEach
    protected void rollBack() throws SQLException {
        session.run("rollback");
    }

    @AfterAll
    protected void dropDatabase() throws SQLException {
        connection.close();
        database.close();
    }
}
