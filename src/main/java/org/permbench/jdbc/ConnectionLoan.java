package org.permbench.jdbc;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;

/**
 * Lends an open connection to code that takes only a URL, such as Gatling's {@code jdbcFeeder}. A URL alone could not
 * carry the time zone, the read-only mode behind a pooler, or the run's timeout.
 */
public final class ConnectionLoan extends Driver implements AutoCloseable {
    private final String url = "jdbc:permbench:" + UUID.randomUUID();
    private final Connection connection;

    private ConnectionLoan(Connection connection) {
        this.connection = connection;
    }

    /** Until the loan is closed, {@link DriverManager} gives this connection for its URL. */
    public static ConnectionLoan of(Connection connection) throws SQLException {
        ConnectionLoan loan = new ConnectionLoan(connection);
        DriverManager.registerDriver(loan);
        return loan;
    }

    public String url() {
        return url;
    }

    @Override
    public boolean acceptsURL(String asked) {
        return url.equals(asked);
    }

    @Override
    public @Nullable Connection connect(String asked, @Nullable Properties ignored) {
        return acceptsURL(asked) ? connection : null;
    }

    @Override
    public void close() throws SQLException {
        DriverManager.deregisterDriver(this);
    }
}
