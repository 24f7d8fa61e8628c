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

    public QueryPlan {
        findings = List.copyOf(findings);
        unseen = List.copyOf(unseen);
    }
}
