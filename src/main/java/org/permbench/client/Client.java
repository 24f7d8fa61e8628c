package org.permbench.client;

import java.io.Serializable;
import java.sql.SQLException;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.permbench.answer.Expectation;
import org.permbench.answer.Outcome;
import org.permbench.answer.Reply;
import org.permbench.script.EvaluationException;
import org.permbench.script.Value;
import org.permbench.script.Variables;

/**
 * One connection and its variables. A transaction has three parts, of which only the second is timed: {@link #feed},
 * {@link #execute} and {@link #judge}.
 */
public final class Client implements AutoCloseable {
    public final Session session;
    public final SplittableRandom random;
    private final int maxTries;
    private final IdentityHashMap<Program, Interpreter> interpreters = new IdentityHashMap<>();
    Variables variables;
    private Expectation expected = Expectation.NOTHING;
    private @Nullable Outcome failure;
    private int retries;

    /**
     * What the clients of a step have in common.
     *
     * @param maxTries for a transaction that meets a serialization failure or a deadlock
     */
    public record Setup(Map<String, String> presets, long seed, int maxTries) implements Serializable {}

    /** {@code id} counts from 0. The same seed and id give the same draws. */
    public Client(Session session, Setup setup, int id) {
        this.session = session;
        this.maxTries = setup.maxTries();
        this.random = new SplittableRandom(new SplittableRandom(setup.seed()).nextLong() + id).split();
        this.variables = new Variables(random);
        variables.set("client_id", new Value.Int(id));
        variables.set("scale", new Value.Int(1));
        variables.set("random_seed", new Value.Int(setup.seed()));
        variables.set("default_seed", new Value.Int(new SplittableRandom(setup.seed()).nextLong()));
        setup.presets()
                .forEach((name, text) -> variables.set(
                        name, Feed.isInteger(text) ? new Value.Int(Long.parseLong(text)) : new Value.Text(text)));
    }

    private Client(Session session, Client earlier) {
        this.session = session;
        this.maxTries = earlier.maxTries;
        this.random = earlier.random;
        this.variables = earlier.variables;
        this.expected = earlier.expected;
    }

    /** A client on this one's connection that goes on with the variables and the draws of an earlier one. */
    public Client continuing(Client earlier) {
        return new Client(session, earlier);
    }

    public Session session() {
        return session;
    }

    /** A whole transaction, for callers that time nothing. */
    public Outcome transact(Job job, List<Value> row) {
        feed(job, row);
        execute(job);
        return judge(job);
    }

    /** Takes the next transaction's inputs and expected answers from a row of the job's feed. */
    public void feed(Job job, List<Value> row) {
        expected = Expectation.NOTHING;
        List<String> columns = job.feed().columns();
        for (int i = 0; i < columns.size(); i++) {
            String column = columns.get(i);
            if (Expectation.isReserved(column) && job.checks.isEmpty()) {
                expected = expected.with(column, row.get(i));
            }
            variables.set(column, row.get(i));
        }
        job.checks.forEach((name, check) -> expected = expected.with(name, check.evaluate(variables)));
    }

    /** Runs the script, and returns when its last reply has arrived. */
    public void execute(Job job) {
        retries = 0;
        if (maxTries == 1) {
            attempt(job.program, job.fed, expected);
            return;
        }
        // Every try starts from the same variables and draws the same numbers.
        Map<String, Value> before = variables.snapshot();
        long seed = random.nextLong();
        while (true) {
            variables = new Variables(new SplittableRandom(seed));
            variables.restore(before);
            if (!attempt(job.program, job.fed, expected) || retries + 1 == maxTries || !rollBack()) {
                return;
            }
            retries++;
        }
    }

    /** Checks the answers, runs the job's {@code verify} script, and leaves the connection outside any transaction. */
    public Outcome judge(Job job) {
        Outcome outcome = verdict(job, job.program);
        if (outcome.isRight() && job.verify != null) {
            attempt(job.verify, Set.of(), Expectation.NOTHING);
            return verdict(job, job.verify);
        }
        return outcome;
    }

    /** The main statement's answer in the transaction just judged, as {@code expect} would spell it. */
    public String answer(Job job) throws SQLException {
        Reply reply = mainReply(job);
        return reply == null
                ? ""
                : reply.cells(job.program.answer().column().orElse(null)).stream()
                        .map(cell -> Objects.toString(cell, ""))
                        .collect(Collectors.joining(","));
    }

    /**
     * Opens a transaction and runs the script up to its main statement, without the script's own commits. Returns that
     * statement, for the caller to explain before it rolls back. Needs the simple protocol.
     */
    public Optional<MainStatement> runUpToMainStatement(Job job, List<Value> row) throws SQLException {
        feed(job, row);
        return MainStatementFinder.run(session, job, variables);
    }

