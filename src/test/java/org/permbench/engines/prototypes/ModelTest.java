package org.permbench.engines.prototypes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.permbench.engines.prototypes.Fact.Grant;
import org.permbench.engines.prototypes.Fact.Link;
import org.permbench.testing.TestDatabase;

/** What is each engine's own: how its model is written, changed and refused. */
class ModelTest {
    private static final TypedId USER = new TypedId("user", 0);
    private static final TypedId CLUB = new TypedId("club", 0);
    private static final TypedId SHELF = new TypedId("shelf", 0);
    private static final List<TypedId> BOOKS = TypedId.range("book", 2);

    @Test
    void tupleCoreFollowsARedefinedRelation() throws Exception {
        try (TestDatabase database = Prototype.TUPLE_CORE.install()) {
            Grant grant = new Grant(CLUB, "writer", BOOKS.get(0));
            add(database, new Link(USER, CLUB), grant);
            assertBooks(database, "write", BOOKS.get(0));
            database.column("select permissions.define_relation('book', 'writer', '{user}')");
            assertBooks(database, "write");
            assertThat(database.value(grant.remove())).isEqualTo("t");

            Map.of(
                            "'book', 'x', implied_by => '{raeder}'", "book#x: \"raeder\" in implied_by is not defined",
                            "'book', 'x', '{club#owner}'", "\"club#owner\" in subjects is not defined",
                            "'club', 'x', from_parent => '{reader}'", "\"reader\" in from_parent is not defined",
                            "'book', 'x', from_parent => '{read}'", "\"read\" in from_parent has exclusions",
                            "'book', 'reader'", "book#read: \"reader\" in implied_by is not defined")
                    .forEach((arguments, message) -> assertRefused(database, "define_relation", arguments, message));
        }
    }

    @Test
    void policyFirstMatchesPrincipalsScopesAndTypes() throws Exception {
        try (TestDatabase database = Prototype.POLICY_FIRST.install()) {
            add(database, new Link(BOOKS.get(0), SHELF), new Link(BOOKS.get(1), SHELF));
            String put = "select permissions.put_policy(?, ?, '{lend}', null, ?, ?, ?, ?, ?)";
            database.column(put, "club", "permit", "shelf", SHELF.id(), "club", CLUB.id(), "{book}");
            assertBooks(database, "lend");
            add(database, new Link(USER, CLUB));
            assertBooks(database, "lend", BOOKS.get(0), BOOKS.get(1));
            assertThat(database.value(
                            "select permissions.subject_can(%s, 'lend', %s)".formatted(USER.sql(), SHELF.sql())))
                    .isEqualTo("f");

            database.column(put, "stop", "forbid", "book", BOOKS.get(0).id(), null, null, null);
            assertBooks(database, "lend", BOOKS.get(1));
            database.column(put, "stop", "forbid", null, null, "club", CLUB.id(), null);
            assertBooks(database, "lend");
            assertThat(database.value("select permissions.remove_policy('stop')"))
                    .isEqualTo("t");
            assertBooks(database, "lend", BOOKS.get(0), BOOKS.get(1));

            Map.of(
                            "'p', 'allow', '{read}'", "policy \"p\": the effect must be permit or forbid",
                            "'p', 'permit', '{read}'", "a permit needs a scope",
                            "'p', 'forbid', '{}'", "needs an action",
                            "'p', 'forbid', '{read}', 'reader'", "scope_type goes together",
                            "'p', 'forbid', '{read}', principal_id => 'x'", "principal_type and principal_id",
                            "'p', 'forbid', '{read}', 'raeder', 'book'", "role \"raeder\" does not exist")
                    .forEach((arguments, message) -> assertRefused(database, "put_policy", arguments, message));
        }
    }

    @Test
    void policyFirstLimitsAChainOfRoles() throws Exception {
        try (TestDatabase database = Prototype.POLICY_FIRST.install()) {
            database.column("select permissions.create_role('r0', '{}')");
            database.column("select permissions.create_role('r' || n, '{}', array['r' || n - 1])"
                    + " from generate_series(1, 10) n");
            assertRefused(database, "create_role", "'r11', '{}', '{r10}'", "role r11 up to role r0 would have 11");
        }
    }

    @Test
    void compiledModelClosesATypeThatBecomesAContainer() throws Exception {
        String model = """
                {"shelf": {"parents": ["tenant"]},
                 "book": {"parents": ["%s"], "permissions": {"read": ["tenant#read"]}}}""";
        TypedId tenant = new TypedId("tenant", 0);
        try (TestDatabase database = Prototype.COMPILED_MODEL.install()) {
            database.column("select permissions.apply_model(?)", model.formatted("tenant"));
            add(database, new Link(SHELF, tenant), new Grant(USER, "reader", tenant));
            assertRefused(database, "add_parent", BOOKS.get(0).sql() + ", " + SHELF.sql(), "\"book\" be in \"shelf\"");

            database.column("select permissions.apply_model(?)", model.formatted("shelf"));
            add(database, new Link(BOOKS.get(0), SHELF));
            assertBooks(database, "read", BOOKS.get(0));
            assertRefused(database, "apply_model", "'{}'", "is still in a");
            assertBooks(database, "read", BOOKS.get(0));
        }
    }

    @Test
    void compiledModelRefusesAFlawedModel() throws Exception {
        String flaws = """
                [] => $ must be an object
                {"a": {"parent": []}} => $.a.parent is not members, parents
                {"a": {"relations": {"r": "user"}}} => $.a.relations.r must be an array
                {"a": {"members": [1]}} => $.a.members must hold only strings
                {"a#b": {}} => must not contain #
                {"a": {"permissions": {"p": ["r"]}}} => a#p: "r" leads to no relation
                {"a": {"permissions": {"p": ["tenant#read"]}}} => names no ancestor of a
                {"tenant": {"vetoes": {"raed": ["banned"]}}} => tenant#raed has vetoes, but is no permission
                {"tenant": {"vetoes": {"read": ["banned"]}, "permissions": {"p": ["read"]}}} => "read" has vetoes
                {"a": {"parents": ["a", "tenant"], "permissions": {"p": ["tenant#read", "a#p"]}}} => terms on ancestors
                {} => book#reader is still granted to a subject of type user""";
        try (TestDatabase database = Prototype.COMPILED_MODEL.install()) {
            add(database, new Grant(USER, "reader", BOOKS.get(1)));
            flaws.lines()
                    .map(line -> line.split(" => "))
                    .forEach(flaw -> assertRefused(database, "apply_model", "'" + flaw[0] + "'", flaw[1]));
            assertBooks(database, "read", BOOKS.get(1));
        }
    }

    private static void add(TestDatabase database, Fact... facts) throws SQLException {
        for (Fact fact : facts) {
            database.column(fact.add());
        }
    }

    private static void assertBooks(TestDatabase database, String permission, TypedId... expected) throws SQLException {
        List<TypedId> allowed = List.of(expected);
        String list = "select unnest(permissions.subject_accessible(%s, ?, 'book'))".formatted(USER.sql());
        assertThat(database.column(list, permission))
                .isEqualTo(allowed.stream().map(TypedId::id).toList());
        for (TypedId book : BOOKS) {
            String check = "select permissions.subject_can(%s, ?, %s)".formatted(USER.sql(), book.sql());
            assertThat(database.value(check, permission)).isEqualTo(allowed.contains(book) ? "t" : "f");
        }
    }

    private static void assertRefused(TestDatabase database, String function, String arguments, String message) {
        assertThatThrownBy(() -> database.execute("select permissions.%s(%s)".formatted(function, arguments)))
                .hasMessageContaining(message);
    }
}
