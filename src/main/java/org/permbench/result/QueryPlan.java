package org.permbench.result;

import java.util.List;
import java.util.Objects;

/**
 * A workload's main statement, explained as the tested role.
 *
 * @param plan the one that was timed; empty if the statement failed
 * @param findings the messages of the {@code causes}
 * @param unseen what the plan could not show, a sentence each
 * @param functions the longest first
 * @param nested the statements inside functions and triggers, the longest first
 */
public record QueryPlan(
        String workload,
        String phase,
        String statement,
        String plan,
        List<String> findings,
        List<String> unseen,
        List<PlanFinding> causes,
        List<FunctionTime> functions,
        List<NestedStatement> nested) {
    /** Among {@code unseen}, where that is so. */
    public static final String JIT_WOULD_START =
            "This server has no JIT. One that has would compile this statement, whose cost is above jit_above_cost.";

    /** The first files of format 1 lack the last three. */
    public QueryPlan {
        findings = List.copyOf(findings);
        unseen = List.copyOf(unseen);
        causes = List.copyOf(Objects.requireNonNullElse(causes, List.of()));
        functions = List.copyOf(Objects.requireNonNullElse(functions, List.of()));
        nested = List.copyOf(Objects.requireNonNullElse(nested, List.of()));
    }

    /** As those first files have it. */
    public QueryPlan(
            String workload, String phase, String statement, String plan, List<String> findings, List<String> unseen) {
        this(workload, phase, statement, plan, findings, unseen, List.of(), List.of(), List.of());
    }

    /**
     * One function's part in one run of the statement.
     *
     * @param selfMs without the functions that it called
     * @param share of the statement's time, from 0 to 1, with those functions
     */
    public record FunctionTime(
            String name, String volatility, long calls, double totalMs, double selfMs, double share) {
        public FunctionTime {
            totalMs = Decimals.three(totalMs);
            selfMs = Decimals.three(selfMs);
            share = Decimals.three(share);
        }
    }

    /**
     * A statement that ran inside another.
     *
     * @param function empty for the check of a foreign key
     */
    public record NestedStatement(String function, String statement, double meanMs, String plan) {
        public NestedStatement {
            meanMs = Decimals.three(meanMs);
        }
    }
}
