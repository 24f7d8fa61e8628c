package org.permbench.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import org.permbench.input.SetupException;
import org.permbench.plan.Plan;
import org.permbench.plan.Variant;
import org.permbench.run.Run;
import org.permbench.seed.TrialInstall;
import org.permbench.server.ServerSpec;
import org.permbench.server.Servers;
import org.permbench.settings.Settings;
import org.permbench.suite.Suite;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "validate",
        description = "Checks a suite, its files and the settings, and prints the set-up's files and the plan.",
        footer = {
            "  permbench validate my-suite",
            "  permbench validate my-suite --install",
            "  permbench validate -f read.sql -D tenants=100"
        })
final class ValidateCommand extends SettingsCommand {

    @Option(names = "--install", description = "Also try the set-up, on a server that is thrown away.")
    private boolean install;

    @Override
    public Integer call() {
        Settings settings = settings(Map.of());
        List<Suite> suites = Suite.of(settings.subjects());
        if (suites.stream().anyMatch(Suite::existingDatabase)) {
            if (install) {
                throw new SetupException("--install has nothing to try: nothing is installed in an existing database.");
            }
            // Nothing connects, so such a suite can be checked without its URL.
            settings = settings(Map.of("server", "external"));
        }
        PrintWriter out = out();
        suites.stream()
                .flatMap(suite -> suite.installation().setup().stream())
                .forEach(migrations -> migrations.describe().forEach(out::println));
        out.flush();
        Plan plan = Plan.of(settings);
        Run.dryRun(plan, System.out);
        if (install) {
            tryInstalling(plan, out);
        }
        out.println(
                install
                        ? "Valid, and the set-up installs. Seeds and workloads are first checked by the server, in a run."
                        : "Valid. The SQL itself is first checked by the server, in a run or with --install.");
        out.flush();
        return 0;
    }

    private static void tryInstalling(Plan plan, PrintWriter out) {
        if (plan.settings().servers().stream().anyMatch(ServerSpec.External.class::isInstance)) {
            throw new SetupException(
                    "--install uses only a server that it can throw away. Replace the url with --pg 18,"
                            + " --image or --bindir.");
        }
        plan.settings().servers().forEach(Servers::validate);
        for (Variant variant : plan.variants()) {
            out.println("Installing " + variant.label() + " on "
                    + variant.choice().server().label());
            out.flush();
            TrialInstall.of(plan, variant, out::println).forEach(note -> out.println("  " + note));
        }
    }
}
