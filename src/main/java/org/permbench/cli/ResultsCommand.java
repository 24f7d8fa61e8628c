package org.permbench.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.permbench.input.Folders;
import org.permbench.report.Reports;
import org.permbench.result.ResultFiles;
import org.permbench.result.RunResult;
import org.permbench.settings.Settings;
import org.permbench.verdict.RunVerdict;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A command that works from result files alone. */
@SuppressWarnings("NullAway.Init")
abstract class ResultsCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Option(names = "--out", paramLabel = "DIR", description = "The folder to write the report to.")
    private @Nullable String out;

    @Option(
            names = "--threshold",
            paramLabel = "PERCENT",
            description = "The smallest difference that counts. Default: the one that the run had.")
    private @Nullable String threshold;

    static Path path(String text) {
        return Folders.resolve(Folders.cwd(), text);
    }

    final PrintWriter console() {
        return command.commandLine().getOut();
    }

    final Optional<Path> out() {
        return Optional.ofNullable(out).map(ResultsCommand::path);
    }

    /** Prints the results' verdict, and writes their report if there is a folder for it. */
    final RunVerdict judge(List<String> resultPaths, List<String> baselinePaths, Optional<Path> folder) {
        List<RunResult> results = read(resultPaths);
        List<RunResult> baseline = read(baselinePaths);
        double fraction = threshold == null
                ? results.get(0).gate().threshold()
                : Settings.load(Map.of(), Map.of("threshold", threshold))
                        .gates()
                        .threshold();
        RunVerdict outcome = folder.isPresent()
                ? Reports.write(folder.get(), results, baseline, fraction)
                : Reports.judge(results, baseline, fraction);
        PrintWriter console = console();
        console.print(outcome.console());
        folder.ifPresent(written -> console.println("Report: " + Folders.shortName(written.resolve("index.html"))));
        console.flush();
        return outcome;
    }

    final List<RunResult> read(List<String> names) {
        List<Path> paths = names.stream().map(ResultsCommand::path).toList();
        ResultFiles.warnings(paths).forEach(console()::println);
        return ResultFiles.read(paths);
    }
}
