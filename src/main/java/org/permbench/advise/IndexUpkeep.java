package org.permbench.advise;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.permbench.client.Feed;
import org.permbench.client.Job;
import org.permbench.policy.StoredTable;
import org.permbench.script.Script;
import org.permbench.script.SqlText;
import org.permbench.settings.Protocol;
import org.permbench.suite.Answer;

/**
 * A transaction that shows what an index costs a table's writes, whether or not the suite has any. The owner deletes some
 * rows, inserts them again and rolls back, which suits any table's keys and checks.
 */
final class IndexUpkeep {
    private static final int ROWS = 50;
    private static final int BATCHES = 40;

    private IndexUpkeep() {}

    static Job of(Snapshot snapshot, String phase, String tableName) {
        return snapshot.read(phase, (owner, catalog) -> {
            StoredTable table = catalog.table(tableName).orElseThrow();
            String columns = table.columns().stream()
                    .filter(column -> !column.generated())
                    .map(column -> SqlText.identifier(column.name()))
                    .collect(Collectors.joining(", "));
            List<List<String>> batches = owner.run(
                    "select tableoid, array_agg(ctid) from (select tableoid, ctid, (row_number() over () - 1) / " + ROWS
                            + " as batch from " + tableName + " limit " + ROWS * BATCHES
                            + ") placed group by tableoid, batch",
                    row -> List.of(row.getString(1), row.getString(2)));
            // Triggers and foreign keys would hide the index's share, or refuse the delete.
            boolean superuser = owner.run("show is_superuser").contains("on");
            String script = "begin;\n" + (superuser ? "set local session_replication_role = replica;\n" : "")
                    + "with gone as (delete from " + tableName
                    + " where tableoid = :permbench_part::oid and ctid = any (:permbench_rows::tid[]) returning *)\n"
                    + "insert into " + tableName + " (" + columns + ") overriding system value select " + columns
                    + " from gone;\nrollback;\n";
            String name = "writing up to " + ROWS + " rows of " + tableName;
            return new Job(
                    name,
                    Script.parse(name, script),
                    null,
                    Answer.DEFAULT,
                    Feed.ofText(
                            List.of("permbench_part", "permbench_rows"),
                            batches.isEmpty() ? List.of(List.of("0", "{}")) : batches),
                    Set.of(),
                    Protocol.SIMPLE);
        });
    }
}
