package org.permbench.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.permbench.settings.Gates;
import org.permbench.suite.Budgets;
import org.permbench.suite.Size;
import org.permbench.suite.Workload;

/** Which budgets fail a run, and why a variant has none that does. */
public record Enforcement(Plan plan) {
    /** Why a missed budget of this workload, at this step, does not fail the run, and which setting would make it. */
    Optional<String> excuse(Step step, String workload) {
        Gates gates = plan.settings().gates();
        List<Integer> clients = plan.settings().traffic().clients();
        List<Variant> ofSize = plan.variants().stream()
                .filter(other ->
                        other.choice().size().equals(step.variant().choice().size()))
                .toList();
        if (!gates.enforce()) {
            return Optional.of("check=false excuses every budget and comparison. check=true enforces them");
        }
        if (!plan.scope().asserts(workload)) {
            return Optional.of("the simulation asserts no budget. Add postgres.withinBudget(...), or give check=true");
        }
        if (gates.allowMiss().contains(workload)
                || gates.allowMiss().contains(step.variant().suite().name() + ":" + workload)) {
            return Optional.of("allow-miss excuses the budgets. Leave it out to enforce them");
        }
        if (gates.allowReferenceMiss() && ofSize.size() > 1 && ofSize.get(0) == step.variant()) {
            return Optional.of("allow-reference-miss excuses the first variant");
        }
        return clients.size() > 1 && step.clients() > gates.budgetClients()
                ? Optional.of("in a sweep, budgets hold up to " + gates.budgetClients()
                        + " clients, and every step has more. budget-clients=" + Collections.max(clients)
                        + " enforces them")
                : Optional.empty();
    }

    /** Why none of a variant's steps is held to a budget. Empty if one is. */
    public Optional<String> whyNothingHolds(Variant variant) {
        List<Optional<String>> excuses = new ArrayList<>();
        List<String> workloads = new ArrayList<>();
        for (Step step : plan.steps()) {
            for (String workload : step.variant() == variant ? workloads(step) : List.<String>of()) {
                workloads.add(workload);
                if (variant.budgetMs(workload) != null) {
                    excuses.add(excuse(step, workload));
                }
            }
        }
        if (excuses.isEmpty()) {
            return Optional.of(whyNoBudget(variant, workloads));
        }
        return excuses.contains(Optional.<String>empty()) ? Optional.empty() : excuses.get(0);
    }

    /** A journey that names no workload may run any. */
    private static List<String> workloads(Step step) {
        return step.subject().members().isEmpty()
                ? step.variant().suite().workloadNames()
                : step.subject().workloads().stream().map(Workload::name).toList();
    }

    private String whyNoBudget(Variant variant, List<String> workloads) {
        Size size = variant.choice().size();
        Budgets own = variant.suite().budgets();
        if (plan.settings().gates().budgets().isEmpty()
                && workloads.stream()
                        .anyMatch(name ->
                                own.limitMs(size.scale(), size.shape(), name).isPresent())) {
            return "var."
                    + String.join(
                            ", var.", plan.settings().subjects().variables().keySet())
                    + " changes the data that the suite's budgets were set for. budgets=FILE enforces budgets on this data";
        }
        String source = variant.budgets().source().isEmpty()
                ? own.source()
                : variant.budgets().source();
        return source.isEmpty()
                ? "the suite has no budgets. budgets=FILE gives it some"
                : source + " has no budget for these workloads at " + size.key()
                        + ". Add a line to it, or give budgets=FILE";
    }
}
