package org.permbench.engines.fga;

import static org.assertj.core.api.Assertions.assertThat;
import static org.permbench.engines.fga.FgaStore.assertRaises;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.permbench.engines.fga.FgaStore.Options;

/** Writing, refusing and choosing models. */
class FgaModelTest extends FgaFixture {
    private static final String DOC = "type user\ntype doc\n  relations\n";
    private static final String EDITORS_VIEW = DOC + "    define editor: [user]\n    define viewer: [user] or editor";
    private static final String EDITORS_DO_NOT = DOC + "    define editor: [user]\n    define viewer: [user]";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a: [group]                               | type 'group' is not defined
            a: [doc#b]                               | has no relation 'b'
            a: [user with c]                         | condition 'c' is not defined
            a: [user] or b                           | has no relation 'b'
            a: [user] or a from p                    | has no relation 'p'
            p: [doc]; a: [user] or b from p          | no type of tupleset 'p' has a relation 'b'
            p: [doc:*]; a: [user] or a from p        | must be a direct relation
            p: [doc, doc#p]; a: [user] or a from p   | must be a direct relation
            q: [doc]; p: q; a: [user] or a from p    | must be a direct relation
            a: [user] or b; b: a                     | cycle of computed relations
            a: [user] but not a                      | cycle of computed relations
            a: [doc#a]                               | doc#a can never hold
            p: [doc]; a: [user] and a from p         | doc#a can never hold
            self: [user]                             | reserved
            """)
    void unsoundRelationsAreRefused(String relations, String reason) throws SQLException {
        String dsl = DOC + "    define " + relations.replace("; ", "\n    define ");
        assertThat(assertRaises(2056, () -> store.model(dsl))).contains(reason);
        assertThat(store.database.column("select id from permissions.fga_read_authorization_models()"))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2056 | 1.0 | [{"type": "user"}]
            2056 | 1.2 | [{"type": "user"}, {"type": "user"}]
            2000 | 2   | [{"type": "user"}]
            2000 | 1.1 | []
            2000 | 1.1 | {}
            2000 | 1.1 | [7]
            2000 | 1.1 | [{"type": "a", "relations": []}]
            2047 | 1.1 | [{"type": "a b"}]
            2056 | 1.1 | [{"type": "this"}]
            2056 | 1.1 | [{"type": "user"}, {"type": "user"}]
            2050 | 1.1 | [{"type": "a", "relations": {"r@": {"this": {}}}}]
            2056 | 1.1 | [{"type": "a", "relations": {"r": {"this": {}}}}]
            2056 | 1.1 | [{"type": "a", "relations": {"r": {}}}]
            2056 | 1.1 | [{"type": "a", "relations": {"r": {"union": {"child": []}}}}]
            2056 | 1.1 | [{"type": "a", "relations": {"r": {"difference": {}}}}]
            """)
    void malformedModelsAreRefused(int code, String version, String types) {
        String model = "{\"schema_version\": \"%s\", \"type_definitions\": %s}".formatted(version, types);
        assertRaises(code, () -> store.jsonModel(model));
    }

    @Test
    void aModelInModulesHasItsExtensionsAndKeepsTheirNames() throws Exception {
        store.jsonModel("""
    {"schema_version": "1.2", "type_definitions": [
        {"type": "user", "relations": {}, "metadata": {"relations": null, "module": "core", "source_info": {"file": "core.fga"}}},
        {"type": "org",
         "relations": {"member": {"this": {}}, "can_post": {"computedUserset": {"relation": "member"}}},
         "metadata": {"module": "core", "source_info": {"file": "core.fga"}, "relations": {
             "member": {"directly_related_user_types": [{"type": "user"}]},
             "can_post": {"directly_related_user_types": [], "module": "wiki", "source_info": {"file": "wiki.fga"}}}}}],
     "conditions": {"paid": {"name": "paid", "expression": "plan != 'free'", "parameters": {"plan": {"type_name": "TYPE_NAME_STRING"}},
         "metadata": {"module": "wiki", "source_info": {"file": "wiki.fga"}}}}}""");
        store.tuples("user:anne member org:1");

        assertThat(store.check("user:anne", "can_post", "org:1")).isTrue();
        assertThat(store.check("user:bob", "can_post", "org:1")).isFalse();
        assertThat(store.database.value("select permissions.fga_read_authorization_model()"))
                .contains("wiki.fga", "1.2");
    }

    @Test
    void restrictionsNeedAnAssignableRelation() {
        assertThat(assertRaises(2056, () -> store.jsonModel("""
                {"schema_version": "1.1", "type_definitions": [{
                  "type": "a",
                  "relations": {"r": {"this": {}}, "s": {"computedUserset": {"relation": "r"}}},
                  "metadata": {"relations": {
                    "r": {"directly_related_user_types": [{"type": "a"}]},
                    "s": {"directly_related_user_types": [{"type": "a"}]}}}}]}"""))).contains("a#s", "not assignable");
    }

    @Test
    void theNewestModelAnswersUnlessAnotherIsNamed() throws Exception {
        String first = store.model(EDITORS_VIEW);
        String second = store.model(EDITORS_DO_NOT);
        store.tuples("user:anne editor doc:1");

        assertThat(first).matches("[0-7][0-9A-HJKMNP-TV-Z]{25}");
        assertThat(store.database.column("select id from permissions.fga_read_authorization_models()"))
                .containsExactly(second, first);
        assertThat(store.check("user:anne", "viewer", "doc:1")).isFalse();
        assertThat(store.check("user:anne", "viewer", "doc:1", new Options(null, first, null)))
                .isTrue();
        assertThat(store.database.value(
                        "select permissions.fga_read_authorization_model(?) = ?::jsonb || jsonb_build_object('id', ?::text)",
                        first,
                        FgaStore.modelJson(EDITORS_VIEW),
                        first))
                .isEqualTo("t");
        assertRaises(2001, () -> store.check("user:anne", "viewer", "doc:1", new Options(null, "none", null)));
    }

    @Test
    void anotherSessionFollowsTheNewestModel() throws Exception {
        store.model(EDITORS_VIEW);
        store.tuples("user:anne editor doc:1");
        try (Connection other = store.database.connect();
                Statement statement = other.createStatement()) {
            statement.execute("set permissions.subject_id = 'anne'");
            assertThat(mayView(statement)).isTrue();
            store.model(EDITORS_DO_NOT);
            assertThat(mayView(statement)).isFalse();
        }
    }

    @Test
    void withoutAModelOnlyTheCurrentSubjectFunctionsAnswer() throws Exception {
        store.model(EDITORS_VIEW);
        store.tuples("user:anne editor doc:1");
        store.clear();
        store.become("user:anne");

        assertThat(store.checkCurrent("viewer", "doc:1")).isFalse();
        assertThat(store.listCurrent("doc", "viewer")).isEmpty();
        assertRaises(2020, () -> store.check("user:anne", "viewer", "doc:1"));
        assertRaises(2020, () -> store.tuples("user:anne editor doc:1"));
        store.model(EDITORS_VIEW);
        assertThat(store.checkCurrent("viewer", "doc:1")).isFalse();
    }

    @Test
    void aModelWithExponentiallyManyPathsStaysUsable() throws Exception {
        StringBuilder dsl = new StringBuilder(DOC + "    define r0: [user]\n");
        for (int i = 1; i <= 22; i++) {
            dsl.append("    define r%d: r%d and r%<d\n".formatted(i, i - 1));
        }
        store.model(dsl.toString());
        store.tuples("user:anne r0 doc:1");
        store.become("user:anne");

        assertThat(store.checkCurrent("r22", "doc:1")).isTrue();
        assertThat(store.checkCurrent("r22", "doc:2")).isFalse();
        assertThat(store.listCurrent("doc", "r22")).containsExactly("doc:1");
    }

    private static boolean mayView(Statement statement) throws SQLException {
        try (ResultSet rows = statement.executeQuery("select permissions.fga_check_current('viewer', 'doc:1')")) {
            return rows.next() && rows.getBoolean(1);
        }
    }
}
