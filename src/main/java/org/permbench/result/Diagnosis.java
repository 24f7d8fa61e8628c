package org.permbench.result;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a step's time went, and whether its figures can be trusted.
 *
 * @param summary one line, such as "71% of the time waiting on row locks"; empty if there is nothing to say
 * @param waits the largest share first
 * @param serverStatements the step's deltas of {@code pg_stat_statements}
 * @param disturbed how the host disturbed the step, a phrase each; empty if it did not
 */
public record Diagnosis(
        String summary,
        List<Wait> waits,
        List<ServerStatement> serverStatements,
        Usage usage,
        List<String> warnings,
        List<String> disturbed) {

    public Diagnosis {
        waits = List.copyOf(waits);
        serverStatements = List.copyOf(serverStatements);
        warnings = List.copyOf(warnings);
        disturbed = List.copyOf(disturbed);
    }

    /**
     * What the clients' backends were doing.
     *
     * @param event {@code CPU}, or a wait event's type and name: {@code Lock:transactionid}
     * @param share of all samples, from 0 to 1
     */
    public record Wait(String event, double share) {
        public Wait {
            share = Decimals.three(share);
        }
    }

    /**
     * One statement as the server counted it.
     *
     * @param nested true if it ran inside a function
     */
    public record ServerStatement(
            String query, boolean nested, long calls, double totalMs, long rows, long blocksHit, long blocksRead) {
        public ServerStatement {
            totalMs = Decimals.three(totalMs);
        }
    }

    /**
     * What the generator and the host did during the warm-up and the window. Null means that it could not be measured.
     *
     * @param generatorCores the generator's CPU time over that time
     * @param stealShare the share of the host's CPU time that its hypervisor took, from 0 to 1
     * @param otherCores the CPU that neither the generator nor the server used
     */
    public record Usage(
            @Nullable Double generatorCores,
            double gcPauseMs,
            @Nullable Double stealShare,
            @Nullable Double otherCores) {
        public Usage {
            generatorCores = Decimals.threeOrNull(generatorCores);
            gcPauseMs = Decimals.three(gcPauseMs);
            stealShare = Decimals.threeOrNull(stealShare);
            otherCores = Decimals.threeOrNull(otherCores);
        }
    }
}
