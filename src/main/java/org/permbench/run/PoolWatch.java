package org.permbench.run;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.permbench.client.Session;
import org.permbench.input.Resources;
import org.permbench.load.Measurement;
import org.permbench.pooler.Pooler;
import org.permbench.seed.VariantDatabase;
import org.permbench.settings.Protocol;

/** Looks behind the pooler of one variant's step: which backends serve the clients, and how long the clients wait for them. */
final class PoolWatch implements AutoCloseable {
    private static final String BACKENDS = Resources.text(PoolWatch.class, "pooled-backends.sql");

    private final Optional<Pooler> pooler;
    private final String application;
    private final int clients;
    private final Session owner;
    private final Set<Integer> backends = ConcurrentHashMap.newKeySet();
    private Optional<Pooler.Totals> mark = Optional.empty();

    PoolWatch(VariantDatabase database, int clients) {
        this.pooler = database.pooler();
        this.application = database.loadEndpoint().application();
        this.clients = clients;
        this.owner = database.asOwner(Protocol.EXTENDED, database.timeout());
    }

    /** The clients are primed, and their warm-up is next. */
    void primed() {
        mark = pooler.flatMap(Pooler::totals);
    }

    /** Finds the backends that the clients have used most lately. The process ids that a pooler gives them are made up. */
    void findBackends() {
        try {
            List<Integer> found =
                    owner.watched(() -> owner.queries().query(BACKENDS, row -> row.getInt(1), application, clients));
            backends.retainAll(found);
            backends.addAll(found);
        } catch (SQLException lost) {
            backends.clear(); // The clients report what became of the server.
        }
    }

    /** Any thread may ask. */
    List<Integer> backends() {
        return backends.stream().sorted().toList();
    }

    /** Gives a window what the run's own pooler has counted since {@link #primed}. */
    void account(Measurement window) {
        mark.ifPresent(start -> pooler.flatMap(Pooler::totals)
                .ifPresent(end -> window.pooled(
                        end.waitMicros() - start.waitMicros(), end.serverMicros() - start.serverMicros())));
    }

    @Override
    public void close() {
        owner.close();
    }
}
