package org.permbench.verdict;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.permbench.stats.Comparison;
import org.permbench.stats.LogRatio;
import org.permbench.stats.VariantRun;
import org.permbench.stats.Verdict;

/** Says, for the verdict line, where a pass rests on nothing: no budget was held, or a baseline could give no verdict. */
final class EnforcementGaps {
    private EnforcementGaps() {}

    /** Sentences without their full stop. */
    static List<String> of(Assessment report) {
        List<Comparison> binding = report.comparisons().all().stream()
                .filter(each -> each.verdict() != Verdict.NONE
                        && each.pairing().candidate().result().gate().check())
                .toList();
        List<VariantRun> loose = report.runs().stream()
                .filter(run -> run.result().gate().whyUnenforced() != null)
                .toList();
        String why = loose.stream()
                .map(run -> run.result().gate().whyUnenforced())
                .distinct()
                .collect(Collectors.joining("; "));
        List<String> sentences = new ArrayList<>();
        if (loose.size() == report.runs().size()) {
            sentences.add((binding.isEmpty() ? "Nothing was enforced on speed: " : "No budget was enforced: ") + why);
        } else if (!loose.isEmpty()) {
            sentences.add("No budget was enforced on "
                    + loose.stream().map(VariantRun::name).collect(Collectors.joining(", ")) + ": " + why);
        }
        List<Comparison> withBaseline = report.comparisons().all().stream()
                .filter(each -> each.pairing().baseline())
                .toList();
        if (report.hasBaseline() && withBaseline.stream().allMatch(each -> each.verdict() == Verdict.NONE)) {
            sentences.add("Nothing was enforced against the baseline: "
                    + (withBaseline.isEmpty()
                            ? "it has no step of the same size, workload, clients and rate. Give the scale, clients and rate that it ran with, or another baseline"
                            : "a verdict needs rounds=" + LogRatio.MIN_SAMPLES + " or more, on both sides"));
        }
        return sentences;
    }
}
