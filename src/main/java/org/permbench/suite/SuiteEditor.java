package org.permbench.suite;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.permbench.input.SetupException;
import org.permbench.input.SourceFile;
import org.permbench.input.Suggestions;

/** Puts a simulation's workloads into a suite. */
public final class SuiteEditor {
    private final Suite suite;
    private final List<Phase> phases;
    private final Set<SourceFile> files;

    public SuiteEditor(Suite suite) {
        this.suite = suite;
        this.phases = new ArrayList<>(suite.phases());
        this.files = new LinkedHashSet<>(suite.files());
    }

    /** Without a phase, the workload replaces its namesake where that is, or else joins the last phase. */
    public void add(Workload workload, Optional<String> phase) {
        Predicate<Workload> namesake = other -> other.name().equals(workload.name());
        int target = phase.map(this::indexOf)
                .orElseGet(() -> IntStream.range(0, phases.size())
                        .filter(i -> phases.get(i).allWorkloads().anyMatch(namesake))
                        .findFirst()
                        .orElse(phases.size() - 1));
        for (int i = 0; i < phases.size(); i++) {
            List<Workload> workloads = new ArrayList<>(phases.get(i).workloads());
            workloads.removeIf(namesake);
            if (i == target) {
                workloads.add(workload);
            }
            replace(i, workloads, phases.get(i).mixes());
        }
        addFiles(workload);
    }

    /** Without a phase, the mix joins the last. */
    public void add(Mix mix, Optional<String> phase) {
        int target = phase.map(this::indexOf).orElse(phases.size() - 1);
        Phase old = phases.get(target);
        replace(
                target,
                old.workloads(),
                Stream.concat(old.mixes().stream(), Stream.of(mix)).toList());
        mix.members().forEach(member -> addFiles(member.workload()));
    }

    public Suite suite() {
        return new Suite(
                suite.name(),
                suite.description(),
                suite.notes(),
                suite.defaults(),
                suite.kind(),
                suite.sizing(),
                suite.budgets(),
                suite.server(),
                suite.access(),
                suite.installation(),
                suite.storage(),
                List.copyOf(phases),
                List.copyOf(files));
    }

    private int indexOf(String phase) {
        List<String> names = phases.stream().map(Phase::name).toList();
        if (!names.contains(phase)) {
            throw new SetupException("Suite " + suite.name() + ": " + Suggestions.unknown("phase", phase, names));
        }
        return names.indexOf(phase);
    }

    private void replace(int index, List<Workload> workloads, List<Mix> mixes) {
        Phase old = phases.get(index);
        phases.set(
                index,
                new Phase(
                        old.name(),
                        old.seed(),
                        old.seedEstimate(),
                        old.vacuum(),
                        old.facts(),
                        old.checksum(),
                        old.probes(),
                        List.copyOf(workloads),
                        mixes));
    }

    private void addFiles(Workload workload) {
        files.add(workload.source());
        if (workload.feeder().orElse(null) instanceof Feeder.Query query) {
            files.add(query.file());
        }
    }
}
