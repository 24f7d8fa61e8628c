package org.permbench.engines.fga;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.permbench.engines.fga.FgaStore.Options;

/** A UUID is stored as its 16 bytes. No other id may be taken for it, and every id comes back as it was written. */
class FgaIdsTest extends FgaFixture {
    private static final String UUID = "61626364-6566-6768-696a-6b6c6d6e6f70";

    private static final List<String> IDS = List.of(
            UUID,
            "61626364-6566-6768-696A-6B6C6D6E6F70",
            "6162636465666768696a6b6c6d6e6f70",
            "{" + UUID + "}",
            "616263646-566-6768-696a-6b6c6d6e6f70",
            "61626364-6566-6768-696a-6b6c6d6e6f--",
            "61626364-6566-6768-696a-6b6c6d6e6f7g",
            "abcdefghijklmnop", // the UUID's own bytes
            "abcdefghijklmno",
            "éééééééé",
            "61626364-6566-6768-696a-6b6c6d6e6f00",
            "00000000-0000-0000-0000-000000000000",
            "\\x00");

    @BeforeEach
    void shareOneDocumentWithEachUser() throws Exception {
        store.model(TEAMS_AND_DOCS);
        for (String id : IDS) {
            store.database.value(
                    "select permissions.fga_write_tuple('user:' || id, 'member', 'team:' || id) from concat(?::text) id",
                    id);
            store.tuples("team:%1$s#member viewer doc:%1$s".formatted(id));
        }
    }

    @Test
    void idsThatLookAlikeStayApart() throws SQLException {
        for (String id : IDS) {
            store.become("user:" + id);
            assertThat(store.listCurrent("doc", "viewer")).containsExactly("doc:" + id);
            assertThat(store.listCurrent("team", "member")).containsExactly("team:" + id);
            assertThat(store.listObjects("user:" + id, "doc", "viewer", GENERAL))
                    .containsExactly("doc:" + id);
            assertThat(store.listUsers("doc:" + id, "viewer", "user", Options.NONE))
                    .containsExactly("user:" + id);
            for (String other : IDS) {
                assertThat(store.checkCurrent("viewer", "doc:" + other))
                        .as("%s on %s", id, other)
                        .isEqualTo(id.equals(other));
            }
        }
    }

    @Test
    void aDeleteTakesOnlyItsOwnId() throws SQLException {
        for (String id : IDS) {
            assertThat(store.database.value("select permissions.delete_subject('doc', ?)", id))
                    .isEqualTo("1");
            store.write(null, FgaStore.keys("user:%1$s member team:%1$s".formatted(id)));
        }
        assertThat(store.database.value("select count(*) from permissions._fga_tuples"))
                .isEqualTo("0");
    }

    @Test
    void tuplesCanBeDeletedWhileTheirTableIsPublished() throws SQLException {
        store.database.execute("create publication tuples for table permissions._fga_tuples");
        assertThat(store.database.value("select permissions.delete_subject('user', ?)", UUID))
                .isEqualTo("1");
        store.database.execute("drop publication tuples");
    }
}
