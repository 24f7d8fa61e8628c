package org.permbench.client;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.permbench.answer.Expectation;
import org.permbench.answer.Reply;
import org.permbench.script.Command;
import org.permbench.script.Variables;
import org.permbench.settings.Protocol;

/** Runs one program on one session. It keeps the replies that are to be checked, and reads none of them. */
final class Interpreter {
    /** A statement's reply, and what it should be. The reply is null when the statement was rightly refused. */
    record Answered(
            Request request, Expectation expected, @Nullable Reply reply) {}

    final Program program;
    final StatementTimes times;
    private final Session session;
    private final StatementSender sender;
    private final Batch batch;
    private final BatchErrors batchErrors;
    private final boolean pipelineProtocol;
    private final List<Answered> answers = new ArrayList<>();
    private final List<@Nullable Expectation> batchExpectations = new ArrayList<>();
    private final List<Reply> replies = new ArrayList<>();

    private Variables variables;
    private Set<String> fed = Set.of();
    private @Nullable Expectation fromFeeder;
    private @Nullable Expectation fromSet;
    private boolean inPipeline;
    private boolean inBlock;
    private boolean refused;
    private int line;
    private @Nullable String failedLines;

    Interpreter(Session session, Program program, Variables variables, StatementSender sender) {
        this.session = session;
        this.program = program;
        this.variables = variables;
        this.times = new StatementTimes(program.requests().size());
        this.batch = new Batch(session);
        this.pipelineProtocol = session.protocol() == Protocol.PIPELINE;
        this.sender = sender;
        this.batchErrors = new BatchErrors(session, sender);
    }

    /** Runs the script once. The variables named in {@code fed} keep their values through its {@code \set}s. */
    void run(Variables variables, Set<String> fed, Expectation expected) throws SQLException {
        this.variables = variables;
        this.fed = fed;
        fromFeeder = expected;
        fromSet = null;
        inPipeline = false;
        inBlock = false;
        refused = false;
        failedLines = null;
        answers.clear();
        batch.clear();
        batchExpectations.clear();
        execute(program.commands());
        flush();
        if (fromSet != null || (fromFeeder != null && !fromFeeder.equals(Expectation.NOTHING))) {
            throw new ScriptFault("an answer was expected, but the statement that gives it never ran");
        }
    }

    /** The last run's replies: the main statement's, and all that have an expected answer. */
    List<Answered> answers() {
        return answers;
    }

    /** The file and line of the command that ran last. */
    String place() {
        return program.source() + ":" + (failedLines == null ? line : failedLines);
    }

    private void execute(List<Command> commands) throws SQLException {
        for (int i = 0; i < commands.size(); i++) {
            Command command = commands.get(i);
            line = command.line();
            if (command instanceof Command.Sql sql) {
                statement(program.request(sql));
            } else if (command instanceof Command.Assign assign) {
                assign(assign);
            } else if (command instanceof Command.If branch) {
                execute(branch.condition().evaluate(variables).isTrue() ? branch.then() : branch.otherwise());
            } else if (command instanceof Command.Sleep sleep) {
                flush();
                session.sleep(
                        sleep.unit().toNanos(sleep.amount().evaluate(variables).asLong()));
            } else if (command instanceof Command.Pipeline pipeline) {
                inPipeline = session.protocol() != Protocol.SIMPLE;
                execute(pipeline.body());
                inPipeline = false;
                flush();
            } else {
                flush(); // \syncpipeline
            }
        }
    }

    private void assign(Command.Assign assign) {
        if (fed.contains(assign.name())) {
            return;
        }
        if (Expectation.isReserved(assign.name())) {
            fromSet = (fromSet == null ? Expectation.NOTHING : fromSet)
                    .with(assign.name(), assign.value().evaluate(variables));
        } else {
            variables.set(assign.name(), assign.value().evaluate(variables));
        }
    }

    private void statement(Request request) throws SQLException {
        Expectation expected = expectation(request);
        if (refused && request.control == Request.Control.NONE) {
            return; // The server would ignore it until the script rolls back.
        }
        // In a batch, an error could not be told from another statement's.
        if ((inPipeline || pipelineProtocol) && !refused && (expected == null || expected.sqlState() == null)) {
            enqueue(request, expected);
        } else {
            flush();
            send(request, expected);
        }
    }

    private @Nullable Expectation expectation(Request request) {
        Expectation expected = fromSet;
        fromSet = null;
        if (fromFeeder != null && program.givesAnswer(request)) {
            expected = expected == null ? fromFeeder : expected.and(fromFeeder);
            fromFeeder = null;
        }
        if (request.control == Request.Control.BEGIN || request.control == Request.Control.END) {
            inBlock = request.control == Request.Control.BEGIN;
        }
        return expected;
    }

    private void send(Request request, @Nullable Expectation expected) throws SQLException {
        line = request.command.line();
        long start = session.busy();
        Statement statement;
        try {
            statement = sender.send(request, variables);
        } catch (SQLException e) {
            if (expected == null
                    || expected.sqlState() == null
                    || !expected.sqlState().equals(e.getSQLState())) {
                throw e;
            }
            answers.add(new Answered(request, expected, null));
            refused = session.inTransaction();
            return;
        } finally {
            times.add(request.index, session.idle() - start);
        }
        refused = refused && session.inFailedTransaction();
        if (expected != null || request.command.capture() != Command.Capture.NONE) {
            replies.clear();
            Reply.collect(statement, replies);
            keep(request, expected, replies);
        }
    }

    /** The pipeline protocol sends a batch where a transaction ends, so it never joins two into one. */
    private void enqueue(Request request, @Nullable Expectation expected) throws SQLException {
        batch.add(request, variables);
        batchExpectations.add(expected);
        if (!inPipeline && (!inBlock || request.command.capture() != Command.Capture.NONE)) {
            flush();
        }
    }

    private void flush() throws SQLException {
        List<Request> requests = batch.requests();
        if (requests.isEmpty()) {
            return;
        }
        Request timed = program.mainOf(requests);
        line = timed.command.line();
        boolean whole = !session.inTransaction();
        long start = session.busy();
        replies.clear();
        try {
            Reply.collect(batch.send(), replies);
        } catch (SQLException e) {
            failedLines = batchErrors.lines(requests, whole, variables, e);
            throw e;
        } finally {
            times.add(timed.index, session.idle() - start);
        }
        for (int i = 0; i < requests.size(); i++) {
            keep(requests.get(i), batchExpectations.get(i), replies.subList(i, i + 1));
        }
        batch.clear();
        batchExpectations.clear();
    }

    /** {@code results} has several replies when the request joins statements with {@code \;}. */
    private void keep(Request request, @Nullable Expectation expected, List<Reply> results) throws SQLException {
        Reply last = results.isEmpty() ? new Reply(null, 0) : results.get(results.size() - 1);
        if (expected != null) {
            answers.add(new Answered(request, expected, last));
        }
        if (request.command.capture() == Command.Capture.GSET) {
            long rows = last.rows() == null ? 0 : last.count();
            if (rows != 1) {
                throw new ScriptFault("\\gset needs exactly one row, and got " + rows);
            }
            last.store(request.command.prefix(), variables);
        } else if (request.command.capture() == Command.Capture.ASET) {
            for (Reply reply : results) {
                reply.store(request.command.prefix(), variables);
            }
        }
    }
}
