package org.permbench.suite;

import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.permbench.input.ConfigNode;
import org.permbench.input.SetupException;
import org.permbench.script.Script;

/**
 * Who is tested, and what row level security must keep from them.
 *
 * @param login the role that the load connects as; if empty, the owner
 * @param stranger a script that takes on an identity without any grant
 * @param strangerMayChange for each relation, the commands that everyone may use on it
 * @param anonymousRole a second role that has no identity; {@link #NO_ROLE} if the suite says that there is none
 * @param anonymous a script that sets what a request of that role has, such as its claims
 */
public record Access(
        Optional<String> role,
        boolean createRole,
        Optional<String> login,
        List<String> protectedTables,
        Optional<Script> stranger,
        List<String> strangerMayRead,
        Map<String, Set<Change>> strangerMayChange,
        Optional<String> anonymousRole,
        Optional<Script> anonymous,
        OnLeak onLeak) {
    /** PostgreSQL reserves this name. */
    public static final String NO_ROLE = "none";

    /** The keys of {@code suite.conf} that are read here. */
    static final List<String> KEYS = List.of(
            "role",
            "create-role",
            "login",
            "protected",
            "stranger",
            "stranger-may-read",
            "stranger-may-change",
            "anonymous-role",
            "anonymous",
            "on-leak");

    static final Access NONE = new Access(
            Optional.empty(),
            false,
            Optional.empty(),
            List.of(),
            Optional.empty(),
            List.of(),
            Map.of(),
            Optional.empty(),
            Optional.empty(),
            OnLeak.STOP);

    /** Whether a leak ends the run before anything is timed, or fails it at the end. */
    public enum OnLeak {
        STOP,
        REPORT
    }

    /** A command that changes rows. */
    public enum Change {
        INSERT,
        UPDATE,
        DELETE
    }

    static Access read(ConfigNode suite, SuiteFiles files) {
        Access access = new Access(
                suite.find("role").map(ConfigNode::text),
                suite.flag("create-role", false),
                suite.find("login").map(ConfigNode::text),
                suite.texts("protected"),
                suite.find("stranger").map(files::script),
                suite.texts("stranger-may-read"),
                changes(suite.list("stranger-may-change")),
                suite.find("anonymous-role").map(ConfigNode::text),
                suite.find("anonymous").map(files::script),
                suite.find("on-leak").map(node -> node.choice(OnLeak.class)).orElse(OnLeak.STOP));
        if (access.createRole && access.role.isEmpty()) {
            throw suite.get("create-role").error("create-role needs a role, such as: role = app_user");
        }
        // Only the server knows the views and partitions that a name may stand for.
        if (access.protectedTables.isEmpty()
                && !(access.strangerMayRead.isEmpty() && access.strangerMayChange.isEmpty())) {
            ConfigNode exemption =
                    suite.get(access.strangerMayRead.isEmpty() ? "stranger-may-change" : "stranger-may-read");
            throw exemption.error(
                    "unknown protected table: the suite lists none under protected, so there is nothing to exempt.");
        }
        return access;
    }

    /** Each entry is a name, which stands for all three commands, or {@code { table, commands }}. */
    private static Map<String, Set<Change>> changes(List<ConfigNode> entries) {
        Map<String, Set<Change>> changes = new LinkedHashMap<>();
        for (ConfigNode entry : entries) {
            if (hasKeys(entry)) {
                Set<Change> commands = changes.computeIfAbsent(
                        entry.allowOnly("table", "commands").get("table").text(),
                        table -> EnumSet.noneOf(Change.class));
                entry.get("commands").items().forEach(command -> commands.add(command.choice(Change.class)));
            } else {
                changes.put(entry.text(), EnumSet.allOf(Change.class));
            }
        }
        return changes;
    }

    private static boolean hasKeys(ConfigNode entry) {
        try {
            entry.members();
            return true;
        } catch (SetupException singleValue) {
            return false;
        }
    }
}
