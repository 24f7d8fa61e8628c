package org.permbench.engines.cedar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.permbench.engines.cedar.CedarStore.READ;
import static org.permbench.engines.cedar.CedarStore.entity;

import com.fasterxml.jackson.databind.JsonNode;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Transactions that overlap. An outcome is {@code ok} or a SQLSTATE. */
@Timeout(60)
class CedarConcurrencyTest extends CedarFixture {
    private static final String COMMITTED = "read committed";
    private static final String SHARE =
            "select permissions.cedar_link_template('s', 'share', resource => 'Doc::\"d\"')";
    private static final String LINK = "select permissions.cedar_link_template('%s', 't', 'user::\"anne\"')";
    private static final String TEMPLATE = "permit (principal == ?principal, action, resource)";

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aHeldPutOfOneNewUserDoesNotBlockThatOfAnother(boolean roleIsStored) throws Exception {
        if (roleIsStored) {
            store.put(entity("Role:r", "Role:above"));
        }
        try (Connection held = begin(COMMITTED);
                Connection other = begin(COMMITTED)) {
            assertThat(run(held, put(entity("user:a", "Role:r")))).isEqualTo("ok");
            assertThat(run(other, "set local lock_timeout = 1;" + put(entity("user:b", "Role:r")) + "; commit"))
                    .isEqualTo("ok");
            assertThat(store.json("select permissions.cedar_read_entities('user')")
                            .findValuesAsText("id"))
                    .containsExactly("b", "r");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "read committed, true, 22023", "read committed, false, 22023",
        "repeatable read, true, 40001", "repeatable read, false, 40001",
        "serializable, true, 40001", "serializable, false, 40001"
    })
    void twoPutsCannotTogetherMakeACycle(String isolation, boolean stored, String outcome) throws Exception {
        for (boolean firstIsStillOpen : List.of(true, false)) {
            store.clear();
            store.put(entity("T:b", "T:c"), entity("T:d", "T:a"));
            if (stored) {
                store.put(entity("T:a"), entity("T:c"));
            }
            try (Connection first = begin(isolation);
                    Connection second = begin(isolation)) {
                assertThat(run(first, put(entity("T:a", "T:b")) + (firstIsStillOpen ? "" : "; commit")))
                        .isEqualTo("ok");
                assertThat(behind(first, second, put(entity("T:c", "T:d")))).isEqualTo(outcome);
            }
        }
    }

    @Test
    void ofTwoPutsThatWaitForEachOtherOneIsToldToRetry() throws Exception {
        try (Connection first = begin(COMMITTED);
                Connection second = begin(COMMITTED)) {
            run(first, put(entity("T:a")));
            run(second, put(entity("T:b")));
            CompletableFuture<String> one =
                    CompletableFuture.supplyAsync(() -> run(first, put(entity("T:a", "T:b")) + "; commit"));
            String other = run(second, put(entity("T:b", "T:a")) + "; commit");
            assertThat(List.of(one.get(), other)).containsExactlyInAnyOrder("ok", "40001");
        }
    }

    @Test
    void aPutThatWaitedReplacesAllTheParentsOfTheOther() throws Exception {
        try (Connection first = begin(COMMITTED);
                Connection second = begin(COMMITTED)) {
            run(first, put(entity("T:a", "T:1", "T:2", "T:3")));
            assertThat(behind(first, second, put(entity("T:a", "T:4")) + "; commit"))
                    .isEqualTo("ok");
        }
        assertThat(store.json("select permissions.cedar_read_entities() -> 0 -> 'parents'")
                        .findValuesAsText("id"))
                .containsExactly("4");
    }

    @ParameterizedTest
    @CsvSource({
        "read committed, true, ok",
        "read committed, false, ok",
        "repeatable read, true, 40001",
        "repeatable read, false, 40001"
    })
    void noLinkKeepsTheTextOfAReplacedTemplate(String isolation, boolean linkFirst, String outcome) throws Exception {
        store.template("t", TEMPLATE + ";");
        String link = LINK.formatted("l");
        String replace = "select permissions.cedar_put_template('t', '" + TEMPLATE + " when { false };')";
        try (Connection first = begin(isolation);
                Connection second = begin(isolation)) {
            assertThat(run(first, linkFirst ? link : replace)).isEqualTo("ok");
            assertThat(behind(first, second, (linkFirst ? replace : link) + "; commit"))
                    .isEqualTo(outcome);
        }
        assertThat(store.check(READ, READ)).isEqualTo(linkFirst && !outcome.equals("ok"));
    }

