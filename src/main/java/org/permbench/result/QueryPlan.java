package org.permbench.result;

import java.util.List;

/**
 * A workload's main statement, explained as the tested role.
 *
 * @param findings what users tend to miss, a sentence each
 * @param unseen what the plan could not show, a sentence each
 */
public record QueryPlan(
        String workload, String phase, String statement, String plan, List<String> findings, List<String> unseen) {

    /** Among {@code unseen}, where that is so. */
    public static final String JIT_WOULD_START =
            "This server has no JIT. One that has would compile this statement, whose cost is above jit_above_cost.";

    public QueryPlan {
        findings = List.copyOf(findings);
        unseen = List.copyOf(unseen);
    }
}
