package org.permbench.cli;

import java.io.PrintWriter;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.permbench.input.Folders;
import org.permbench.suite.Mix;
import org.permbench.suite.Phase;
import org.permbench.suite.Size;
import org.permbench.suite.Suite;
import org.permbench.suite.Workload;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "list",
        description = "Lists the bundled designs, or one suite's sizes, variables, workloads and budgets.",
        footer = {"  permbench list", "  permbench list d", "  permbench list my-suite"})
@SuppressWarnings("NullAway.Init")
final class ListCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Parameters(arity = "0..1", paramLabel = "SUITE", description = "A bundled design, or a suite's folder.")
    private @Nullable String name;

    @Override
    public Integer call() {
        PrintWriter out = command.commandLine().getOut();
        if (name == null) {
            for (String design : Suite.bundledNames()) {
                out.printf("%-10s%s%n", design, Suite.bundled(design).description());
            }
            out.printf("%nFor a design's workloads: permbench list NAME%n");
        } else {
            Path folder = Folders.resolve(Folders.cwd(), name);
            boolean own = !Suite.bundledNames().contains(name) && Files.exists(folder);
            describe(own ? Suite.load(folder) : Suite.bundled(name), out);
        }
        return 0;
    }

    private static void describe(Suite suite, PrintWriter out) {
        Size usual = suite.sizes(List.of(), List.of()).get(0);
        out.println(suite.name() + (suite.description().isEmpty() ? "" : ": " + suite.description()));
        out.println("Scales: " + String.join(", ", suite.sizing().scales()));
        out.println("Shapes: " + String.join(", ", suite.sizing().shapes()));
        out.println("Variables at " + usual.key() + ": "
                + suite.variables(usual.scale(), usual.shape(), Map.of()).entrySet().stream()
                        .map(Object::toString)
                        .collect(Collectors.joining(", ")));
        for (Phase phase : suite.phases()) {
            out.printf("%nPhase %s%n", phase.name());
            for (Workload workload : phase.workloads()) {
                row(out, workload.name(), budgets(suite, workload));
            }
            for (Mix mix : phase.mixes()) {
                row(out, mix.name(), members(mix));
            }
        }
    }

    private static void row(PrintWriter out, String name, String detail) {
        out.println("  %-29s %s".formatted(name, detail).stripTrailing());
    }

    private static String budgets(Suite suite, Workload workload) {
        StringBuilder text = new StringBuilder();
        for (Size size : suite.sizing().allSizes()) {
            OptionalDouble limit = suite.budgets().limitMs(size.scale(), size.shape(), workload.name());
            if (limit.isPresent()) {
                text.append(text.isEmpty() ? "p95 budget in ms: " : ", ")
                        .append(size.key())
                        .append(' ')
                        .append(BigDecimal.valueOf(limit.getAsDouble())
                                .stripTrailingZeros()
                                .toPlainString());
            }
        }
        return text.toString();
    }

    private static String members(Mix mix) {
        return mix.members().stream()
                .map(member -> member.workload().name() + "@" + member.weight())
                .collect(Collectors.joining(", ", mix.onRequest() ? "on request, a mix of " : "a mix of ", ""));
    }
}
