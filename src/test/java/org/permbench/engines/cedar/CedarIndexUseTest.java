package org.permbench.engines.cedar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.permbench.engines.cedar.CedarStore.READ;
import static org.permbench.engines.cedar.CedarStore.entity;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The work of a call, in pages touched, does not grow with data that the policies' scopes rule out. */
class CedarIndexUseTest {
    private static final String[] CALLS = {
        "select permissions.cedar_list_resources_current('Action::\"read\"', 'Doc')",
        "select permissions.cedar_list_resources_current('Action::\"edit\"', 'Doc')",
        "select permissions.cedar_list_resources_current('Action::\"read\"', 'Folder')",
        "select permissions.cedar_is_authorized_current('Action::\"read\"', 'Doc::\"inside\"')",
        "select permissions.cedar_is_authorized('user::\"anne\"', 'Action::\"edit\"', 'Doc::\"inside\"')",
        "select permissions.cedar_link_template('l', 'in', 'user::\"bob\"', 'Doc::\"shared\"')",
        "select permissions.cedar_put_entities('[" + entity("user:bob", "Team:t") + "]')",
        "select permissions.cedar_put_entities('[" + entity("Doc:gone") + "]'),"
                + " permissions.cedar_delete_entities('[{\"type\": \"Doc\", \"id\": \"gone\"}]')",
        "select permissions.cedar_put_entities('[" + entity("user:bob", "Team:t", "Team:u") + "]')"
    };

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void plansMadeWhileTheTablesWereTinyStayOnIndexes(boolean analyzedWhenTiny) throws Exception {
        try (CedarStore store = new CedarStore()) {
            seed(store);
            if (analyzedWhenTiny) {
                store.database.execute("vacuum analyze permissions.cedar_entities, permissions.cedar_rules");
            }
            for (int i = 0; i < 7; i++) {
                for (String call : CALLS) {
                    store.database.column(call);
                }
            }
            grow(store);
            assertThat(store.list(READ, "Doc")).containsExactlyInAnyOrder("shared", "inside");
            assertThat(store.list("Action::\"edit\"", "Doc")).containsExactly("inside");
            for (String call : CALLS) {
                store.database.column(call);
                JsonNode plan = store.json("explain (analyze, buffers, format json) " + call)
                        .at("/0/Plan");
                assertThat(plan.get("Shared Hit Blocks").asInt()
                                + plan.get("Shared Read Blocks").asInt())
                        .as(call)
                        .isBetween(1, 150);
            }
        }
    }

    private static void seed(CedarStore store) throws Exception {
        store.become("user", "anne");
        store.database.execute("alter table permissions.cedar_entities set (autovacuum_enabled = off);"
                + "alter table permissions.cedar_rules set (autovacuum_enabled = off)");
        store.put(
                entity("user:anne", "Team:t"),
                entity("Folder:sub", "Folder:top"),
                entity("Doc:inside", "Folder:sub"),
                entity("Doc:shared"));
        store.template("in", "permit (principal in ?principal, action == " + READ + ", resource in ?resource);");
        store.link("folder", "in", "Team::\"t\"", "Folder::\"top\"");
        store.link("doc", "in", "user::\"anne\"", "Doc::\"shared\"");
        store.policy(
                "if", "permit (principal, action == Action::\"edit\", resource in Folder::\"top\") when { true };");
        store.policy("not", "forbid (principal, action == Action::\"edit\", resource) when { resource has locked };");
    }

    /** Adds documents elsewhere, notes in the caller's folder, and links of other users: over 150 index pages of each. */
    private static void grow(CedarStore store) throws Exception {
        store.database.column("""
                select permissions.cedar_put_entities(jsonb_agg(jsonb_build_object(
                    'uid', jsonb_build_object('type', type, 'id', repeat(md5(n::text), 14)),
                    'parents', jsonb_build_array(jsonb_build_object('type', 'Folder', 'id', folder)))))
                from generate_series(1, 3000) n, (values ('Doc', 'elsewhere'), ('Note', 'sub')) t (type, folder)""");
        store.database.column("""
                select count(permissions.cedar_link_template(
                    'l' || n, 'in', 'user::"' || repeat(md5(n::text), 14) || '"', 'Folder::"elsewhere"'))
                from generate_series(1, 3000) n""");
    }
}
