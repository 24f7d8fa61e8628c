package org.permbench.engines.cedar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.permbench.engines.cedar.CedarStore.JSON;
import static org.permbench.engines.cedar.CedarStore.READ;
import static org.permbench.engines.cedar.CedarStore.assertRefused;
import static org.permbench.engines.cedar.CedarStore.entity;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Putting, reading and deleting entities, and what is refused. */
class CedarEntitiesTest extends CedarFixture {
    @Test
    void aPutReplacesAnEntityWholeAndValuesReadBackCanonical() throws Exception {
        store.put(entity("A:a", "B:1", "B:2", "B:3").set("tags", JSON.readTree("{\"t\": 1}")));
        store.putJson("""
                [{"uid": {"type": "A", "id": "a"}, "parents": [{"type": "B", "id": "4"}, {"type": "B", "id": "4"}],
                  "attrs": {"n": 1e3, "s": [2, 1, 2], "d": {"__extn": {"fn": "decimal", "arg": "1.5"}}}}]""");
        assertThat(store.json("select permissions.cedar_read_entities(type => 'A', ids => '{a,b}')"))
                .isEqualTo(JSON.readTree("""
                        [{"uid": {"type": "A", "id": "a"}, "parents": [{"type": "B", "id": "4"}], "tags": {},
                          "attrs": {"n": 1000, "s": [1, 2], "d": {"__extn": {"fn": "decimal", "arg": "1.5000"}}}}]"""));
    }

    @Test
    void oneEntityIsReplacedWholeHoweverManyParentsItHadAndHas() throws Exception {
        for (int parents : new int[] {1, 3, 1, 0, 2, 0, 1, 1}) {
            store.put(entity(
                    "A:a",
                    IntStream.range(0, parents)
                            .mapToObj(i -> "B:" + parents + i)
                            .toArray(String[]::new)));
            assertThat(stored().get(0).get("parents").findValuesAsText("id"))
                    .hasSize(parents)
                    .allMatch(id -> id.startsWith("" + parents));
        }
    }

    @Test
    void aPutOfOneParentAloneDropsAttributesAndTags() throws Exception {
        store.putJson("""
                [{"uid": {"type": "A", "id": "a"}, "attrs": {"n": 1}, "tags": {"t": 1}}]""");
        store.putJson("""
                [{"uid": {"type": "A", "id": "a"}, "parents": [{"type": "B", "id": "b"}]}]""");
        assertThat(stored()).isEqualTo(JSON.readTree("""
                [{"uid": {"type": "A", "id": "a"}, "parents": [{"type": "B", "id": "b"}], "attrs": {}, "tags": {}}]"""));
    }

    @Test
    void aBadEntityIsNamedByItsIndexAndNothingIsStored() throws Exception {
        String uid = "{\"uid\": {\"type\": \"A\", \"id\": \"b\"}, ";
        for (String bad : List.of(
                "1",
                "{}",
                "{\"uid\": {\"type\": \"A b\", \"id\": \"b\"}}",
                "{\"uid\": {\"type\": \"A\", \"id\": 1}}",
                uid + "\"parent\": []}",
                uid + "\"parents\": {}}",
                uid + "\"parents\": [null]}",
                uid + "\"attrs\": []}",
                uid + "\"attrs\": {\"x\": 1.0}}",
                uid + "\"attrs\": {\"x\": [null]}}",
                uid + "\"tags\": {\"x\": 9223372036854775808}}",
                uid + "\"tags\": {\"x\": {\"__extn\": {\"fn\": \"ip\", \"arg\": \"x\"}}}}")) {
            assertRefused("22023", "cedar:invalid_entity index=0", () -> store.putJson("[" + bad + "]"));
            assertRefused(
                    "22023",
                    "cedar:invalid_entity index=1",
                    () -> store.putJson("[" + entity("A:a") + "," + bad + "]"));
        }
        assertRefused("22023", "cedar:invalid_entity index=1", () -> store.put(entity("A:a"), entity("A:a")));
        assertRefused("22023", "cedar:invalid_argument argument='entities'", () -> store.putJson(entity("A:a")));
        assertRefused("22004", "cedar:null_argument argument='entities'", () -> store.putJson(null));
        assertThat(stored()).isEmpty();
    }

    @Test
    void entitiesHaveLimits() throws Exception {
        String limit = "cedar:limit_exceeded limit=";
        JsonNode deep = JSON.readTree("{\"x\": " + "[".repeat(33) + "]".repeat(33) + "}");
        assertRefused(
                "54000", limit + "'value_depth'", () -> store.put(entity("A:a").set("attrs", deep)));
        assertRefused("54000", limit + "'uid_bytes'", () -> store.put(entity("A:" + "x".repeat(1024))));
        assertRefused("54000", limit + "'put_entities'", () -> store.put(chain(10_001)));
        assertRefused(
                "54000",
                limit + "'request_entities'",
                () -> store.decide(READ, READ, READ, null, JSON.valueToTree(chain(1001))));
    }

