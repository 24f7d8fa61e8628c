package org.permbench.seed;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.permbench.client.Feed;
import org.permbench.client.Job;
import org.permbench.input.SetupException;
import org.permbench.input.SourceFile;
import org.permbench.migration.Includes;
import org.permbench.migration.Migrations;
import org.permbench.plan.Plan;
import org.permbench.plan.Step;
import org.permbench.plan.Variant;
import org.permbench.script.PsqlVariables;
import org.permbench.script.SqlFile;
import org.permbench.server.ServerSpec;
import org.permbench.settings.Settings;
import org.permbench.suite.Feeder;
import org.permbench.suite.Installation;
import org.permbench.suite.Phase;
import org.permbench.suite.Workload;

/** Finds what is wrong with a plan's SQL files and scripts, as far as that needs no server. */
public final class Preflight {
    private Preflight() {}

    public static void validate(Plan plan) {
        plan.variants().forEach(variant -> validate(variant, plan.settings()));
        plan.steps().stream()
                // A journey's scripts also take values from its users' sessions, which are not known yet.
                .filter(step -> step.round() == 1 && step.kind() != Step.Kind.JOURNEY)
                .forEach(step -> step.subject()
                        .members()
                        .forEach(member -> validate(step.variant(), member.workload(), plan.settings())));
    }

    private static void validate(Variant variant, Settings settings) {
        Installation installation = variant.suite().installation();
        if (installation.platform().isPresent() && variant.choice().server() instanceof ServerSpec.External) {
            throw new SetupException("Suite " + variant.suite().name() + " has a platform, whose roles would outlive"
                    + " the run, so it runs only on a server that permbench starts. Leave out url and server=external,"
                    + " or measure the platform's own database with database = existing.");
        }
        Safeguards safeguards = new Safeguards(variant, settings);
        Includes includes = variant.suite().includes();
        BiConsumer<SourceFile, PsqlVariables> read =
                (file, variables) -> includes.walk(file, variables, (source, piece) -> {
                    safeguards.vet(source, List.of(piece));
                    if (piece instanceof SqlFile.Capture) {
                        variables.markIncomplete();
                    }
                });
        variant.choice()
                .impl()
                .map(Variant.Sql::files)
                .orElse(installation.engine())
                .forEach(file -> read.accept(file, PsqlVariables.sparingSql(Map.of())));
        for (Migrations migrations : installation.setup()) {
            migrations
                    .filled(variables(variant), "permbench", "owner")
                    .forEach(file -> read.accept(file, PsqlVariables.sparingSql(variables(variant))));
        }
        Stream.of(
                        installation.prepare().stream(),
                        variant.suite().phases().stream().map(Phase::seed).flatMap(List::stream),
                        variant.choice().patch().stream().flatMap(patch -> patch.files().stream()))
                .flatMap(files -> files)
                .forEach(file -> read.accept(file, PsqlVariables.of(variables(variant))));
    }

    private static void validate(Variant variant, Workload workload, Settings settings) {
        new Safeguards(variant, settings).vet(workload);
        Feeder feeder = workload.feeder().orElse(null);
        if (feeder instanceof Feeder.Query query) {
            Feeders.statement(query.file(), variables(variant)); // Its columns are known only to the server.
        } else {
            Feed feed = feeder instanceof Feeder.Rows rows ? Feed.ofText(rows.columns(), List.of()) : Feed.NONE;
            new Job(
                    workload.name(),
                    workload.script(),
                    workload.verify().orElse(null),
                    workload.answer(),
                    feed,
                    variables(variant).keySet(),
                    variant.choice().protocol());
        }
    }

    private static Map<String, String> variables(Variant variant) {
        Map<String, String> variables = new HashMap<>(variant.variables());
        variables.put("role", variant.suite().access().role().orElse("owner"));
        return variables;
    }
}
