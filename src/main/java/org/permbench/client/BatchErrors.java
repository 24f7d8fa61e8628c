package org.permbench.client;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.permbench.script.Variables;

/**
 * Finds which statement of a batch failed, which the driver does not say. It sends the statements again one by one, in a
 * transaction that is rolled back, once for each kind of error.
 */
final class BatchErrors {
    private final Session session;
    private final StatementSender sender;
    private final Map<List<Object>, String> known = new HashMap<>();

    BatchErrors(Session session, StatementSender sender) {
        this.session = session;
        this.sender = sender;
    }

    /** The line of the statement, or all of the batch's lines if that cannot be told. {@code whole} says that the batch began its own transaction. */
    String lines(List<Request> batch, boolean whole, Variables variables, SQLException failure) {
        int first = batch.get(0).command.line();
        int last = batch.get(batch.size() - 1).command.line();
        String all = first == last ? String.valueOf(first) : first + "-" + last;
        String state = String.valueOf(failure.getSQLState());
        // Conflicts and cancellations would not happen again.
        if (first == last || !whole || session.isClosed() || state.matches("(40|57|08)...")) {
            return all;
        }
        return known.computeIfAbsent(
                List.of(List.copyOf(batch), state),
                key -> replay(batch, variables, state).orElse(all));
    }

    private Optional<String> replay(List<Request> batch, Variables variables, String state) {
        Optional<String> found = Optional.empty();
        try {
            if (session.inTransaction()) {
                session.execute("rollback");
            }
            session.execute("begin");
            for (Request request : batch) {
                try {
                    if (request.control != Request.Control.BEGIN && request.control != Request.Control.END) {
                        session.watched(() -> sender.send(request, variables));
                    }
                } catch (SQLException again) {
                    found = Optional.of(String.valueOf(request.command.line()))
                            .filter(line -> state.equals(again.getSQLState()));
                    break;
                }
            }
            session.execute("rollback");
        } catch (SQLException lost) {
            // The client's next statement reports it.
        }
        return found;
    }
}
