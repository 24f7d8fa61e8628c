package org.permbench.suite;

import java.util.List;
import java.util.Optional;
import org.permbench.input.SourceFile;
import org.permbench.script.Script;
import org.permbench.settings.Draw;

/**
 * One transaction to measure.
 *
 * @param source the script as it is written
 * @param vacuum whether an untimed vacuum follows each step
 * @param verify an untimed script that follows each transaction
 * @param withoutRls whether it means to set an identity and then touch protected tables as a role that RLS does not bind
 */
public record Workload(
        String name,
        SourceFile source,
        Script script,
        Optional<Feeder> feeder,
        Draw draw,
        Answer answer,
        List<Probe> probes,
        boolean beforeSeed,
        boolean vacuum,
        Optional<Script> verify,
        boolean withoutRls) {}
