package org.permbench.cli;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.permbench.advise.Advisor;
import org.permbench.input.SetupException;
import org.permbench.settings.Quantities;
import org.permbench.settings.Settings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "advise",
        description =
                "Tries rewrites and indexes on copies of a suite's database, and writes those that are faster and grant the same as a migration.",
        footer = {
            "  permbench advise my-suite --out advice",
            "  permbench advise my-suite --out advice --candidate mine.sql --only page",
            "  permbench run my-suite --patch none,advice/advice.sql",
            "",
            "Here clients is 1 and duration is 1s, unless given."
        })
final class AdviseCommand extends SettingsCommand {
    @Option(
            names = "--candidate",
            paramLabel = "FILE",
            description = "A change of your own, to be tried first. May be repeated.")
    private List<Path> candidates = new ArrayList<>();

    @Option(
            names = "--max-time",
            paramLabel = "TIME",
            description = "No candidate is begun this long after the seed. Default: 4m.")
    private String maxTime = "4m";

    @Override
    public Integer call() {
        Settings settings = settings(Advisor.DEFAULTS);
        Advisor advisor = new Advisor(settings, candidates, maxTime());
        if (settings.dryRun()) {
            System.out.println(advisor.describe());
        } else {
            advisor.run(System.out);
        }
        return 0;
    }

    private Duration maxTime() {
        try {
            return Quantities.time(maxTime);
        } catch (SetupException e) {
            throw new SetupException("--max-time: " + e.getMessage(), e);
        }
    }
}
