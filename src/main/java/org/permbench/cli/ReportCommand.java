package org.permbench.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.permbench.input.SetupException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "report",
        description = "Makes index.html, summary.md, junit.xml and results.csv from result files, with no database.",
        footer = {
            "  permbench report reports/nightly",
            "  permbench report reports/pg17 reports/pg18 --out reports/both",
            "",
            "The report of a single folder goes into that folder, unless --out is given."
        })
final class ReportCommand extends ResultsCommand {
    @Parameters(arity = "1..*", paramLabel = "RESULTS", description = "Result files, or runs' output folders.")
    private List<String> results = new ArrayList<>();

    @Option(names = "--baseline", paramLabel = "PATH", split = ",", description = "Stored results to compare with.")
    private List<String> baselines = new ArrayList<>();

    @Override
    public Integer call() {
        judge(results, baselines, Optional.of(out().orElseGet(this::ownFolder)));
        return 0;
    }

    private Path ownFolder() {
        Path first = path(results.get(0));
        if (results.size() > 1 || Files.isRegularFile(first)) {
            throw new SetupException("say where the report of these results goes, with --out DIR.");
        }
        return first;
    }
}
