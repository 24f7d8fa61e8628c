package org.permbench.cli;

import java.util.Map;
import org.permbench.plan.Plan;
import org.permbench.run.Run;
import org.permbench.settings.Settings;
import org.permbench.suite.Suite;
import picocli.CommandLine.Command;

@Command(
        name = "validate",
        description = "Checks a suite, its files and the settings, and prints the plan. It needs no server.",
        footer = {"  permbench validate my-suite", "  permbench validate -f read.sql -D tenants=100"})
final class ValidateCommand extends SettingsCommand {
    @Override
    public Integer call() {
        Settings settings = settings(Map.of());
        if (Suite.of(settings.subjects()).stream().anyMatch(Suite::existingDatabase)) {
            // Nothing connects, so such a suite can be checked without its URL.
            settings = settings(Map.of("server", "external"));
        }
        Run.dryRun(Plan.of(settings), System.out);
        System.out.println("Valid. The SQL itself is first checked by the server, in a run.");
        return 0;
    }
}
