package org.permbench.catalog;

import java.util.Collection;
import java.util.List;

/**
 * A policy.
 *
 * @param command as in {@code pg_policy.polcmd}
 * @param roles empty for everyone
 * @param using empty if it has none, like {@code check}
 */
public record CatalogPolicy(
        String name, char command, boolean permissive, List<String> roles, String using, String check) {
    /** Whether it binds someone who has the rights of these roles. */
    public boolean binds(Collection<String> memberships) {
        return roles.isEmpty() || roles.stream().anyMatch(memberships::contains);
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
