package org.permbench.client;

import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.permbench.script.Script;
import org.permbench.server.Database;
import org.permbench.server.DatabaseRequest;
import org.permbench.server.ServerSpec;
import org.permbench.server.Servers;
import org.permbench.settings.Protocol;
import org.permbench.suite.Answer;

/** A server, and clients and jobs for it. */
public final class Fixture implements AutoCloseable {
    private final Database database =
            Servers.open(new ServerSpec.Embedded(18), new DatabaseRequest(Map.of(), 20, false, false));
    private final Sessions sessions = new Sessions();

    public Client client(Protocol protocol) throws SQLException {
        return client(protocol, 1, Duration.ofSeconds(60));
    }

    public Client client(Protocol protocol, int maxTries, Duration timeout) throws SQLException {
        return new Client(
                sessions.open(database.owner(), protocol, timeout),
                new Client.Setup(Map.of("size", "10"), 1, maxTries),
                0);
    }

    /** A feeder of one row, given as names and values in turn. */
    public static Feed row(String... namesAndValues) {
        String[] names = new String[namesAndValues.length / 2];
        String[] values = new String[names.length];
        for (int i = 0; i < names.length; i++) {
            names[i] = namesAndValues[2 * i];
            values[i] = namesAndValues[2 * i + 1];
        }
        return Feed.ofText(List.of(names), List.of(Arrays.asList(values)));
    }

    public static Job job(Protocol protocol, String script, Feed feed, Answer answer) {
        return new Job("test", Script.parse("test.sql", script), null, answer, feed, Set.of("size"), protocol);
    }

    @Override
    public void close() {
        sessions.close();
        database.close();
    }
}
