package org.permbench.result;

import java.util.List;

/**
 * What some identities could do to the protected rows of one database, at one moment.
 *
 * @param phase the phase after whose seed it was taken, or {@code before PHASE}
 * @param commands those that were tried: in a read-only database, {@code select} alone
 */
public record AccessSurvey(
        String phase,
        double seconds,
        List<String> commands,
        List<SurveyedRelation> relations,
        List<SurveyedIdentity> identities,
        List<AccessFinding> findings) {
    public AccessSurvey {
        seconds = Decimals.three(seconds);
        commands = List.copyOf(commands);
        relations = List.copyOf(relations);
        identities = List.copyOf(identities);
        findings = List.copyOf(findings);
    }

    /** How someone without any grant reaches protected rows. */
    public List<AccessFinding> leaks() {
        return findings.stream().filter(AccessFinding::leak).toList();
    }

    public List<AccessFinding> warnings() {
        return findings.stream().filter(finding -> !finding.leak()).toList();
    }
}
