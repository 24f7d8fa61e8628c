package org.permbench.engines.fga;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.permbench.engines.fga.FgaStore.Options;
import org.permbench.testing.TestDatabase;

/** What a role without grants can reach, and that a model's text never becomes code. */
class FgaPrivilegesTest extends FgaFixture {
    private static final String MODEL = "type user\ntype doc\n  relations\n    define viewer: [user]";

    @AfterEach
    void resetRole() throws SQLException {
        store.database.column("reset role");
    }

    @Test
    void aRoleWithoutGrantsCanOnlyAskAboutItself() throws Exception {
        store.model(MODEL);
        store.tuples("user:anne viewer doc:1");
        store.become("user:anne");
        store.database.column("set role " + TestDatabase.UNPRIVILEGED);

        assertThat(store.checkCurrent("viewer", "doc:1")).isTrue();
        assertThat(store.listCurrent("doc", "viewer")).containsExactly("doc:1");
        assertThatThrownBy(() -> store.check("user:anne", "viewer", "doc:1"))
                .isInstanceOfSatisfying(
                        SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("42501"));
        assertThat(store.database.column("""
                select proname from pg_proc
                where pronamespace = 'permissions'::regnamespace and proname ~ 'fga'
                  and has_function_privilege(oid, 'execute')"""))
                .containsExactlyInAnyOrder(
                        "fga_check_current", "fga_list_objects_current", "fga_list_object_ids_current");
        assertThat(store.database.column("""
                select relname from pg_class
                where relnamespace = 'permissions'::regnamespace and relkind in ('r', 'v', 'S')
                  and has_table_privilege(oid, 'select, insert, update, delete, truncate')""")).isEmpty();
    }

    @Test
    void everyApiFunctionRunsAsTheOwnerWithAFixedSearchPath() throws Exception {
        store.model(MODEL);
        assertThat(store.database.column("""
                select prosecdef and proconfig @> '{"search_path=pg_catalog, pg_temp", standard_conforming_strings=on}'
                from pg_proc where pronamespace = 'permissions'::regnamespace and proname ~ '^fga_'""")).hasSize(13).containsOnly("t");
    }

    @ParameterizedTest
    @ValueSource(strings = {"o'neil", "\"", "$$", "$code$$sql$", "\\'", "%s%1$L", "');--", "v_set_1_f", "v_ids_1é😀"})
    void namesIdsAndStringsStayData(String text) throws SQLException {
        String literal = "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
        String model = """
                {"schema_version": "1.1",
                 "type_definitions": [{"type": TEXT, "relations": {TEXT: {"this": {}}}, "metadata": {"relations": {
                   TEXT: {"directly_related_user_types": [
                     {"type": TEXT}, {"type": TEXT, "relation": TEXT, "condition": TEXT}]}}}}],
                 "conditions": {TEXT: {"name": TEXT, "expression": EXPRESSION, "parameters": {
                   "x": {"type_name": "TYPE_NAME_STRING"}, TEXT: {"type_name": "TYPE_NAME_INT"}}}}}""";
        String quoted = FgaStore.json(new String[] {text}).replaceAll("^.|.$", "");
        String expression = FgaStore.json(new String[] {"x == " + literal}).replaceAll("^.|.$", "");
        store.jsonModel(model.replace("TEXT", quoted).replace("EXPRESSION", expression));

        String one = text + ":" + text;
        String two = one + 2;
        String context = "{\"x\": " + quoted + ", " + quoted + ": 1}";
        store.database.value("select permissions.fga_write_tuple(?, ?, ?)", one, text, one);
        store.tuples(String.join(" ", one + "#" + text, text, two, text, context));
        store.become(one);

        assertThat(store.checkCurrent(text, two)).isTrue();
        assertThat(store.checkCurrent(text, one + 3)).isFalse();
        assertThat(store.listCurrent(text, text)).containsExactlyInAnyOrder(one, two);
        assertThat(store.listUsers(two, text, text, Options.NONE)).containsExactly(one);
    }
}
