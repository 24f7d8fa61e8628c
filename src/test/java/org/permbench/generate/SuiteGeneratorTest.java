package org.permbench.generate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What init makes of different schemas. Each seed is then run from its files, at a size that init has not tried. */
@Tag("slow")
class SuiteGeneratorTest {
    private static SchemaServer server;

    @BeforeAll
    static void start() {
        server = new SchemaServer();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    static Stream<Arguments> schemas() {
        return Stream.of(
                Arguments.of(
                        "tenant",
                        "billing_app",
                        12,
                        "app.tenant_id is a value of public.tenants.id",
                        "select max(n) > 3 * min(n) and sum(n) = 700 from (select count(*) as n from invoices group by tenant_id) t"),
                Arguments.of(
                        "membership",
                        "web",
                        18,
                        "app.session is a value of private.sessions.token",
                        "select count(*) > 20 from draft_shares s join drafts d on d.id = draft_id where d.author_id <> s.user_id"),
                Arguments.of("teams", "app_user", 9, "the suite creates app_user", """
                        with recursive paths as (
                            select id as ancestor, id as descendant from teams
                            union select ancestor, id from paths join teams on parent_id = descendant)
                        select count(*) = (select count(*) from team_paths) and count(*) > 2 * count(distinct descendant) from paths"""),
                Arguments.of(
                        "claims",
                        "api_user",
                        7,
                        "app.role is 'viewer', or for a tenant's founder 'admin'",
                        "select count(*) = 9 from role_permissions"),
                Arguments.of(
                        "public",
                        "site",
                        16,
                        "public.topics: all rows, by the policy everyone",
                        "select avg(is_public::integer) between 0.01 and 0.2 and avg((deleted_at is null)::integer) between 0.8 and 0.99 from posts"),
                Arguments.of(
                        "partitions",
                        "ingest",
                        10,
                        "app.tenant is a value of public.events.tenant_id",
                        "select count(distinct tableoid) > 1 from events"),
                Arguments.of(
                        "quoted",
                        "App User",
                        6,
                        "app.bypass_rls is 'off'\n  - the setting app.companyid is a value of \"Sales Data\".\"Company\".id\n  - the setting app.checked is 'true'",
                        "select count(*) = 700 from \"Sales Data\".\"Order\""),
                Arguments.of(
                        "roles",
                        "staff",
                        6,
                        "the role is a value of public.memos.author",
                        "select bool_and(pg_has_role(author, 'staff', 'usage')) from memos"),
                Arguments.of(
                        "grants",
                        "shop",
                        19,
                        "app.user_id is a value of public.users.id",
                        "select (select count(*) from admins) = 6 and (select count(*) from bans) between 1 and 5"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("schemas")
    void everyWorkloadWorksAndTheSeedIsTheSameEveryTime(
            String name, String role, int workloads, String finding, String fact) throws Exception {
        SchemaServer.Generated generated = server.generate(schema(name), Optional.empty());

        assertThat(generated.summary())
                .contains("Role: " + role + "\n", finding)
                .doesNotContain("Not timed", "Not filled");
        assertThat(generated.workloads()).hasSize(workloads);
        String database = requireWholeAndRepeatable(generated);
        assertThat(server.run(database, fact)).containsExactly("t");
    }

    @ParameterizedTest
    @ValueSource(longs = {2, 3, 5, 6})
    void anySchemaIsFilledAndTimed(long seed) throws Exception {
        RandomSchema schema = new RandomSchema(seed + Long.getLong("schemas.from", 0));
        SchemaServer.Generated generated = server.generate(schema.sql(), Optional.empty());

        assertThat(generated.summary()).as(schema.sql()).doesNotContain("Not filled", "Open to strangers");
        for (int table = 0; table < schema.tables; table++) {
            assertThat(generated.workloads())
                    .as(schema.sql() + generated.summary())
                    .containsAll(Stream.of("_page", "_count", "_row", "_insert", "_update")
                            .map(("t" + table)::concat)
                            .toList());
        }
        requireWholeAndRepeatable(generated);
    }

    @Test
    void workloadsAreNamedInTheirTablesOwnLetters() throws SQLException {
        SchemaServer.Generated generated = server.generate("""
                create role clerk;
                create table "订单" (id integer primary key, owner integer not null);
                grant select on "订单" to clerk;
                alter table "订单" enable row level security;
                create policy own on "订单" using (owner = nullif(current_setting('app.user_id', true), '')::integer);
                """, Optional.empty());

        assertThat(generated.suite().files().get("suite.conf"))
                .contains("{ name = \"订单_page\", script = workloads/u8ba2u5355/page.sql");
        assertThat(generated.suite().files()).containsKey("workloads/u8ba2u5355/page.sql");
    }

    @Test
    void theRoleAndTheIdentityCanBeGiven() throws SQLException {
        String schema = """
                create role first#; create role second#;
                create table shops (id integer primary key);
                create table sales (id integer primary key, shop integer not null references shops);
                create function here() returns integer language plpgsql stable as $$
                declare id integer; begin execute 'select nullif(current_setting(''pos.shop'', true), '''')' into id; return id; end $$;
                grant select on sales to first#, second#;
                alter table sales enable row level security;
                create policy own on sales using (shop = (select here()));
                """;
        SchemaServer.Generated guessed = server.generate(schema.replace("#", "1"), Optional.empty());
        assertThat(guessed.suite().runs()).isFalse();
        assertThat(guessed.suite().files().get("suite.conf"))
                .contains("# A guess: The role under test is first1. Policies also bind second1.");

        SchemaServer.Generated told =
                server.generate(schema.replace("#", "2"), Optional.of("second2"), "pos.shop=shops.id");
        assertThat(told.workloads()).containsExactly("sales_page", "sales_count", "sales_row");
        assertThat(told.suite().files().get("workloads/sales/page.sql"))
                .contains("set_config('pos.shop', :shop::text, true)", "second2");

        assertThatThrownBy(() -> server.generate(schema.replace("#", "3"), Optional.of("secnd3")))
                .hasMessageContaining("Did you mean \"second3\"?");
        assertThatThrownBy(() -> server.generate(schema.replace("#", "4"), Optional.of("postgres")))
                .hasMessageContaining("no policy binds a superuser");
        assertThatThrownBy(() -> server.generate(schema.replace("#", "5"), Optional.empty(), "pos.shop=shops.di"))
                .hasMessageContaining("no column shops.di");
        assertThatThrownBy(() -> server.generate("create table open (id integer)", Optional.empty()))
                .hasMessageContaining("No table in this schema has row level security");
    }

    @Test
    void aUrlGivesItsSchemaAndNoRowToARoleThatCanReadNone() throws Exception {
        String live = server.create("template0");
        server.run(
                live,
                schema("objects")
                        + "insert into app.notes (owner, body) values (1, 'a secret'); create role onlooker login password 'pw'");

        String dump = SchemaDump.of(server.url(live, "onlooker:pw")).sql();
        assertThat(dump)
                .contains("create role reader;", "pg_trgm schema public cascade;", "where name = 'hstore' \\gexec")
                .doesNotContain("a secret", "onlooker");
        String copy = server.create("template0");
        server.run(copy, dump.replaceAll("(?m)^(create role|grant \\w+ to|alter database) .*", ""));
        assertThat(sortedLines(SchemaDump.of(server.url(copy, "onlooker:pw")).sql()))
                .isEqualTo(sortedLines(dump));
        assertThat(server.run(copy, """
                insert into app.notes (owner, body) values (1, 'mine'), (2, 'another''s');
                set role reader; set app.user_id = '1';
                select shout from app.loud""")).containsExactly("MINE");
        assertThatThrownBy(() -> SchemaDump.of(server.url(live, "onlooker:wrong")))
                .hasMessageContaining("cannot read the catalog")
                .hasMessageNotContaining("wrong");
    }

    private static List<String> sortedLines(String dump) {
        return dump.lines().skip(1).sorted().toList();
    }

    private static String requireWholeAndRepeatable(SchemaServer.Generated generated) throws SQLException {
        String database = server.seed(generated);
        assertThat(server.run(database, "select target || reason from permbench.refusals"))
                .isEmpty();
        assertThat(server.digests(server.seed(generated))).isEqualTo(server.digests(database));
        return database;
    }

    private static String schema(String name) throws IOException {
        return Files.readString(Path.of("src/test/resources/schemas", name + ".sql"));
    }
}
