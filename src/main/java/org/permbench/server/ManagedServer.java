package org.permbench.server;

import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.permbench.endpoint.Endpoint;
import org.permbench.endpoint.SessionSettings;

/** A server that permbench starts and stops: a process or a container. */
interface ManagedServer {
    /** Where the superuser logs in, and the limits that were applied (0 for none). */
    record Started(String host, int port, String password, double cpus, long memoryBytes) {
        Endpoint superuser(Map<String, String> session) {
            Map<String, String> plain = Map.of("sslmode", "disable", "gssEncMode", "disable");
            return new Endpoint(
                    host, port, "postgres", ManagedDatabase.OWNER, password, plain, SessionSettings.of(session));
        }
    }

    /** Returns once the server takes connections. */
    Started start(Map<String, String> settings) throws IOException;

    Optional<String> causeOfDeath();

    /** Stops the server and removes its files, however far the start got. */
    void remove() throws IOException;

    /** Shell commands that open psql on a kept server's database, and that remove the server. */
    String keptAt(String database);
}
