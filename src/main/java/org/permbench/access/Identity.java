package org.permbench.access;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.permbench.client.Transcript;
import org.permbench.result.SurveyedIdentity;

/**
 * Someone to survey, and the way to become them inside a transaction.
 *
 * @param role for a workload's identity, the role to take if its statements take none that RLS binds. Any other
 *     identity takes this role first
 * @param source names the script of the statements
 */
public record Identity(
        String name, SurveyedIdentity.Kind kind, String role, String source, List<Transcript.Sent> statements) {
    /** The tested role after a script that takes on an identity without any grant. */
    public static Identity stranger(String role, Transcript script) {
        return new Identity("the stranger", SurveyedIdentity.Kind.STRANGER, role, script.source(), script.statements());
    }

    /** A second role, after a script if it has one. */
    public static Identity anonymous(String role, Optional<Transcript> script) {
        return new Identity(
                "role " + role,
                SurveyedIdentity.Kind.ANONYMOUS,
                role,
                script.map(Transcript::source).orElse(""),
                script.map(Transcript::statements).orElse(List.of()));
    }

    static Identity none(String role, boolean used) {
        return used
                ? new Identity(
                        "no identity on a used connection", SurveyedIdentity.Kind.NONE_AFTER_USE, role, "", List.of())
                : new Identity("no identity", SurveyedIdentity.Kind.NONE, role, "", List.of());
    }

    boolean ofWorkload() {
        return kind == SurveyedIdentity.Kind.WORKLOAD;
    }

    /** The variables that say who it is. */
    public Map<String, String> inputs() {
        return inputs(statements);
    }

    static Map<String, String> inputs(List<Transcript.Sent> statements) {
        Map<String, String> inputs = new TreeMap<>();
        statements.forEach(statement -> inputs.putAll(statement.inputs()));
        return inputs;
    }
}