    /** What the main statement gave in the transaction just judged. */
    public Reply.Content content(Job job) {
        try {
            Reply reply = mainReply(job);
            return reply == null ? Reply.Content.SOMETHING : reply.content();
        } catch (SQLException closed) {
            return Reply.Content.SOMETHING;
        }
    }

    public int retries() {
        return retries;
    }

    /** The job's statements that this client has run since {@link #clearTimes}. */
    public List<StatementTime> times(Job job) {
        Interpreter interpreter = interpreters.get(job.program);
        if (interpreter == null) {
            return List.of();
        }
        StatementTimes times = interpreter.times;
        return job.program.requests().stream()
                .filter(request -> times.counts[request.index] > 0)
                .map(request -> new StatementTime(
                        request.index,
                        request.command.line(),
                        request.command.template().text(),
                        times.counts[request.index],
                        times.nanos[request.index]))
                .toList();
    }

    public void clearTimes() {
        interpreters.values().forEach(interpreter -> interpreter.times.clear());
    }

    private @Nullable Reply mainReply(Job job) throws SQLException {
        for (Interpreter.Answered answered : interpreter(job.program).answers()) {
            if (job.program.givesAnswer(answered.request())) {
                return answered.reply();
            }
        }
        return null;
    }

    private Interpreter interpreter(Program program) throws SQLException {
        Interpreter interpreter = interpreters.get(program);
        if (interpreter == null) {
            interpreter = new Interpreter(session, program, variables, StatementSender.of(session, program));
            interpreters.put(program, interpreter);
        }
        return interpreter;
    }

    /** Returns whether the try failed in a way that another may not. */
    private boolean attempt(Program program, Set<String> fed, Expectation expectation) {
        failure = null;
        try {
            interpreter(program).run(variables, fed, expectation);
        } catch (SQLException e) {
            failure = failed(program, e);
            return "40001".equals(e.getSQLState()) || "40P01".equals(e.getSQLState());
        } catch (EvaluationException | ScriptFault e) {
            failure = new Outcome(Outcome.Kind.ERROR, place(program) + ": " + e.getMessage());
        }
        return false;
    }

    private Outcome verdict(Job job, Program program) {
        Outcome outcome = failure;
        try {
            if (outcome == null) {
                outcome = compare(job, program);
            }
        } catch (SQLException e) {
            outcome = failed(program, e);
        }
        if (session.inTransaction() && !outcome.isFatal()) {
            // A refusal that was expected may be the script's last word.
            if (outcome.isRight() && !session.inFailedTransaction()) {
                outcome = new Outcome(
                        Outcome.Kind.ERROR,
                        program.source() + ": the script ends inside a transaction. Add a commit or a rollback.");
            }
            rollBack();
        }
        return outcome;
    }

    private Outcome compare(Job job, Program program) throws SQLException {
        for (Interpreter.Answered answered : interpreter(program).answers()) {
            Reply reply = answered.reply();
            if (reply == null) {
                continue;
            }
            Expectation wanted = answered.expected();
            boolean main = program.givesAnswer(answered.request());
            String difference = wanted.difference(
                    reply,
                    answered.request().writes,
                    main ? program.answer().column().orElse(null) : null,
                    !main || program.answer().ordered());
            if (difference != null) {
                String place =
                        program.source() + ":" + answered.request().command.line();
                return new Outcome(
                        Outcome.Kind.WRONG, "wrong answer" + inputs(job) + ": " + difference + " (" + place + ")");
            }
        }
        return Outcome.RIGHT;
    }

    private String inputs(Job job) {
        Set<String> names = new LinkedHashSet<>(job.feed().columns());
        names.addAll(job.program.assigned());
        String values = names.stream()
                .filter(name -> !Expectation.isReserved(name))
                .flatMap(name ->
                        Optional.ofNullable(variables.get(name)).map(value -> name + "=" + value.text()).stream())
                .collect(Collectors.joining(", "));
        return values.isEmpty() ? "" : " for " + values;
    }

    private Outcome failed(Program program, SQLException e) {
        boolean lost = session.isClosed() || String.valueOf(e.getSQLState()).matches("57P0[1-5]|0800[036]");
        Outcome.Kind kind = session.timedOut() ? Outcome.Kind.TIMEOUT : lost ? Outcome.Kind.LOST : Outcome.Kind.ERROR;
        return new Outcome(kind, place(program) + ": " + session.explain(e));
    }

    private String place(Program program) {
        Interpreter interpreter = interpreters.get(program);
        return interpreter == null ? program.source() : interpreter.place();
    }

    /** A connection that cannot roll back is lost, which its next statement reports. */
    private boolean rollBack() {
        try {
            if (session.inTransaction()) {
                session.execute("rollback");
            }
            return true;
        } catch (SQLException lost) {
            return false;
        }
    }

    @Override
    public void close() {
        session.close();
    }
}
