package org.permbench.suite;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.permbench.input.SourceFile;
import org.permbench.script.Expression;

/**
 * A seed, its checks and its workloads.
 *
 * @param seedEstimate the seed's seconds, from the suite's variables
 */
public record Phase(
        String name,
        List<SourceFile> seed,
        Optional<Expression> seedEstimate,
        boolean vacuum,
        Optional<SourceFile> facts,
        Optional<Checksum> checksum,
        List<Probe> probes,
        List<Workload> workloads,
        List<Mix> mixes) {

    /** The phase's own workloads, then the members of its mixes. */
    public Stream<Workload> allWorkloads() {
        return Stream.concat(
                workloads.stream(),
                mixes.stream().flatMap(mix -> mix.members().stream()).map(Mix.Member::workload));
    }
}
