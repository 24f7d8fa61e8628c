package org.permbench.policy;

import java.util.List;
import java.util.stream.Collectors;
import org.permbench.script.SqlPhrase;

/**
 * One policy. Its conditions are as the server prints them, with every name qualified.
 *
 * @param name quoted where SQL needs that, like the table's
 * @param command {@code all}, {@code select}, {@code insert}, {@code update} or {@code delete}
 * @param using empty if it has none, like {@code check}
 * @param applies whether it applies to the tested role
 */
public record RowPolicy(
        String table,
        String name,
        String command,
        boolean permissive,
        List<String> roles,
        String using,
        String check,
        boolean applies) {

    public SqlPhrase condition() {
        return SqlPhrase.of(using);
    }

    /** Its condition on existing rows, and that on new ones. */
    public SqlPhrase conditions() {
        return SqlPhrase.of(using + " , " + check);
    }

    public boolean covers(String statementCommand) {
        return applies && (command.equals("all") || command.equals(statementCommand));
    }

    /** Such as {@code policy own} or {@code policies own, shared}. */
    public static String listed(List<RowPolicy> policies) {
        return (policies.size() == 1 ? "policy " : "policies ")
                + policies.stream().map(RowPolicy::name).collect(Collectors.joining(", "));
    }
}
