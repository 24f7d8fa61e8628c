package org.permbench.access;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.permbench.client.Transcript;
import org.permbench.result.SurveyedIdentity;

/**
 * Under which role a workload's statements touch the protected tables.
 *
 * @param unboundTouch the first statement that touches one as a role which RLS does not bind, after an identity is set
 * @param withoutRls whether the time is, in whole or in part, that of such a role
 * @param firstBoundLine of the first statement that touches one under RLS
 * @param lingering a setting or the role, if the script leaves it changed
 */
public record RoleTrace(
        Optional<Touch> unboundTouch,
        boolean withoutRls,
        boolean setsIdentity,
        OptionalInt firstBoundLine,
        Optional<String> lingering) {
    /** A statement on a protected table. */
    public record Touch(int line, String table, String role) {}

    /** The identity that a transcript of the same workload has taken on when it comes to the protected rows, if any. */
    public Optional<Identity> identity(String workload, String role, Transcript transcript) {
        List<Transcript.Sent> all = transcript.statements();
        Optional<Transcript.Sent> end = all.stream()
                .filter(sent -> firstBoundLine.equals(OptionalInt.of(sent.line())))
                .findFirst()
                .or(() -> all.stream().filter(Transcript.Sent::main).findFirst());
        if (end.isEmpty()) {
            return Optional.empty();
        }
        List<Transcript.Sent> before = transcript.transactions().stream()
                .map(Transcript.Transaction::statements)
                .filter(statements -> statements.indexOf(end.get()) > 0)
                .findFirst()
                .orElse(all);
        before = before.subList(0, before.indexOf(end.get()));
        Map<String, String> inputs = Identity.inputs(before);
        if (!setsIdentity && (withoutRls || inputs.isEmpty())) {
            return Optional.empty();
        }
        return Optional.of(new Identity(
                IdentityName.of(workload, inputs),
                SurveyedIdentity.Kind.WORKLOAD,
                role,
                transcript.source(),
                List.copyOf(before)));
    }
}
