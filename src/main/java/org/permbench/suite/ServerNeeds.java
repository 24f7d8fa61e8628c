package org.permbench.suite;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.permbench.input.ConfigNode;
import org.permbench.input.Suggestions;

/** What a suite asks of its server. */
public final class ServerNeeds {
    static final ServerNeeds NONE = new ServerNeeds(Map.of(), false);

    private final Map<String, ConfigNode> settings;
    private final boolean managedOnly;

    private ServerNeeds(Map<String, ConfigNode> settings, boolean managedOnly) {
        this.settings = settings;
        this.managedOnly = managedOnly;
    }

    static ServerNeeds read(ConfigNode server) {
        server.allowOnly("settings", "managed-only");
        return new ServerNeeds(
                server.find("settings").map(ConfigNode::leaves).orElse(Map.of()), server.flag("managed-only", false));
    }

    /** The settings for a managed server, where a value {@code :name} has become that variable's. */
    public Map<String, String> settings(Map<String, String> variables) {
        Map<String, String> values = new LinkedHashMap<>();
        settings.forEach((name, node) -> {
            String text =
                    String.join(",", node.items().stream().map(ConfigNode::text).toList());
            values.put(name, text.startsWith(":") ? variable(node, text.substring(1), variables) : text);
        });
        return Collections.unmodifiableMap(values);
    }

    /** Whether an external server is refused. */
    public boolean managedOnly() {
        return managedOnly;
    }

    private static String variable(ConfigNode node, String name, Map<String, String> variables) {
        return Optional.ofNullable(variables.get(name))
                .orElseThrow(() -> node.error(Suggestions.unknown("variable", name, variables.keySet())));
    }
}
