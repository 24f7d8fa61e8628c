package org.permbench.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.permbench.input.SetupException;
import org.permbench.settings.Setting;
import org.permbench.settings.Settings;
import org.permbench.suite.Suite;
import org.permbench.suite.Workload;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** A command that takes every setting, and the flags of pgbench and of pg_permissions' harness that stand for some. */
@SuppressWarnings("NullAway.Init")
abstract class SettingsCommand implements Callable<Integer> {
    private static final String NO_DESIGN = "none";

    @Spec
    private CommandSpec command;

    @Parameters(paramLabel = "SUITE", description = "A suite's folder: the same as --suite.")
    private List<String> suites = new ArrayList<>();

    @Option(names = "--external", description = "The server that the PG* variables name: --server external.")
    private boolean external;

    /** Accepted so that a pgbench command can be pasted: each client has a thread, and scripts get no vacuum. */
    @Option(
            names = {"-j", "--jobs"},
            hidden = true)
    @Nullable
    String jobs;

    @Option(
            names = {"-n", "--no-vacuum"},
            hidden = true)
    boolean noVacuum;

    final PrintWriter out() {
        return command.commandLine().getOut();
    }

    final Settings settings(Map<String, String> commandsOwn) {
        Map<String, String> given = SettingOptions.given(command);
        Map<String, String> defaults = new HashMap<>(commandsOwn);
        for (String suite : suites) {
            if (suite.contains("://")) {
                throw new SetupException("a server's URL goes after --url.");
            }
            given.merge("suite", suite, (earlier, later) -> earlier + "," + later);
        }
        if (external && !given.computeIfAbsent("server", name -> "external").equals("external")) {
            throw new SetupException("--external does not go with --server " + given.get("server") + ".");
        }
        if (given.containsKey("file") && given.containsKey("scale")) {
            given.putIfAbsent("var.scale", given.remove("scale"));
        }
        if (given.remove("design", NO_DESIGN)) {
            defaults.put("only", firstPhase());
        } else {
            designOf(given.getOrDefault("impl", ""), defaults);
        }
        return Settings.load(defaults, given);
    }

    /** The published harness runs the first phase alone for an engine of no known design. */
    private static String firstPhase() {
        List<Workload> workloads =
                Suite.bundled(Setting.DESIGN.defaultValue()).phases().get(0).workloads();
        return String.join(",", workloads.stream().map(Workload::name).toList());
    }

    /** The published harness takes an engine named like {@code b-closure.sql} to be of design b. */
    private static void designOf(String impls, Map<String, String> defaults) {
        List<String> prefixes = Arrays.stream(impls.split(",", -1))
                .map(impl -> impl.replaceFirst("(?s).*[/\\\\]", ""))
                .map(name -> name.matches("(?s).-.*") ? name.substring(0, 1) : "")
                .distinct()
                .toList();
        if (prefixes.size() == 1
                && !prefixes.contains("")
                && Suite.bundledNames().containsAll(prefixes)) {
            defaults.put("design", prefixes.get(0));
        }
    }
}
