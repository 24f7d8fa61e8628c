package org.permbench.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.permbench.input.Folders;
import org.permbench.input.SetupException;
import org.permbench.result.PublishedExport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "report",
        description = "Makes index.html, summary.md, junit.xml and the CSV files from result files, with no database.",
        footer = {
            "  permbench report reports/nightly",
            "  permbench report reports/pg17 reports/pg18 --out reports/both",
            "  permbench report reports/nightly --published site/results",
            "",
            "The report of a single folder goes into that folder, unless --out is given."
        })
final class ReportCommand extends ResultsCommand {
    @Parameters(arity = "1..*", paramLabel = "RESULTS", description = "Result files, or runs' output folders.")
    private List<String> results = new ArrayList<>();

    @Option(names = "--baseline", paramLabel = "PATH", split = ",", description = "Stored results to compare with.")
    private List<String> baselines = new ArrayList<>();

    @Option(
            names = "--published",
            paramLabel = "DIR",
            description = "Writes the files that pg_permissions' site reads. Writes a report too only with --out.")
    private @Nullable String published;

    @Override
    public Integer call() {
        if (published != null) {
            PublishedExport.write(path(published), read(results))
                    .forEach(file -> console().println("Wrote " + Folders.shortName(file)));
        }
        if (published == null || out().isPresent()) {
            judge(results, baselines, Optional.of(out().orElseGet(this::ownFolder)));
        }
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
