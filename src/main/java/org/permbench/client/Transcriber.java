package org.permbench.client;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.permbench.answer.Reply;
import org.permbench.jdbc.TransactionControl;
import org.permbench.script.Command;
import org.permbench.script.EvaluationException;
import org.permbench.script.Variables;

/** Goes through a script once, and writes its {@link Transcript}. */
final class Transcriber {
    private final Session session;
    private final Job job;
    private final Variables variables;
    private final List<Transcript.Transaction> transactions = new ArrayList<>();
    private final List<Transcript.Sent> current = new ArrayList<>();
    private final List<String> unsent = new ArrayList<>();
    private boolean inBlock;
    private boolean inPipeline;
    private int line;

    Transcriber(Session session, Job job, Variables variables) {
        this.session = session;
        this.job = job;
        this.variables = variables;
    }

    Transcript run() throws SQLException {
        Optional<String> failure = Optional.empty();
        try {
            follow(job.program.commands());
        } catch (SQLException e) {
            failure = Optional.of(session.explain(e));
        } catch (ScriptFault | EvaluationException e) {
            failure = Optional.of(String.valueOf(e.getMessage()));
        }
        end(false);
        if (session.inTransaction()) {
            session.execute("rollback");
        }
        String source = job.program.source();
        return new Transcript(
                source, List.copyOf(transactions), failure.map(reason -> source + ":" + line + ": " + reason));
    }

    private void follow(List<Command> commands) throws SQLException {
        for (Command command : commands) {
            line = command.line();
            if (command instanceof Command.Sql sql) {
                request(sql);
            } else if (command instanceof Command.Assign assign && !job.fed.contains(assign.name())) {
                variables.set(assign.name(), assign.value().evaluate(variables));
            } else if (command instanceof Command.If branch) {
                follow(branch.condition().evaluate(variables).isTrue() ? branch.then() : branch.otherwise());
            } else if (command instanceof Command.Pipeline pipeline) {
                inPipeline = true;
                follow(pipeline.body());
                inPipeline = false;
            }
            // Without a begin, one request or one stretch of a pipeline is a transaction.
            if (!inBlock && (!inPipeline || command instanceof Command.Sync)) {
                end(true);
            }
        }
    }

    private void request(Command.Sql command) throws SQLException {
        Request request = job.program.request(command);
        Map<String, String> inputs = new TreeMap<>();
        request.parameters()
                .forEach(name ->
                        Optional.ofNullable(variables.get(name)).ifPresent(value -> inputs.put(name, value.text())));
        for (String sql : TransactionControl.split(request.text(variables))) {
            TransactionControl control = TransactionControl.of(sql);
            if (control == TransactionControl.NONE) {
                current.add(new Transcript.Sent(line, sql, inputs, job.program.givesAnswer(request)));
                unsent.add(sql);
            } else if (control.ends()) {
                end(control == TransactionControl.COMMIT);
                inBlock = TransactionControl.chains(sql);
            } else {
                inBlock |= control == TransactionControl.BEGIN;
            }
        }
        if (command.capture() != Command.Capture.NONE) {
            capture(command.prefix());
        }
    }

    private void capture(String prefix) throws SQLException {
        if (!session.inTransaction()) {
            session.execute("begin");
        }
        for (String sql : unsent) {
            try (Statement statement = session.connection()
                    .createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY)) {
                statement.setEscapeProcessing(false);
                session.watched(() -> statement.execute(sql));
                if (sql.equals(unsent.get(unsent.size() - 1))) {
                    new Reply(statement.getResultSet(), 0).store(prefix, variables);
                }
            }
        }
        unsent.clear();
    }

    private void end(boolean commits) {
        if (!current.isEmpty()) {
            transactions.add(new Transcript.Transaction(List.copyOf(current), commits));
            current.clear();
        }
    }
}
