package org.permbench.client;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.permbench.answer.Expectation;
import org.permbench.jdbc.SqlErrors;
import org.permbench.script.EvaluationException;
import org.permbench.script.SqlText;
import org.permbench.script.Variables;

/** Runs a script inside one open transaction, and stops just before its main statement. */
final class MainStatementFinder implements StatementSender {
    private static final Set<String> EXPLAINABLE =
            Set.of("select", "with", "table", "values", "insert", "update", "delete", "merge");

    private final Program program;
    private final PastingSender sender;
    private final Statement nothing;
    private Optional<MainStatement> reached = Optional.empty();

    private MainStatementFinder(Session session, Program program) throws SQLException {
        this.program = program;
        this.sender = new PastingSender(session, program);
        this.nothing = session.connection().createStatement();
    }

    /** Empty if there is no main statement that can be explained. */
    static Optional<MainStatement> run(Session session, Job job, Variables variables) throws SQLException {
        session.execute("begin");
        if (job.program.requests().stream()
                .noneMatch(request -> job.program.givesAnswer(request) && isExplainable(request))) {
            return Optional.empty();
        }
        MainStatementFinder finder = new MainStatementFinder(session, job.program);
        try {
            new Interpreter(session, job.program, variables, finder).run(variables, job.fed, Expectation.NOTHING);
        } catch (ScriptFault | EvaluationException stopped) {
            // Either the main statement was reached, or the load will report this fault.
        }
        return finder.reached;
    }

    @Override
    public Statement send(Request request, Variables variables) throws SQLException {
        // Joined statements could hide a commit.
        boolean joined = request.command.template().statements() > 1;
        if (program.givesAnswer(request) || joined) {
            reached = !joined && isExplainable(request)
                    ? Optional.of(MainStatement.of(request, sender.text(request, variables), variables))
                    : Optional.empty();
            throw new ScriptFault("stopped");
        }
        if (request.control == Request.Control.BEGIN || request.control == Request.Control.END) {
            return nothing;
        }
        return request.writes && isExplainable(request) && !program.setsAnswers()
                ? write(request, variables)
                : sender.send(request, variables);
    }

    /** A write that a policy refuses takes the place of the main statement, which would never be reached. */
    private Statement write(Request request, Variables variables) throws SQLException {
        nothing.execute("savepoint permbench_write");
        try {
            return sender.send(request, variables);
        } catch (SQLException e) {
            if (!SqlErrors.isPolicyRefusal(e)) {
                throw e;
            }
            nothing.execute("rollback to permbench_write");
            reached = Optional.of(MainStatement.of(request, sender.text(request, variables), variables));
            throw new ScriptFault("stopped");
        }
    }

    private static boolean isExplainable(Request request) {
        List<String> words = SqlText.leadingWords(request.command.template().text(), 1);
        return !words.isEmpty() && EXPLAINABLE.contains(words.get(0));
    }
}
