package org.permbench.result;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What the figures depend on. An empty text means unknown. Nothing here may hold a password.
 *
 * @param settings the run's settings, by their names
 * @param fileHashes the SHA-256 of each file under test, by its name
 * @param pooler the run's own, in words; null if there was none
 * @param injectors how many shared the clients; null if those ran in the run's own JVM
 */
public record Conditions(
        Map<String, String> settings,
        String host,
        @JsonUnwrapped Server server,
        Map<String, String> fileHashes,
        String permbenchVersion,
        String javaVersion,
        long randomSeed,
        @Nullable String pooler,
        @Nullable Integer injectors) {

    public Conditions {
        settings = Collections.unmodifiableMap(new TreeMap<>(settings));
        fileHashes = Collections.unmodifiableMap(new TreeMap<>(fileHashes));
    }

    /**
     * The server's side.
     *
     * @param transport such as {@code TCP on loopback}
     * @param serverBuild what {@code version()} returns
     * @param jit such as {@code on}, {@code off} or {@code not built in}
     */
    public record Server(String transport, String serverBuild, String jit, Map<String, String> serverSettings) {
        /** For a variant whose server has not started. */
        public static final Server UNKNOWN = new Server("", "", "", Map.of());

        public Server {
            serverSettings = Collections.unmodifiableMap(new TreeMap<>(serverSettings));
        }
    }
}
