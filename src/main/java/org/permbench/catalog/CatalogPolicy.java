package org.permbench.catalog;

import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A policy.
 *
 * @param command as in {@code pg_policy.polcmd}
 * @param roles empty for everyone
 * @param using empty if it has none, like {@code check}
 */
public record CatalogPolicy(
        String name, char command, boolean permissive, List<String> roles, String using, String check) {
    /** A test of the token's role, which some projects write in place of {@code to service_role}. */
    private static final Pattern FOR_SERVICE =
            Pattern.compile("(?s)(?!.* (OR|AND|FROM) ).*(role\\(\\)|'role'|\\.role').* = 'service_role'::text\\)+");

    /** Whether it binds someone who has the rights of these roles. */
    public boolean binds(Collection<String> memberships) {
        boolean forOthers = permissive
                && !memberships.contains("service_role")
                && Stream.of(using, check)
                        .allMatch(condition -> condition.isEmpty()
                                || FOR_SERVICE.matcher(condition).matches());
        return !forOthers && (roles.isEmpty() || roles.stream().anyMatch(memberships::contains));
    }

    public boolean covers(TableCommand wanted) {
        return command == '*' || command == wanted.letter();
    }

    /** What a row must meet for this command. */
    public String condition(TableCommand wanted) {
        String condition = wanted == TableCommand.INSERT && !check.isEmpty() ? check : using;
        return condition.isEmpty() ? String.valueOf(!permissive) : condition;
    }
}
