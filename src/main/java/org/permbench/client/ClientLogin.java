package org.permbench.client;

import java.io.Serializable;
import java.time.Duration;
import org.permbench.endpoint.Endpoint;
import org.permbench.settings.Protocol;

/** All that it takes to connect a step's clients, as plain data. */
public record ClientLogin(Endpoint endpoint, Protocol protocol, Duration timeout, Client.Setup setup)
        implements Serializable {
    /** {@code id} counts from 0, over all of the step's clients. */
    public Client connect(Sessions sessions, int id) {
        return new Client(sessions.connect(endpoint, protocol, timeout), setup, id);
    }

    public ClientLogin withPassword(String password) {
        return new ClientLogin(endpoint.as(endpoint.user(), password), protocol, timeout, setup);
    }
}
