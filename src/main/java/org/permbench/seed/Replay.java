package org.permbench.seed;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.permbench.answer.Reply;
import org.permbench.client.Client;
import org.permbench.client.Feed;
import org.permbench.client.Job;
import org.permbench.client.Transcript;
import org.permbench.jdbc.Queries;
import org.permbench.script.Value;

/** Sends a script's statements for one feeder row, off the clock, in one transaction that is rolled back. */
final class Replay implements AutoCloseable {
    /**
     * The main statement's reply.
     *
     * @param count the rows that it returned or changed
     * @param columns the cells of each column, by its label, in order; none if it returns no rows
     */
    record MainReply(long count, Map<String, List<@Nullable String>> columns) {
        List<@Nullable String> cells(Optional<String> column) {
            return column.map(columns::get)
                    .or(() -> columns.values().stream().findFirst())
                    .orElse(List.of());
        }

        /** A count of nothing is empty too. */
        boolean isEmpty() {
            return count == 0 || (columns.size() == 1 && List.of("0").equals(columns.get("count")));
        }
    }

    final Queries queries;
    final Transcript transcript;
    final Transcript.Sent main;

    /** Runs what comes before the main statement. No statement may take longer than the limit. */
    Replay(Client client, Job job, List<Value> row, Duration limit) throws SQLException {
        queries = client.session().queries();
        transcript = Transcript.of(client, job, row);
        main = transcript.statements().stream()
                .filter(Transcript.Sent::main)
                .findFirst()
                .orElseThrow(() -> new SQLException(transcript.failure().orElse("the script has no main statement")));
        queries.run("begin; set local statement_timeout = " + limit.toMillis());
        try {
            for (Transcript.Sent sent :
                    transcript.statements().subList(0, transcript.statements().indexOf(main))) {
                queries.execute(sent.sql());
            }
        } catch (SQLException e) {
            close();
            throw e;
        }
    }

    /** Some rows from all over a feeder, the same ones every time, by their places. */
    static List<Integer> sample(Feed feed, int most) {
        List<Integer> places =
                new ArrayList<>(IntStream.range(0, feed.rows().size()).boxed().toList());
        Collections.shuffle(places, new Random(1));
        return List.copyOf(places.subList(0, Math.min(most, places.size())));
    }

    MainReply runMain() throws SQLException {
        try (Statement statement =
                queries.connection().createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY)) {
            statement.setEscapeProcessing(false);
            statement.execute(main.sql());
            List<Reply> replies = new ArrayList<>();
            Reply.collect(statement, replies);
            Reply reply = replies.get(replies.size() - 1);
            Map<String, List<@Nullable String>> columns = new LinkedHashMap<>();
            ResultSet rows = reply.rows();
            for (int i = 1; rows != null && i <= rows.getMetaData().getColumnCount(); i++) {
                String label = rows.getMetaData().getColumnLabel(i);
                columns.putIfAbsent(label, reply.cells(label));
            }
            return new MainReply(reply.count(), columns);
        }
    }

    /** Whether the script commits something that it has written. Call it after the main statement. */
    boolean commitsWrites() throws SQLException {
        List<Transcript.Sent> all = transcript.statements();
        if (transcript.transactions().stream().noneMatch(Transcript.Transaction::commits)) {
            return false;
        }
        for (Transcript.Sent sent : all.subList(all.indexOf(main) + 1, all.size())) {
            queries.execute(sent.sql());
        }
        return queries.run("select txid_current_if_assigned() is not null").contains("t");
    }

    @Override
    public void close() throws SQLException {
        queries.run("rollback");
    }
}
