package org.permbench.client;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.permbench.answer.Expectation;
import org.permbench.input.SetupException;
import org.permbench.input.Suggestions;
import org.permbench.script.Script;
import org.permbench.script.Template;
import org.permbench.settings.Protocol;
import org.permbench.suite.Answer;

/** A workload or a probe, ready to run: its scripts, and the rows that its feeder gave. */
public final class Job {
    final Program program;
    final @Nullable Program verify;
    final Set<String> fed;
    final Map<String, Template> checks;
    private final String name;
    private final Feed feed;
    private final Supplier<JobText> text;

    /**
     * Checks the scripts against the feeder and the protocol.
     *
     * @param presets the names of the variables that every client starts with
     */
    public Job(
            String name,
            Script script,
            @Nullable Script verify,
            Answer answer,
            Feed feed,
            Set<String> presets,
            Protocol protocol) {
        this.name = name;
        this.text = () -> JobText.of(name, script, verify, answer, presets, protocol);
        this.feed = feed;
        this.fed = new HashSet<>(feed.columns());
        Set<String> given = new HashSet<>(presets);
        given.addAll(fed);
        this.checks = answer.checks();
        checks.values().stream()
                .flatMap(check -> check.names().stream())
                .filter(used -> !given.contains(used))
                .findFirst()
                .ifPresent(unknown -> {
                    throw new SetupException(
                            name + ": in a check, " + Suggestions.unknown("value", unknown, feed.columns()));
                });
        this.program = new Program(script, answer, given, fed);
        ProgramValidator.validate(program, feed.columns(), protocol);
        given.addAll(program.assigned());
        this.verify = verify == null ? null : new Program(verify, Answer.DEFAULT, given, fed);
        if (this.verify != null) {
            ProgramValidator.validate(this.verify, feed.columns(), protocol);
        }
    }

    public String name() {
        return name;
    }

    /** All but its feed, for another JVM. */
    public JobText text() {
        return text.get();
    }

    public Feed feed() {
        return feed;
    }

    /** A warning for each column of the feeder that nothing uses, as its values are then silently not what is tested. */
    public List<String> unusedColumns() {
        Set<String> used = new LinkedHashSet<>(program.mentioned());
        used.addAll(verify == null ? Set.of() : verify.mentioned());
        checks.values().forEach(check -> used.addAll(check.names()));
        used.addAll(Expectation.RESERVED);
        List<String> unfed =
                used.stream().filter(variable -> !fed.contains(variable)).toList();
        boolean titled = feed.rows().stream()
                .limit(1)
                .flatMap(List::stream)
                .anyMatch(cell -> unfed.contains(cell.text().strip().toLowerCase(Locale.ROOT)));
        return feed.columns().stream()
                .filter(column -> !used.contains(column))
                .map(column -> name + ": the feeder's column " + column + " is not used by " + program.source() + "."
                        + (titled
                                ? " Its second line looks like the header. Start a title above the header with #."
                                : hint(column, unfed)))
                .toList();
    }

    private String hint(String column, List<String> unfed) {
        String near = Suggestions.didYouMean(column, unfed);
        if (near.isEmpty() && column.toLowerCase(Locale.ROOT).matches("expect.*|answer|result") && !isChecked()) {
            return " Did you mean \"expect\"?";
        }
        List<String> inputs =
                unfed.stream().filter(program.assigned()::contains).toList();
        return !near.isEmpty()
                ? near
                : inputs.isEmpty()
                        ? " Remove it, or use it as :" + column + "."
                        : " The script sets its own " + String.join(", ", inputs) + ".";
    }

    /** Whether its clients idle by design. */
    public boolean sleeps() {
        return program.sleeps();
    }

    /** Whether anything says what its answers should be. */
    public boolean isChecked() {
        return !checks.isEmpty()
                || feed.columns().stream().anyMatch(Feed::isAnswer)
                || program.setsAnswers()
                || (verify != null && verify.setsAnswers());
    }
}
