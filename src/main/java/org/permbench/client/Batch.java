package org.permbench.client;

import java.sql.Connection;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.permbench.script.Variables;
import org.postgresql.util.PGobject;

/** Statements that wait to go to the server together, in one round trip. */
final class Batch {
    private static final Pattern SETS_CONTEXT = Pattern.compile("(?is)\\s*set\\s.*|\\s*select\\s+set_config\\s*\\(.*");

    /** The JDBC statement for one sequence of requests. Without {@code types}, values are bound untyped. */
    private record Joined(PreparedStatement statement, List<String> types) {}

    private final Session session;
    private final Map<List<Request>, Joined> joined = new HashMap<>();
    private final List<Request> requests = new ArrayList<>();
    private final List<@Nullable String> values = new ArrayList<>();

    Batch(Session session) {
        this.session = session;
    }

    List<Request> requests() {
        return requests;
    }

    void add(Request request, Variables variables) {
        requests.add(request);
        for (String name : request.parameters()) {
            values.add(StatementSender.Bound.text(variables.get(name)));
        }
    }

    void clear() {
        requests.clear();
        values.clear();
    }

    /** The returned statement has one result for each request. */
    Statement send() throws SQLException {
        Joined batch = joined.get(requests);
        if (batch == null) {
            String sql = requests.stream().map(Request::jdbcSql).collect(Collectors.joining("\n;"));
            batch = new Joined(
                    session.connection()
                            .prepareStatement(sql, ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY),
                    parameterTypes());
            joined.put(List.copyOf(requests), batch);
        }
        bind(batch.statement, batch.types, values);
        batch.statement.execute();
        return batch.statement;
    }

    private static void bind(PreparedStatement statement, List<String> types, List<@Nullable String> values)
            throws SQLException {
        for (int i = 0; i < values.size(); i++) {
            if (types.isEmpty()) {
                statement.setObject(i + 1, values.get(i), Types.OTHER);
            } else {
                PGobject typed = new PGobject();
                typed.setType(types.get(i));
                typed.setValue(values.get(i));
                statement.setObject(i + 1, typed);
            }
        }
    }

    /**
     * The driver keeps to one round trip only when every value is typed, so this asks the server once. Names may resolve
     * only under the role or search path that the batch itself sets, so those statements run, and are rolled back.
     */
    private List<String> parameterTypes() throws SQLException {
        if (values.isEmpty()) {
            return List.of();
        }
        Connection connection = session.connection();
        boolean nested = session.inTransaction();
        session.execute(nested ? "savepoint permbench_types" : "begin");
        List<String> types = new ArrayList<>();
        try {
            for (Request request : requests) {
                int first = types.size();
                // The comment keeps this description out of the driver's cache for the real statement.
                try (PreparedStatement statement = connection.prepareStatement(request.jdbcSql() + "\n-- types")) {
                    ParameterMetaData parameters = statement.getParameterMetaData();
                    for (int i = 1; i <= parameters.getParameterCount(); i++) {
                        types.add(parameters.getParameterTypeName(i));
                    }
                    if (SETS_CONTEXT.matcher(request.jdbcSql()).matches()) {
                        bind(statement, List.of(), values.subList(first, types.size()));
                        statement.execute();
                    }
                }
            }
        } catch (SQLException undescribable) {
            // Such as a table that the batch creates. If the statement is at fault, sending it will say so.
            types.clear();
        }
        session.execute(nested ? "rollback to permbench_types; release permbench_types" : "rollback");
        return types;
    }
}
