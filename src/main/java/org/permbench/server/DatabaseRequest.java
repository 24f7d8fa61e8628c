package org.permbench.server;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.permbench.input.SetupException;

/**
 * What a run needs of a server.
 *
 * @param settings server settings by name
 * @param connections the most that will be open at once
 * @param existing use the URL's own database, and create and drop nothing
 * @param keep leave the database, and a managed server running, on close
 */
public record DatabaseRequest(Map<String, String> settings, int connections, boolean existing, boolean keep) {
    public DatabaseRequest {
        for (String name : settings.keySet()) {
            if (!name.matches("[A-Za-z_]\\w*(\\.[A-Za-z_]\\w*)*")) {
                throw new SetupException("set." + name + ": that is not the name of a PostgreSQL setting.");
            }
        }
        Map<String, String> anyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        anyCase.putAll(settings);
        settings = Collections.unmodifiableMap(anyCase);
    }
}
