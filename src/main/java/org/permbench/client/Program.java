package org.permbench.client;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.permbench.answer.Expectation;
import org.permbench.input.SetupException;
import org.permbench.script.Command;
import org.permbench.script.Script;
import org.permbench.script.SqlTemplate;
import org.permbench.suite.Answer;

/** A script made ready for the variables that it will be given. It is immutable, and shared by a step's clients. */
final class Program {
    static final List<String> AUTOMATIC = List.of("client_id", "scale", "random_seed", "default_seed");

    private final Script script;
    private final Answer answer;
    private final List<Request> requests = new ArrayList<>();
    private final IdentityHashMap<Command.Sql, Request> byCommand = new IdentityHashMap<>();
    private final Set<String> assigned = new LinkedHashSet<>();
    private final Set<Request> answering = new HashSet<>();
    private final Set<String> known = new HashSet<>(AUTOMATIC);
    private boolean captures;
    private boolean sleeps;

    /** {@code given} names the variables that have a value when the script starts, and {@code fed} those of them that a feeder gives. */
    Program(Script script, Answer answer, Collection<String> given, Set<String> fed) {
        this.script = script;
        this.answer = answer;
        visit(command -> {
            if (command instanceof Command.Assign assign) {
                assigned.add(assign.name());
            }
            sleeps |= command instanceof Command.Sleep;
            captures |= command instanceof Command.Sql sql && sql.capture() != Command.Capture.NONE;
        });
        known.addAll(given);
        known.addAll(assigned);
        visit(command -> {
            if (command instanceof Command.Sql sql) {
                Request request = new Request(requests.size(), sql, this::mayKnow, fed::contains);
                requests.add(request);
                byCommand.put(sql, request);
            }
        });
        Integer named = answer.statement().orElse(null);
        if (named == null) {
            // A closing "reset role" has no answer, but a "set role" may be what is expected to fail.
            boolean refusal = fed.contains("expect_error") || answer.checks().containsKey("expect_error");
            if (refusal || !markLast(script.commands(), request -> !request.configures)) {
                markLast(script.commands(), request -> true);
            }
        } else if (named <= requests.size()) {
            answering.add(requests.get(named - 1));
        } else {
            throw new SetupException(script.source() + ": answer.statement is " + named + ", but the script has only "
                    + requests.size() + " SQL statements.");
        }
    }

    /** Whether the script sets an expected answer itself. */
    boolean setsAnswers() {
        return assigned.stream().anyMatch(Expectation::isReserved);
    }

    /** With {@code \gset}, any name may turn out to be a variable. */
    boolean mayKnow(String variable) {
        return captures || known.contains(variable);
    }

    boolean knows(String variable) {
        return known.contains(variable);
    }

    boolean sleeps() {
        return sleeps;
    }

    String source() {
        return script.source();
    }

    Answer answer() {
        return answer;
    }

    List<Command> commands() {
        return script.commands();
    }

    List<Request> requests() {
        return requests;
    }

    Set<String> assigned() {
        return assigned;
    }

    Request request(Command.Sql command) {
        return Objects.requireNonNull(byCommand.get(command));
    }

    /** Whether this is the main statement, to which a feeder's answers apply. */
    boolean givesAnswer(Request request) {
        return answering.contains(request);
    }

    /** The request that stands for a batch: the main statement if that is in it, and otherwise the last. */
    Request mainOf(List<Request> batch) {
        for (Request request : batch) {
            if (givesAnswer(request)) {
                return request;
            }
        }
        return batch.get(batch.size() - 1);
    }

    /** Every variable that the script reads or sets. */
    Set<String> mentioned() {
        Set<String> names = new LinkedHashSet<>(assigned);
        visit(command -> {
            if (command instanceof Command.Sql sql) {
                sql.template().parts().stream()
                        .filter(part -> part.context() != SqlTemplate.Context.COMMENT)
                        .forEach(part -> {
                            if (part instanceof SqlTemplate.Variable variable) {
                                names.add(variable.name());
                            }
                        });
            } else if (command instanceof Command.Assign assign) {
                names.addAll(assign.value().variables());
            } else if (command instanceof Command.If branch) {
                names.addAll(branch.condition().variables());
            } else if (command instanceof Command.Sleep sleep) {
                names.addAll(sleep.amount().variables());
            }
        });
        return names;
    }

    /** Visits every command in the order written, the nested ones too. */
    void visit(Consumer<Command> visitor) {
        visit(script.commands(), visitor);
    }

    private static void visit(List<Command> commands, Consumer<Command> visitor) {
        for (Command command : commands) {
            visitor.accept(command);
            if (command instanceof Command.If branch) {
                visit(branch.then(), visitor);
                visit(branch.otherwise(), visitor);
            } else if (command instanceof Command.Pipeline pipeline) {
                visit(pipeline.body(), visitor);
            }
        }
    }

    /** Marks the last eligible statement that is no transaction control, in each branch of a closing {@code \if}. */
    private boolean markLast(List<Command> commands, Predicate<Request> eligible) {
        for (int i = commands.size() - 1; i >= 0; i--) {
            Command command = commands.get(i);
            if (command instanceof Command.Sql sql
                    && request(sql).control == Request.Control.NONE
                    && eligible.test(request(sql))) {
                return answering.add(request(sql));
            }
            if (command instanceof Command.Pipeline pipeline && markLast(pipeline.body(), eligible)) {
                return true;
            }
            if (command instanceof Command.If branch) {
                boolean then = markLast(branch.then(), eligible);
                boolean otherwise = markLast(branch.otherwise(), eligible);
                if (then || otherwise) {
                    return true;
                }
            }
        }
        return false;
    }
}
