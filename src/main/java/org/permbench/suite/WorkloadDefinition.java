package org.permbench.suite;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.permbench.input.Folders;
import org.permbench.input.SetupException;
import org.permbench.input.SourceFile;
import org.permbench.input.Suggestions;
import org.permbench.script.Script;
import org.permbench.settings.Draw;

/**
 * A workload as a simulation writes it. What it leaves out comes from the suite's workload of the same name.
 *
 * @param feeder reads the feeder for a script
 */
public record WorkloadDefinition(
        String name,
        Optional<SourceFile> script,
        Optional<Function<SourceFile, Feeder>> feeder,
        Optional<Draw> draw,
        Optional<Answer> answer,
        boolean vacuum,
        boolean withoutRls) {
    public static WorkloadDefinition named(String name) {
        if (name.isBlank() || name.chars().anyMatch(Character::isISOControl)) {
            throw new SetupException("A workload's name must be one line of text.");
        }
        return new WorkloadDefinition(
                name, Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty(), false, false);
    }

    /** Reads a file that a simulation names: from the user's directory, or else from among the bundled files. */
    public static SourceFile file(String path) {
        Path own = Folders.resolve(Folders.cwd(), path);
        Path bundled = Folders.resolve(Folders.home(), path);
        return SourceFile.read(Files.exists(own) || !Files.exists(bundled) ? own : bundled);
    }

    /** The feeder in a file, for a script: a query, or else CSV. */
    public static Feeder feeder(SourceFile file, SourceFile script) {
        return file.name().toLowerCase(Locale.ROOT).endsWith(".sql")
                ? new Feeder.Query(file)
                : CsvFeeder.read(file, script.text());
    }

    public WorkloadDefinition withScript(SourceFile source) {
        return new WorkloadDefinition(name, Optional.of(source), feeder, draw, answer, vacuum, withoutRls);
    }

    public WorkloadDefinition withFeeder(Function<SourceFile, Feeder> reader, Optional<Draw> how) {
        return new WorkloadDefinition(name, script, Optional.of(reader), how, answer, vacuum, withoutRls);
    }

    public WorkloadDefinition withAnswer(Answer checked) {
        return new WorkloadDefinition(name, script, feeder, draw, Optional.of(checked), vacuum, withoutRls);
    }

    public WorkloadDefinition withFlags(boolean vacuumAfter, boolean meansNoRls) {
        return new WorkloadDefinition(name, script, feeder, draw, answer, vacuumAfter, meansNoRls);
    }

    /** Whether it only names a workload that is defined elsewhere. */
    public boolean isReference() {
        return equals(named(name));
    }

    /** {@code beforeSeed} is empty to leave that as the suite has it. */
    public Workload in(Suite suite, Optional<Boolean> beforeSeed) {
        Optional<Workload> own = suite.phases().stream()
                .flatMap(Phase::allWorkloads)
                .filter(each -> each.name().equals(name))
                .findFirst();
        SourceFile source = script.or(() -> own.map(Workload::source))
                .orElseThrow(() -> new SetupException(
                        "Suite " + suite.name() + ": " + Suggestions.unknown("workload", name, suite.workloadNames())
                                + " A new one needs script(...) or sql(...)."));
        return new Workload(
                name,
                source,
                Script.parse(source.name(), source.text()),
                feeder.map(reader -> reader.apply(source)).or(() -> own.flatMap(Workload::feeder)),
                draw.or(() -> own.map(Workload::draw)).orElse(Draw.UNIFORM),
                answer.or(() -> own.map(Workload::answer)).orElse(Answer.DEFAULT),
                own.map(Workload::probes).orElse(List.of()),
                beforeSeed.or(() -> own.map(Workload::beforeSeed)).orElse(false),
                vacuum || own.filter(Workload::vacuum).isPresent(),
                own.flatMap(Workload::verify),
                withoutRls || own.filter(Workload::withoutRls).isPresent());
    }
}