    @Test
    void linksOfOneTemplateDoNotWaitForEachOther() throws Exception {
        store.template("t", TEMPLATE + ";");
        try (Connection held = begin(COMMITTED);
                Connection other = begin(COMMITTED)) {
            assertThat(run(held, LINK.formatted("a"))).isEqualTo("ok");
            assertThat(run(other, "set local lock_timeout = 1;" + LINK.formatted("b")))
                    .isEqualTo("ok");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "read committed, true, ok",
        "read committed, false, ok",
        "repeatable read, true, 40001",
        "repeatable read, false, ok"
    })
    void anEntityThatIsDeletedWhileItIsLinkedIsNotListed(String isolation, boolean linkFirst, String outcome)
            throws Exception {
        storeADocumentToShare();
        String delete = "select permissions.cedar_delete_entities('[{\"type\": \"Doc\", \"id\": \"d\"}]')";
        try (Connection first = begin(isolation);
                Connection second = begin(isolation)) {
            assertThat(run(first, linkFirst ? SHARE : delete)).isEqualTo("ok");
            assertThat(behind(first, second, (linkFirst ? delete : SHARE) + "; commit"))
                    .isEqualTo(outcome);
        }
        assertThat(store.list(READ, "Doc")).hasSize(outcome.equals("ok") ? 0 : 1);
        store.put(entity("Doc:d"));
        assertThat(store.list(READ, "Doc")).containsExactly("d");
    }

    @ParameterizedTest
    @CsvSource({"read committed, true", "read committed, false", "repeatable read, true", "repeatable read, false"})
    void aLinkAndAPutOfItsEntityDoNotWaitForEachOther(String isolation, boolean linkFirst) throws Exception {
        storeADocumentToShare();
        String put = put(entity("Doc:d", "Folder:f", "Folder:g"));
        try (Connection held = begin(isolation);
                Connection other = begin(isolation)) {
            assertThat(run(held, linkFirst ? SHARE : put)).isEqualTo("ok");
            assertThat(run(other, "set local lock_timeout = 1;" + (linkFirst ? put : SHARE) + "; commit"))
                    .isEqualTo("ok");
            held.commit();
        }
        assertThat(store.list(READ, "Doc")).containsExactly("d");
    }

    @Test
    void aLinkIsNotRetriedForAPutThatItsSnapshotMisses() throws Exception {
        storeADocumentToShare();
        try (Connection old = begin("repeatable read")) {
            store.put(entity("Doc:d", "Folder:f"));
            assertThat(run(old, SHARE + "; commit")).isEqualTo("ok");
        }
        assertThat(store.list(READ, "Doc")).containsExactly("d");
    }

    @Test
    void ofTwoLinksThatReplaceOneTheLaterStays() throws Exception {
        storeADocumentToShare();
        store.put(entity("Doc:e"), entity("Doc:f"));
        store.database.execute(SHARE);
        try (Connection first = begin(COMMITTED);
                Connection second = begin(COMMITTED)) {
            assertThat(run(first, SHARE.replace("\"d\"", "\"e\""))).isEqualTo("ok");
            assertThat(behind(first, second, SHARE.replace("\"d\"", "\"f\"") + "; commit"))
                    .isEqualTo("ok");
        }
        assertThat(store.list(READ, "Doc")).containsExactly("f");
    }

    private void storeADocumentToShare() throws Exception {
        store.template("share", "permit (principal, action, resource == ?resource);");
        store.put(entity("Doc:d"));
    }

    /** Starts the SQL on {@code second}, and commits {@code first} once it has ended or waits for a lock. */
    private String behind(Connection first, Connection second, String sql) throws Exception {
        CompletableFuture<String> outcome = CompletableFuture.supplyAsync(() -> run(second, sql));
        while (!outcome.isDone()
                && store.database
                        .column("select pid from pg_stat_activity"
                                + " where datname = current_database() and wait_event_type = 'Lock'")
                        .isEmpty()) {
            Thread.sleep(2);
        }
        first.commit();
        return outcome.get();
    }

    /** A connection in a transaction that has taken its snapshot. */
    private Connection begin(String isolation) throws SQLException {
        Connection connection = store.database.connect();
        connection.setAutoCommit(false);
        assertThat(run(connection, "set transaction isolation level " + isolation + "; select 1"))
                .isEqualTo("ok");
        return connection;
    }

    private static String put(JsonNode entity) {
        return "select permissions.cedar_put_entities('[" + entity + "]')";
    }

    private static String run(Connection connection, String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
            return "ok";
        } catch (SQLException e) {
            return e.getSQLState();
        }
    }
}