    @Test
    void aCycleIsRefusedAtAnyLength() throws Exception {
        assertRefused("22023", "cedar:invalid_entity uid='A::\"a\"'", () -> store.put(entity("A:a", "A:a")));
        store.put(chain(3000));
        assertRefused("22023", "cedar:invalid_entity uid='N::\"0\"'", () -> store.put(entity("N:3000", "N:0")));
        store.put(entity("N:3000", "N:0"), entity("N:1500"));
        store.become("N", "1501");
        store.policy("p", "permit (principal in N::\"1500\", action, resource in N::\"1500\");");
        assertThat(store.list(READ, "N")).hasSize(3001);
    }

    @Test
    void requestEntitiesShadowStoredOnesAndMayLoop() throws Exception {
        store.put(entity("A:a", "B:stored"));
        store.policy("stored", "permit (principal in B::\"stored\", action, resource);");
        store.policy("sent", "permit (principal in B::\"sent\", action, resource);");
        Object sent = List.of(entity("A:a", "B:sent"), entity("B:sent", "A:a"));
        assertThat(store.decide("A::\"a\"", READ, READ, null, sent).reasons()).containsExactly("sent");
        assertThat(store.decide("A::\"a\"", READ, READ, null, null).reasons()).containsExactly("stored");
    }

    @Test
    void aDeleteCountsEntitiesAndLeavesTheEdgesThatPointAtThem() throws Exception {
        store.put(entity("A:a", "B:b", "B:c"), entity("B:b"), entity("C:c", "A:a"));
        assertThat(store.database.value(
                        "select permissions.cedar_delete_entities(uids => ?)",
                        JSON.createArrayNode()
                                .add(CedarStore.uid("A:a"))
                                .add("B::\"b\"")
                                .add("B::\"unknown\"")))
                .isEqualTo("2");
        assertThat(stored().findValuesAsText("type")).containsExactlyInAnyOrder("C", "A");
    }

    @Test
    void aLinkListsItsResourceOnlyWhileThatIsStored() throws Exception {
        store.template("share", "permit (principal == ?principal, action, resource == ?resource);");
        store.put(entity("Doc:a"), entity("Doc:b"));
        store.link("moved", "share", "user::\"anne\"", "Doc::\"a\"");
        store.link("once", "share", "user::\"anne\"", "Doc::\"b\"");
        store.link("twice", "share", "user::\"anne\"", "Doc::\"b\"");
        assertThat(store.list(CedarStore.READ, "Doc")).containsExactlyInAnyOrder("a", "b");

        store.link("moved", "share", "user::\"anne\"", "Doc::\"unstored\"");
        assertThat(store.list(CedarStore.READ, "Doc")).containsExactly("b");
        store.database.value("select permissions.cedar_delete_entities('[{\"type\": \"Doc\", \"id\": \"b\"}]')");
        assertThat(store.list(CedarStore.READ, "Doc")).isEmpty();
        assertThat(store.check(CedarStore.READ, "Doc::\"b\"")).isTrue();
    }

    @Test
    void deletingASubjectTakesItsEdgesAndLinksButNoPolicy() throws Exception {
        store.put(
                entity("user:anne", "T:1", "T:2"),
                entity("D:1", "user:anne", "T:1"),
                entity("D:2", "T:1", "user:anne"));
        store.policy("static", "permit (principal == user::\"anne\", action, resource);");
        store.template("both", "permit (principal == ?principal, action, resource == ?resource);");
        store.template("fixed", "permit (principal == user::\"anne\", action, resource == ?resource);");
        store.link("as principal", "both", "user::\"anne\"", "D::\"1\"");
        store.link("as resource", "both", "D::\"1\"", "user::\"anne\"");
        store.link("in no slot", "fixed", null, "D::\"1\"");

        assertThat(store.database.value("select permissions.delete_subject('user', 'anne')"))
                .isEqualTo("7");
        assertThat(stored().findValuesAsText("type")).containsExactlyInAnyOrder("D", "D", "T", "T");
        assertThat(store.database.column("select policy_id from permissions.cedar_policies()"))
                .containsExactly("in no slot", "static");
    }

    private JsonNode stored() throws Exception {
        return store.json("select permissions.cedar_read_entities()");
    }

    private static JsonNode[] chain(int length) {
        return IntStream.range(0, length)
                .mapToObj(i -> entity("N:" + i, "N:" + (i + 1)))
                .toArray(JsonNode[]::new);
    }
}
