package org.permbench.engines.cedar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.permbench.engines.cedar.CedarStore.JSON;
import static org.permbench.engines.cedar.CedarStore.READ;
import static org.permbench.engines.cedar.CedarStore.assertRefused;

import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Putting, linking, reading and deleting policies, and what is refused. */
class CedarPoliciesTest extends CedarFixture {
    private static final String ALL = "permit (principal, action, resource);";
    private static final String SHARE = "permit (principal == ?principal, action, resource in ?resource);";
    private static final String ANNE = "user::\"anne\"";
    private static final String DOC = "Doc::\"d\"";

    @Test
    void aSyntaxErrorGivesItsLineAndColumn() {
        Map.of(
                        "",
                        "line=1 column=1",
                        "allow (principal, action, resource);",
                        "line=1 column=1",
                        "// é \"\npermit (principal,\n\taction resource);",
                        "line=3 column=9",
                        "permit (principal, action, resource)\r\nwhen { \"é\n\" == };",
                        "line=3 column=6",
                        "permit (principal, action, resource)\nwhen { \"open };",
                        "line=2 column=8",
                        "permit (principal, action, resource)\nwhen { \"\\q\" };",
                        "line=2 column=8",
                        "permit (principal, action, resource)\nwhen { 1 < 2 < 3 };",
                        "line=2 column=14",
                        "permit (principal, action, resource)\nwhen { 9223372036854775808 };",
                        "line=2 column=8",
                        "permit (principal == ?resource, action, resource);",
                        "line=1 column=22",
                        ALL + "\n" + ALL,
                        "line=2 column=1")
                .forEach((text, place) ->
                        assertRefused("42601", "cedar:parse_error " + place, () -> store.policy("p", text)));
    }

    @Test
    void whatIsLeftOutIsRefusedByName() {

        assertRefused("0A000", "cedar:unsupported feature='U+0000'", () -> when("\"\\0\" == 1"));
        assertRefused(
                "0A000",
                "cedar:unsupported feature='policy_json'",
                () -> store.database.value("select permissions.cedar_put_policy('p', policy_json => '{}')"));
    }

    @Test
    void aPolicyHasLimitsWhichALongChainDoesNotReach() throws Exception {
        String limit = "cedar:limit_exceeded limit=";
        assertRefused("54000", limit + "'policy_bytes'", () -> when(" ".repeat(65536) + "true"));
        assertRefused("54000", limit + "'policy_nodes'", () -> when("[" + "1,".repeat(4096) + "]"));
        assertRefused("54000", limit + "'policy_depth'", () -> when("(".repeat(64) + "true" + ")".repeat(64)));
        when("(".repeat(63) + "false || ".repeat(300) + "true" + ")".repeat(63));
        assertThat(store.check(READ, DOC)).isTrue();
    }

    @Test
    void eachFailureOpensWithItsCode() throws Exception {
        store.put(CedarStore.entity("user:anne"));
        for (var failure : Map.of(
                        "attribute_not_found", "principal.age",
                        "entity_does_not_exist", "resource.owner",
                        "tag_not_found", "principal.getTag(\"t\")",
                        "type_error", "1 && true",
                        "overflow", "9223372036854775807 + 1",
                        "extension_error", "ip(\"x\")")
                .entrySet()) {
            when(failure.getValue());
            assertThat(store.database.value(
                            "select permissions.cedar_is_authorized(?, ?, ?) #>> '{errors,0,message}'",
                            ANNE,
                            READ,
                            DOC))
                    .startsWith(failure.getKey() + ": ");
        }
    }

    @Test
    void linksFollowTheirTemplateAndKeepItAlive() throws Exception {
        store.template("t", SHARE);
        store.link("l", "t", ANNE, DOC);
        assertThat(store.check(READ, DOC)).isTrue();
        store.template("t", SHARE.replace(";", " when { false };"));
        assertThat(store.check(READ, DOC)).isFalse();
        store.template("t", SHARE);
        store.link("l", "t", ANNE, "Doc::\"other\"");
        assertThat(store.check(READ, DOC)).isFalse();
        assertThat(store.check(READ, "Doc::\"other\"")).isTrue();

        String inUse = "cedar:template_in_use template_id='t'";
        assertRefused("2BP01", inUse, () -> store.template("t", SHARE.replace("?resource", DOC)));
        assertRefused("2BP01", inUse, () -> call("cedar_delete_template('t')"));
        call("cedar_delete_policy('l')");
        call("cedar_delete_template('t')");
        assertThat(store.database.column("select * from permissions.cedar_templates()"))
                .isEmpty();
    }

    @Test
    void aLinkReadsBackWithItsSlotsFilled() throws Exception {
        store.template("t", "@why(\"x\") forbid (principal is user in ?principal, action, resource);");
        store.link("l", "t", ANNE, null);
        assertThat(store.json("select to_jsonb(p) from permissions.cedar_policies() p"))
                .isEqualTo(JSON.readTree("""
                        {"policy_id": "l", "effect": "forbid", "source": null, "template_id": "t",
                         "annotations": {"why": "x"}, "slots": {"?principal": {"type": "user", "id": "anne"}},
                         "est": {"effect": "forbid", "annotations": {"why": "x"}, "conditions": [],
                           "principal": {"op": "is", "entity_type": "user",
                             "in": {"entity": {"type": "user", "id": "anne"}}},
                           "action": {"op": "All"}, "resource": {"op": "All"}}}"""));
    }

    @Test
    void badCallsNameTheirCause() throws Exception {
        store.policy("p", ALL);
        store.template("t", SHARE);
        assertRefused("23505", "cedar:id_in_use id='t'", () -> store.policy("t", ALL));
        assertRefused("23505", "cedar:id_in_use id='p'", () -> store.template("p", SHARE));
        assertRefused("23505", "cedar:id_in_use id='p'", () -> store.link("p", "t", ANNE, DOC));
        assertRefused("22023", "cedar:invalid_policy path='principal'", () -> store.policy("q", SHARE));
        assertRefused("22023", "cedar:invalid_policy path='principal'", () -> store.template("q", ALL));
        assertRefused("22023", "cedar:invalid_link slot='?resource'", () -> store.link("l", "t", ANNE, null));
        assertRefused("22023", "cedar:invalid_uid value='anne'", () -> store.link("l", "t", "anne", DOC));
        assertRefused("22023", "cedar:unknown_template template_id='p'", () -> store.link("l", "p", ANNE, DOC));
        assertRefused("22023", "cedar:unknown_template template_id='p'", () -> call("cedar_delete_template('p')"));
        assertRefused("22023", "cedar:unknown_policy policy_id='t'", () -> call("cedar_delete_policy('t')"));
        assertRefused("22004", "cedar:null_argument argument='policy_id'", () -> store.link(null, "t", ANNE, DOC));
        assertRefused("22023", "cedar:invalid_context", () -> store.decide(ANNE, READ, DOC, "[]", null));
    }

    private void when(String condition) throws SQLException {
        store.policy("p", "permit (principal, action, resource) when { " + condition + " };");
    }

    private void call(String function) throws SQLException {
        store.database.value("select permissions." + function);
    }
}
