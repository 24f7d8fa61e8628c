package org.permbench.engines.cedar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.permbench.engines.cedar.CedarStore.READ;
import static org.permbench.engines.cedar.CedarStore.assertRefused;
import static org.permbench.engines.cedar.CedarStore.entity;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.permbench.testing.TestDatabase;

/** The functions that anyone may call: they fail closed, and treat every text as data. */
class CedarCallerTest extends CedarFixture {
    private static final String ALL = "permit (principal, action, resource);";
    private static final String DOC = "Doc::\"d\"";

    @Test
    void aMissingCallerOrArgumentDenies() throws Exception {
        store.policy("all", ALL);
        store.put(entity("Doc:d"));
        assertThat(store.check(READ, DOC)).isTrue();
        assertThat(store.check(null, DOC)).isFalse();
        assertThat(store.check(READ, null)).isFalse();
        assertThat(store.check(READ, "Doc::\"a\"b\"")).isFalse();
        assertThat(store.check(READ, "Doc::\"\\q\"")).isFalse();
        assertRefused("22023", "cedar:invalid_uid value='d'", () -> store.check(READ, "d"));
        assertThat(store.list(null, "Doc")).isEmpty();
        assertThat(store.list(READ, null)).isEmpty();
        store.become("user", "");
        assertThat(store.check(READ, DOC)).isFalse();
        assertThat(store.list(READ, "Doc")).isEmpty();
    }

    @Test
    void aFailingForbidDeniesTheCallerButIsSkippedInAFullDecision() throws Exception {
        store.put(entity("Doc:d"));
        store.policy("all", ALL);
        store.policy("failing", "forbid (principal, action, resource is Doc) when { resource.secret };");
        assertThat(store.check(READ, DOC)).isFalse();
        assertThat(store.list(READ, "Doc")).isEmpty();
        assertThat(store.check(READ, DOC, "{\"secret\": false}")).isTrue();
        assertThat(store.decide("user::\"anne\"", READ, DOC, null, null).allowed())
                .isTrue();
    }

    @Test
    void rowAttributesReplaceTheStoredOnesButNotParentsOrTags() throws Exception {
        store.putJson("""
                [{"uid": {"type": "Doc", "id": "d"}, "attrs": {"old": 1}, "tags": {"t": 1},
                  "parents": [{"type": "Folder", "id": "f"}]}]""");
        store.policy("p", """
                permit (principal, action, resource in Folder::"f")
                when { resource.set == [1, 2] && resource.hasTag("t") } unless { Doc::"d" has old };""");
        assertThat(store.check(READ, DOC, "{\"set\": [2, 1, 2]}")).isTrue();
        assertThat(store.check(READ, DOC, "{\"set\": [1]}")).isFalse();
    }

    @Test
    void anInvalidRowAttributeDeniesEvenUnderAnUnconditionalPermit() throws Exception {
        store.policy("all", ALL);
        for (String value : List.of(
                "null",
                "1.0",
                "9223372036854775808",
                "[null]",
                "{\"__entity\": 1}",
                "{\"__entity\": {\"type\": \"A\"}}",
                "{\"__entity\": {\"type\": \"A b\", \"id\": \"c\"}}",
                "{\"__entity\": {\"type\": \"A\", \"id\": null}}",
                "{\"__entity\": {\"type\": \"A\", \"id\": \"c\"}, \"more\": null}",
                "{\"__extn\": {\"fn\": \"ip\", \"arg\": \"x\"}}",
                "[".repeat(40) + "]".repeat(40))) {
            assertThat(store.check(READ, DOC, "{\"x\": " + value + "}"))
                    .as(value)
                    .isFalse();
        }
        assertThat(store.check(READ, DOC, "[]")).isFalse();
    }

    @Test
    void textStaysData() throws Exception {
        for (String text :
                List.of("'); drop table x; --", "\" || true || \"", "$$ %s \\ \t\u007f\b", "a b::\"c", "é😀")) {
            store.clear();
            String user = store.database.value("select permissions.cedar_uid('user', ?)", text);
            String doc = store.database.value("select permissions.cedar_uid('Doc', ?)", text);
            String literal = doc.substring("Doc::".length());
            var stored = CedarStore.JSON.createObjectNode();
            stored.putObject("uid").put("type", "Doc").put("id", text);
            stored.putObject("attrs").put(text, text);
            store.put(stored, entity("Doc:other"));
            store.template(text, """
                    permit (principal == ?principal, action, resource)
                    when { resource[%s] == %<s && resource[%<s] like %<s };""".formatted(literal));
            store.link(text + text, text, user, null);
            assertThat(store.list(READ, "Doc")).isEmpty();
            store.become("user", text);
            assertThat(store.list(READ, "Doc")).containsExactly(text);
            assertThat(store.decide(user, READ, doc, null, null).reasons()).containsExactly(text + text);
        }
    }

    @Test
    void partOfAnIdCannotPassForPartOfAType() throws Exception {
        store.put(entity("Doc:a b"));
        store.policy("p", "permit (principal == user::\"a b\", action, resource);");
        store.become("user a", "b");
        assertThat(store.check(READ, DOC)).isFalse();
        store.become("user", "a b");
        assertThat(store.list(READ, "Doc")).containsExactly("a b");
        assertThat(store.list(READ, "Doc a")).isEmpty();
    }

    @Test
    void anUnprivilegedRoleMayCallThreeFunctionsAndReadNoTable() throws Exception {
        assertThat(store.database.column("""
                        select proname from pg_proc
                        where proname like '%cedar%' and has_function_privilege(?, oid, 'execute')""", TestDatabase.UNPRIVILEGED))
                .containsExactlyInAnyOrder("cedar_is_authorized_current", "cedar_list_resources_current", "cedar_uid");
        assertThat(store.database.column("""
                        select proname from pg_proc
                        where prosecdef and not proconfig @> '{"search_path=pg_catalog, pg_temp"}'""")).isEmpty();
        store.put(entity("Doc:d"));
        store.policy("all", ALL);
        store.database.column("set role " + TestDatabase.UNPRIVILEGED);
        try {
            assertThat(store.check(READ, store.database.value("select permissions.cedar_uid('Doc', '\"')")))
                    .isTrue();
            assertThat(store.list(READ, "Doc")).containsExactly("d");
            assertThatThrownBy(() -> store.policy("mine", ALL)).hasMessageContaining("permission denied");
            for (String table : List.of("cedar_entities", "cedar_rules", "cedar_memo_secret")) {
                assertThatThrownBy(() -> store.database.column("table permissions." + table))
                        .hasMessageContaining("permission denied");
            }
        } finally {
            store.database.column("reset role");
        }
    }
}
