package org.permbench.endpoint;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.permbench.jdbc.Queries;
import org.permbench.jdbc.TransactionControl;
import org.permbench.script.SqlText;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;

/**
 * Makes each transaction of a connection read-only, or gives it settings, and leaves nothing in the session. Behind a
 * pooler the session is not ours: the next transaction on it may be the application's.
 *
 * <p>A {@code begin} gets {@code read only} added to its text. A statement outside a block gets a block of its own.
 */
final class PooledConnection {
    /**
     * What a request does to the transaction block.
     *
     * @param opensInTime whether its own begin comes early enough for all that must follow it
     */
    private record Request(boolean begins, boolean opensInTime, boolean ends) {}

    private final BaseConnection connection;
    private final boolean readOnly;
    private final String settings;

    private PooledConnection(Connection connection, boolean readOnly, Map<String, String> settings)
            throws SQLException {
        this.connection = connection.unwrap(BaseConnection.class);
        this.readOnly = readOnly;
        // Unlike a query, this leaves the script free to choose an isolation level.
        this.settings = settings.entrySet().stream()
                .map(setting ->
                        "set local " + setting.getKey() + " to " + value(setting.getKey(), setting.getValue()) + ";")
                .collect(Collectors.joining());
    }

    static Connection around(Connection connection, boolean readOnly, Map<String, String> settings)
            throws SQLException {
        PooledConnection pooled = new PooledConnection(connection, readOnly, settings);
        return proxy(Connection.class, (proxy, method, arguments) -> pooled.onConnection(method, arguments));
    }

    private @Nullable Object onConnection(Method method, @Nullable Object @Nullable [] arguments) throws Throwable {
        if (!Statement.class.isAssignableFrom(method.getReturnType())) {
            return call(connection, method, arguments);
        }
        Optional<Request> prepared = request(arguments);
        Object statement = Objects.requireNonNull(call(connection, method, arguments));
        return proxy(
                method.getReturnType(),
                (proxy, called, given) -> called.getName().startsWith("execute")
                        ? execute(
                                statement,
                                called,
                                given,
                                prepared.isPresent()
                                        ? prepared.get()
                                        : request(given).orElseThrow())
                        : call(statement, called, given));
    }

    /** Reads the SQL among a call's arguments, and replaces it with what is to be sent. */
    private Optional<Request> request(@Nullable Object @Nullable [] arguments) throws SQLException {
        if (arguments == null || !(arguments[0] instanceof String sql)) {
            return Optional.empty();
        }
        List<String> statements = TransactionControl.split(sql);
        List<TransactionControl> controls =
                statements.stream().map(TransactionControl::of).toList();
        for (int i = 0; i < statements.size() - 1; i++) {
            if (controls.get(i).ends()) {
                throw new SQLException(
                        "through a pooler, one request cannot go on after a commit or a rollback. Send what follows on its own",
                        "0A000");
            }
        }
        boolean begins = controls.indexOf(TransactionControl.BEGIN) == 0;
        int end = begins ? sql.indexOf(statements.get(0)) + statements.get(0).length() : 0;
        arguments[0] = begins && readOnly ? sql.substring(0, end) + "\nread only" + sql.substring(end) : sql;
        return Optional.of(new Request(
                controls.contains(TransactionControl.BEGIN),
                begins && (controls.size() == 1 || settings.isEmpty()),
                !controls.isEmpty() && controls.get(0).ends()));
    }

    private @Nullable Object execute(
            Object statement, Method method, @Nullable Object @Nullable [] arguments, Request request)
            throws Throwable {
        Queries queries = new Queries(connection);
        if (connection.getTransactionState() != TransactionState.IDLE || request.ends()) {
            return call(statement, method, arguments);
        }
        if (request.opensInTime()) {
            Object result = call(statement, method, arguments);
            if (!settings.isEmpty()) {
                queries.run(settings);
            }
            return result;
        }
        queries.run((readOnly ? "begin read only;" : "begin;") + settings);
        try {
            return call(statement, method, arguments);
        } finally {
            // After an error the server takes this for a rollback.
            if (!request.begins()
                    && !connection.isClosed()
                    && connection.getTransactionState() != TransactionState.IDLE) {
                queries.run("commit");
            }
        }
    }

    /** {@code set} would take a quoted list for one name. */
    private static String value(String name, String value) {
        return name.equalsIgnoreCase("search_path") || name.equalsIgnoreCase("temp_tablespaces")
                ? Arrays.stream(value.split(",", -1))
                        .map(String::strip)
                        .map(item -> item.matches("\"[^\"]+\"") ? item : SqlText.literal(item.toLowerCase(Locale.ROOT)))
                        .collect(Collectors.joining(", "))
                : SqlText.literal(value);
    }

    private static @Nullable Object call(Object target, Method method, @Nullable Object @Nullable [] arguments)
            throws Throwable {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw Objects.requireNonNullElse(e.getCause(), e);
        }
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(
                Proxy.newProxyInstance(PooledConnection.class.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
