package org.permbench.engines.cedar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.permbench.engines.cedar.CedarStore.JSON;
import static org.permbench.engines.cedar.CedarStore.assertRefused;

import com.cedarpolicy.model.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CedarSchemaTest extends CedarFixture {
    private static final String SCHEMA = """
        // A name without a namespace is looked up in the nearest one.
        entity user in Team { boss?: user };
        entity Team;
        type Place = { net: ipaddr };
        action "any thing";
        @doc("the application")
        namespace App {
          type Audit = { by: Set<user>, at: __cedar::datetime };
          entity Colour enum ["red", "blue"];
          entity Doc, Sheet in [Team] = {
            @doc("who made it") owner: user, "audit trail"?: Audit, price?: decimal, colour?: Colour,
            label?: { type: String, id: String },
          } tags user;
          action write in [Action::"any thing"];
          action edit, remove in write appliesTo {
            principal: user, resource: [Doc, Sheet], context: { delegate?: user, from?: Place, grace?: duration } };
        }
        """;
    private static final String ENTITIES = """
        [{"uid": {"type": "App::Doc", "id": "d"}, "tags": {"reviewer": {"type": "user", "id": "bob"}}, "attrs": {
           "owner": {"type": "user", "id": "anne"}, "price": {"fn": "decimal", "arg": "1.5"}, "label": {"type": "user", "id": "anne"},
           "colour": {"__entity": {"type": "App::Colour", "id": "red"}},
           "audit trail": {"by": [{"type": "user", "id": "bob"}], "at": "2024-01-02"}}}]""";
    private static final String CONTEXT = """
        {"delegate": {"type": "user", "id": "bob"}, "from": {"net": "10.0.0.1"}, "grace": "1h"}""";
    private static final List<String> CONDITIONS = List.of(
            "resource.owner == principal",
            "resource.label == principal",
            "resource[\"audit trail\"].by.contains(principal)",
            "resource.getTag(\"reviewer\") == principal",
            "context.delegate == principal",
            "resource[\"audit trail\"].at.offset(context.grace) > datetime(\"2024-01-02\")",
            "context.from.net.isInRange(ip(\"10.0.0.0/8\"))",
            "resource.price == decimal(\"1.50\")",
            "resource.colour == App::Colour::\"red\"",
            "action in App::Action::\"write\"",
            "action in Action::\"any thing\"");
    private static final String EDIT = "App::Action::\"edit\"";
    private static final String DOC = "App::Doc::\"d\"";

    @ParameterizedTest
    @CsvSource({"false, false", "true, false", "false, true"})
    void valuesAndGroupsAreReadAsByCedarJava(boolean asJson, boolean entitiesFirst) throws Exception {
        store.putJson(entitiesFirst ? ENTITIES : "[]");
        store.schema(
                asJson
                        ? Schema.parse(Schema.JsonOrCedar.Cedar, SCHEMA)
                                .toJsonFormat()
                                .toString()
                        : "\uFEFF" + SCHEMA.replace("\n", "\r\n"));
        store.putJson(entitiesFirst ? "[]" : ENTITIES);
        Map<String, String> policies = new TreeMap<>();
        for (String condition : CONDITIONS) {
            policies.put(condition, "forbid (principal, action, resource) when { " + condition + " };");
            store.policy(condition, policies.get(condition));
        }

        for (String user : List.of("anne", "bob")) {
            CedarStore.Decision expected = Reference.decideBySchema(
                    SCHEMA, policies, ENTITIES, List.of("user:" + user, "App::Action:edit", "App::Doc:d"), CONTEXT);
            assertThat(expected.reasons()).hasSize(user.equals("anne") ? 7 : 9);
            assertThat(store.decide("user::\"" + user + "\"", EDIT, DOC, CONTEXT, null))
                    .isEqualTo(expected);
            assertThat(store.decide("user::\"" + user + "\"", EDIT, DOC, CONTEXT, ENTITIES))
                    .isEqualTo(expected);
        }
    }

    @Test
    void aForbidOnABareReferenceDeniesChecksAndLists() throws Exception {
        String row = "{\"owner\": {\"type\": \"user\", \"id\": \"%s\"}}";
        store.policy("all", "permit (principal, action, resource);");
        store.policy(
                "own",
                "forbid (principal, action in App::Action::\"write\", resource) when { resource.owner == principal };");
        store.putJson(ENTITIES);
        assertThat(store.check(EDIT, DOC, row.formatted("anne"))).isTrue();

        store.schema(SCHEMA);
        store.putJson("[{\"uid\": {\"type\": \"App::Action\", \"id\": \"edit\"}, \"parents\": []}]");
        assertRefused(
                "22023",
                "cedar:invalid_entity index=0",
                () -> store.putJson("[{\"uid\": {\"type\": \"App::Action\", \"id\": \"edit\"},"
                        + " \"parents\": [{\"type\": \"App::Action\", \"id\": \"remove\"}]}]"));
        store.database.value(
                "select permissions.cedar_delete_entities(?)",
                JSON.createArrayNode().add(EDIT));

        assertThat(store.check(EDIT, DOC)).isFalse();
        assertThat(store.list(EDIT, "App::Doc")).isEmpty();
        assertThat(store.check(EDIT, DOC, row.formatted("anne"))).isFalse();
        assertThat(store.check(EDIT, DOC, row.formatted("bob"))).isTrue();
        assertThat(store.check(EDIT, DOC, "{\"owner\": \"anne\"}")).isFalse();
        store.schema(null);
        assertThat(store.check(EDIT, DOC)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"attrs\": {\"owner\": \"anne\"}",
                "\"attrs\": {\"owner\": {\"type\": \"Team\", \"id\": \"a\"}}",
                "\"attrs\": {\"ownr\": 1}",
                "\"attrs\": {\"price\": \"cheap\"}",
                "\"attrs\": {\"audit trail\": {\"by\": [1]}}",
                "\"tags\": {\"a\": 1}"
            })
    void aValueThatDoesNotFitIsRefusedWhicheverComesFirst(String fields) throws Exception {
        String entity = "[{\"uid\": {\"type\": \"App::Doc\", \"id\": \"d\"}, " + fields + "}]";
        store.putJson(entity);
        assertRefused("22023", "cedar:invalid_entity uid='" + DOC + "'", () -> store.schema(SCHEMA));

        store.clear();
        store.schema(SCHEMA);
        assertRefused("22023", "cedar:invalid_entity index=0", () -> store.putJson(entity));
        assertRefused(
                "22023",
                "cedar:invalid_context",
                () -> store.decide("user::\"a\"", EDIT, DOC, "{\"delegate\": \"bob\"}", null));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        entity A { b: B };                           | 22023 | cedar:invalid_schema path='A.b'
        entity A in B;                               | 22023 | cedar:invalid_schema path='A'
        action a in b;                               | 22023 | cedar:invalid_schema path='a'
        type T = Set<T>; entity A { t: T };          | 22023 | cedar:invalid_schema path='A.t'
        entity A; entity A;                          | 42601 | cedar:parse_error line=1 column=18
        entity A { b Long };                         | 42601 | cedar:parse_error line=1 column=14
        namespace N { entity A;                      | 42601 | cedar:parse_error line=1 column=24
        {"": {"entityTypes": {}, "actions": {}       | 22023 | cedar:invalid_schema path='the text'
        {"": {"entityTypes": {"A": {"shap": {}}}, "actions": {}}} | 22023 | cedar:invalid_schema path='A'
        """)
    void aBadSchemaIsRefusedAsByCedarJava(String schema, String state, String detail) {
        assertRefused(state, detail, () -> store.schema(schema));
        assertThat(Reference.parsesSchema(schema)).isFalse();
    }
}
