package org.permbench.engines.cedar;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.TreeSet;
import org.assertj.core.api.Assertions;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.permbench.testing.TestDatabase;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** A database with the Cedar engine, and its API as Java calls. */
final class CedarStore implements AutoCloseable {
    static final ObjectMapper JSON = new ObjectMapper();
    static final String READ = "Action::\"read\"";

    final TestDatabase database;

    /** A decision, with the ids of the policies behind it and of those that failed. */
    record Decision(boolean allowed, TreeSet<String> reasons, TreeSet<String> failing) {}

    CedarStore() throws SQLException, IOException {
        database = TestDatabase.withEngines("identity", "cedar");
    }

    /** The JSON form of {@code Type:id}. */
    static ObjectNode uid(String name) {
        int colon = name.lastIndexOf(':');
        return JSON.createObjectNode().put("type", name.substring(0, colon)).put("id", name.substring(colon + 1));
    }

    /** The text form of a JSON uid. */
    static String text(JsonNode uid) {
        return uid.get("type").asText() + "::" + uid.get("id");
    }

    static ObjectNode entity(String name, String... parents) {
        ObjectNode entity = JSON.createObjectNode().set("uid", uid(name));
        ArrayNode array = entity.putArray("parents");
        for (String parent : parents) {
            array.add(uid(parent));
        }
        return entity;
    }

    /** Asserts that the call fails with this SQLSTATE, this DETAIL and a hint. */
    static void assertRefused(String state, String detail, ThrowingCallable call) {
        PSQLException refusal = Assertions.catchThrowableOfType(PSQLException.class, call);
        Assertions.assertThat((Throwable) refusal).as(detail).isNotNull();
        ServerErrorMessage error = refusal.getServerErrorMessage();
        Assertions.assertThat(error.getSQLState() + " " + error.getDetail())
                .as(error.getMessage())
                .isEqualTo(state + " " + detail);
        Assertions.assertThat(error.getHint()).isNotBlank();
    }

    void schema(String text) throws SQLException {
        database.value("select permissions.cedar_put_schema(?)", text);
    }

    void clear() throws SQLException {
        schema(null);
        database.column("delete from permissions.cedar_rules");
        database.column("delete from permissions.cedar_entities");
    }

    void put(JsonNode... entities) throws SQLException {
        putJson(JSON.createArrayNode().addAll(List.of(entities)));
    }

    void putJson(Object entities) throws SQLException {
        database.value("select permissions.cedar_put_entities(entities => ?)", entities);
    }

    void policy(String id, String text) throws SQLException {
        database.value("select permissions.cedar_put_policy(policy_id => ?, policy => ?)", id, text);
    }

    void template(String id, String text) throws SQLException {
        database.value("select permissions.cedar_put_template(template_id => ?, template => ?)", id, text);
    }

    void link(String id, String template, String principal, String resource) throws SQLException {
        database.value(
                "select permissions.cedar_link_template(policy_id => ?, template_id => ?, principal => ?, resource => ?)",
                id,
                template,
                principal,
                resource);
    }

    JsonNode json(String query, Object... arguments) throws SQLException, IOException {
        return JSON.readTree(database.value(query, arguments));
    }

    Decision decide(String principal, String action, String resource, Object context, Object entities)
            throws SQLException, IOException {
        JsonNode answer = json(
                "select permissions.cedar_is_authorized("
                        + "principal => ?, action => ?, resource => ?, context => ?, entities => ?)",
                principal,
                action,
                resource,
                context,
                entities);
        TreeSet<String> reasons = new TreeSet<>();
        answer.get("reasons").forEach(id -> reasons.add(id.asText()));
        return new Decision(
                answer.get("decision").asText().equals("allow"),
                reasons,
                new TreeSet<>(answer.get("errors").findValuesAsText("policy_id")));
    }

    void become(String type, String id) throws SQLException {
        database.value(
                "select set_config('permissions.subject_type', ?, false), set_config('permissions.subject_id', ?, false)",
                type,
                id);
    }

    boolean check(String action, String resource) throws SQLException {
        return check(action, resource, null);
    }

    boolean check(String action, String resource, Object attrs) throws SQLException {
        return "t"
                .equals(database.value(
                        "select permissions.cedar_is_authorized_current(action => ?, resource => ?, resource_attrs => ?)",
                        action,
                        resource,
                        attrs));
    }

    List<String> list(String action, String type) throws SQLException {
        return database.column(
                "select permissions.cedar_list_resources_current(action => ?, resource_type => ?)", action, type);
    }

    @Override
    public void close() throws SQLException {
        database.close();
    }
}
