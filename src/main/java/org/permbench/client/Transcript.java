package org.permbench.client;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.permbench.script.Value;

/**
 * The statements that a script sends for one feeder row, with their values pasted in, transaction by transaction.
 *
 * @param failure why the script could not be followed to its end
 */
public record Transcript(String source, List<Transaction> transactions, Optional<String> failure) {
    /** The statements between a begin and its end, or a statement on its own. */
    public record Transaction(List<Sent> statements, boolean commits) {}

    /**
     * One statement, other than a begin or an end.
     *
     * @param inputs the variables that it uses, with their values
     * @param main whether it gives the workload's answer
     */
    public record Sent(int line, String sql, Map<String, String> inputs, boolean main) {}

    /**
     * Follows a script on a client of the simple protocol. Nothing is sent unless the script needs a reply for {@code
     * \gset} or {@code \aset}, and then all is rolled back.
     */
    public static Transcript of(Client client, Job job, List<Value> row) throws SQLException {
        client.feed(job, row);
        return new Transcriber(client.session(), job, client.variables).run();
    }

    public List<Sent> statements() {
        return transactions.stream()
                .flatMap(transaction -> transaction.statements().stream())
                .toList();
    }
}
