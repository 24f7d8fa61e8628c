package org.permbench.suite;

import java.util.List;
import java.util.Optional;
import org.permbench.input.ConfigNode;
import org.permbench.input.Suggestions;
import org.permbench.script.Script;

/**
 * Who is tested, and what row level security must keep from them.
 *
 * @param login the role that the load connects as; if empty, the owner
 * @param stranger a script that takes on an identity without any grant
 */
public record Access(
        Optional<String> role,
        boolean createRole,
        Optional<String> login,
        List<String> protectedTables,
        Optional<Script> stranger,
        List<String> strangerMayRead) {
    /** The keys of {@code suite.conf} that are read here. */
    static final List<String> KEYS =
            List.of("role", "create-role", "login", "protected", "stranger", "stranger-may-read");

    static final Access NONE =
            new Access(Optional.empty(), false, Optional.empty(), List.of(), Optional.empty(), List.of());

    static Access read(ConfigNode suite, SuiteFiles files) {
        Access access = new Access(
                suite.find("role").map(ConfigNode::text),
                suite.flag("create-role", false),
                suite.find("login").map(ConfigNode::text),
                suite.texts("protected"),
                suite.find("stranger").map(files::script),
                suite.texts("stranger-may-read"));
        if (access.createRole && access.role.isEmpty()) {
            throw suite.get("create-role").error("create-role needs a role, such as: role = app_user");
        }
        for (ConfigNode table : suite.list("stranger-may-read")) {
            if (!access.protectedTables.contains(table.text())) {
                throw table.error(Suggestions.unknown("protected table", table.text(), access.protectedTables));
            }
        }
        return access;
    }
}
