package org.permbench.seed;

import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import org.permbench.client.Client;
import org.permbench.client.Job;
import org.permbench.jdbc.SqlErrors;
import org.permbench.settings.Protocol;
import org.permbench.suite.Workload;

/**
 * A workload's transaction as the owner, whom no policy binds, on the rows that it reaches under the policies. Its answers are
 * checked against those.
 *
 * @param table the first protected one that its main statement names, or an empty name
 * @param method how it keeps to the same rows
 */
public record UnprotectedTwin(Job job, String table, String method) {
    /** Empty if there is none, and {@code whyNot} then gets the reason. After {@code time}, no further feeder row is tried. */
    public static Optional<UnprotectedTwin> of(
            VariantDatabase database, Workload workload, Job job, Duration time, Consumer<String> whyNot) {
        database.doing("finding the rows of " + workload.name());
        try (Client bound = database.client(Protocol.SIMPLE, 1, 0, Duration.ZERO);
                Client owner = database.ownersClient(Protocol.SIMPLE, 1, 0, Duration.ZERO)) {
            return Optional.of(new TwinFinder(database, workload, job, bound, owner).find(time));
        } catch (SQLException e) {
            whyNot.accept(SqlErrors.reason(e));
            return Optional.empty();
        }
    }
}
