package org.permbench.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "compare",
        description = "Compares stored results with a baseline, and exits as a run with that baseline would.",
        footer = {
            "  permbench compare reports/before reports/after",
            "  permbench compare reports/baselines reports/nightly --threshold 10%% --out reports/comparison",
            "",
            "Variants that alternate in one run give tighter intervals: permbench run --impl a.sql,b.sql --rounds 6"
        })
final class CompareCommand extends ResultsCommand {
    @Parameters(index = "0", paramLabel = "BASELINE", description = "A result file, or a run's output folder.")
    private String baseline = "";

    @Parameters(index = "1..*", arity = "1..*", paramLabel = "RESULTS", description = "The results to judge.")
    private List<String> results = new ArrayList<>();

    @Override
    public Integer call() {
        return judge(results, List.of(baseline), out()).exitCode();
    }
}
