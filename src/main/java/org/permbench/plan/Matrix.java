package org.permbench.plan;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.permbench.input.Folders;
import org.permbench.input.SetupException;
import org.permbench.migration.Migrations;
import org.permbench.plan.Variant.Choice;
import org.permbench.pooler.PoolMode;
import org.permbench.server.ServerSpec;
import org.permbench.settings.Protocol;
import org.permbench.settings.Settings;
import org.permbench.settings.Subjects;
import org.permbench.suite.Budgets;
import org.permbench.suite.Size;
import org.permbench.suite.Suite;

/** Multiplies the settings' lists into variants, and names each by what sets it apart. */
final class Matrix {
    private static final List<Function<Choice, String>> AXES = List.of(
            choice -> choice.suite().name(),
            choice -> choice.impl().map(Variant.Sql::name).orElse("bundled"),
            choice -> choice.patch().map(Variant.Sql::name).orElse("unpatched"),
            choice -> choice.server() instanceof ServerSpec.Local local
                    ? Folders.shortName(local.bindir())
                    : choice.server().label(),
            choice -> choice.protocol().toString(),
            choice -> choice.pooler() == PoolMode.NONE ? "direct" : choice.pooler() + "-pool");

    private Matrix() {}

    static List<Variant> variants(Settings settings, Scope scope) {
        List<Suite> suites = scope.suites();
        Map<String, String> overrides = settings.subjects().variables();
        Optional<Budgets> own = settings.gates().budgets().map(file -> Budgets.read(file, suites));
        List<Choice> choices = choices(settings, suites);
        List<Function<Choice, String>> axes =
                AXES.stream().filter(axis -> varies(choices, axis)).toList();
        boolean sizesVary = varies(choices, choice -> choice.size().key());
        Map<List<?>, Integer> repeats = new HashMap<>();
        List<Variant> variants = new ArrayList<>();
        for (Choice choice : choices) {
            refuseMismatch(choice, settings);
            List<String> distinctions = new ArrayList<>(
                    axes.stream().map(axis -> axis.apply(choice)).toList());
            int repeat = repeats.merge(List.of(choice.size(), List.copyOf(distinctions)), 1, Integer::sum);
            if (repeat > 1) {
                distinctions.addAll(
                        distinctions.isEmpty() ? List.of(choice.suite().name(), "#" + repeat) : List.of("#" + repeat));
            }
            String label = distinctions.isEmpty() && choices.size() > 1 && !sizesVary
                    ? choice.suite().name()
                    : String.join(" ", distinctions);
            Map<String, String> variables = choice.suite()
                    .variables(choice.size().scale(), choice.size().shape(), overrides);
            // A suite's budgets hold for its own sizes alone.
            boolean ownSize = overrides.isEmpty()
                    || variables.equals(choice.suite()
                            .variables(choice.size().scale(), choice.size().shape(), Map.of()));
            variants.add(new Variant(
                    variants.size(),
                    choice,
                    List.copyOf(distinctions),
                    (label + (sizesVary ? " " + choice.size().key() : "")).strip(),
                    variables,
                    own.orElse((ownSize ? choice.suite().budgets() : Budgets.NONE)
                            .with(choice.size(), scope.limitsMs()))));
        }
        return variants;
    }

    static List<Choice> choices(Settings settings, List<Suite> suites) {
        Subjects subjects = settings.subjects();
        List<Optional<Variant.Sql>> impls = read(subjects.impls());
        List<Optional<Variant.Sql>> patches = read(subjects.patches());
        List<Choice> choices = new ArrayList<>();
        for (Suite suite : suites) {
            for (Size size : suite.sizes(subjects.scales(), subjects.shapes())) {
                for (Optional<Variant.Sql> impl : impls) {
                    for (Optional<Variant.Sql> patch : patches) {
                        for (ServerSpec server : settings.servers()) {
                            for (Protocol protocol : settings.traffic().protocols()) {
                                settings.pooling()
                                        .modes()
                                        .forEach(pooler -> choices.add(
                                                new Choice(suite, size, impl, patch, server, protocol, pooler)));
                            }
                        }
                    }
                }
            }
        }
        return choices;
    }

    /** Each is named by its file name, or by its path where two different ones share a name. */
    private static List<Optional<Variant.Sql>> read(List<Optional<Path>> entries) {
        List<Path> paths = entries.stream().flatMap(Optional::stream).distinct().toList();
        boolean namesDiffer = paths.stream().map(Path::getFileName).distinct().count() == paths.size();
        return entries.stream()
                .map(entry -> entry.map(path -> new Variant.Sql(
                        namesDiffer ? String.valueOf(path.getFileName()) : Folders.shortName(path),
                        Migrations.find(path).files())))
                .toList();
    }

    private static boolean varies(List<Choice> choices, Function<Choice, String> axis) {
        return choices.stream().map(axis).distinct().count() > 1;
    }

    private static void refuseMismatch(Choice choice, Settings settings) {
        Suite suite = choice.suite();
        boolean external = choice.server() instanceof ServerSpec.External;
        if (external && suite.server().managedOnly()) {
            throw new SetupException("Suite " + suite.name()
                    + " runs only on a server that permbench starts. Leave out url and server=external.");
        }
        if (suite.existingDatabase() && !external) {
            throw new SetupException((suite.kind() == Suite.Kind.SCRIPTS
                            ? "Scripts without a suite run"
                            : "Suite " + suite.name() + " runs")
                    + " in an existing database. Name it with url, or use server=external for the PG* variables.");
        }
        if (suite.existingDatabase()
                && (choice.impl().isPresent() || choice.patch().isPresent())) {
            throw new SetupException("impl and patch would change an existing database, which permbench never does.");
        }
        if (settings.calibrate()
                && (settings.traffic().findRate()
                        || !settings.traffic().rates().isEmpty()
                        || settings.traffic().transactions().isPresent())) {
            throw new SetupException(
                    "calibrate compares closed loops of a fixed duration. Leave out rate and transactions.");
        }
    }
}
