package org.permbench.suite;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.permbench.input.SourceFile;
import org.permbench.script.Script;
import org.permbench.settings.Draw;
import org.permbench.settings.Subjects.WeightedFile;

/** Makes a suite of bare pgbench scripts: one workload, or a mix of several. */
final class ScriptSuite {
    private static final String NAME = "scripts";

    private ScriptSuite() {}

    static Suite of(List<WeightedFile> files) {
        Set<String> names = new HashSet<>();
        List<Mix.Member> members = new ArrayList<>();
        for (WeightedFile file : files) {
            String base = String.valueOf(file.path().getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "");
            String name = base;
            for (int copy = 2; !names.add(name); copy++) {
                name = base + "_" + copy;
            }
            members.add(new Mix.Member(workload(name, SourceFile.read(file.path())), file.weight()));
        }
        List<Workload> workloads = members.stream().map(Mix.Member::workload).toList();
        return new Suite(
                NAME,
                "",
                List.of(),
                Map.of(),
                Suite.Kind.SCRIPTS,
                Sizing.NONE,
                Budgets.NONE,
                ServerNeeds.NONE,
                Access.NONE,
                Installation.NONE,
                List.of(),
                List.of(members.size() == 1 ? phase(workloads, List.of()) : phase(List.of(), List.of(mix(members)))),
                workloads.stream().map(Workload::source).distinct().toList());
    }

    private static Workload workload(String name, SourceFile file) {
        return new Workload(
                name,
                file,
                Script.parse(file.name(), file.text()),
                Optional.empty(),
                Draw.UNIFORM,
                Answer.DEFAULT,
                List.of(),
                false,
                false,
                Optional.empty(),
                false);
    }

    private static Mix mix(List<Mix.Member> members) {
        return new Mix(
                "mix",
                List.copyOf(members),
                Mix.Order.RANDOM,
                false,
                Optional.empty(),
                Optional.empty(),
                Optional.empty());
    }

    private static Phase phase(List<Workload> workloads, List<Mix> mixes) {
        return new Phase(
                NAME,
                List.of(),
                Optional.empty(),
                false,
                Optional.empty(),
                Optional.empty(),
                List.of(),
                workloads,
                mixes);
    }
}
