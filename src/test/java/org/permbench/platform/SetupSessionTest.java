package org.permbench.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.permbench.jdbc.Queries;
import org.permbench.script.SqlFile;
import org.permbench.testing.TestDatabase;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;

/** A set-up file on someone's own server, whose owner is no superuser. */
class SetupSessionTest {
    private final Provisions provisions = new Provisions(Optional.empty(), Optional.empty(), "unused");
    private TestDatabase database;

    @BeforeEach
    void open() throws SQLException {
        database = new TestDatabase();
    }

    @AfterEach
    void close() throws SQLException {
        database.close();
    }

    @Test
    void aToolsFileIsOneTransactionUntilAStatementCannotBeInOne() throws SQLException {
        send("""
                create schema shop;
                set local search_path = shop;
                create type mood as enum ('sad');
                create table t (m mood);
                lock table t;
                create index concurrently on shop.t (m);
                alter type shop.mood add value 'glad';
                insert into shop.t values ('glad');
                savepoint mine;
                delete from shop.t;
                rollback to mine;
                """);

        assertThat(database.column("select m from shop.t")).containsExactly("glad");
        assertThat(database.value("select count(*) from pg_indexes where schemaname = 'shop'"))
                .isEqualTo("1");
    }

    @Test
    void standInsAndAToolsOwnTableNeedNoSuperuser() throws SQLException {
        send("""
                create extension pg_net;
                create extension if not exists pg_net;
                comment on extension pg_net is 'Requests';
                select net.http_get('http://127.0.0.1:9/');
                alter table _prisma_migrations enable row level security;
                """);

        assertThat(database.column("select url from net.http_request_queue")).containsExactly("http://127.0.0.1:9/");
        assertThat(database.value("select relrowsecurity from pg_class where relname = '_prisma_migrations'"))
                .isEqualTo("t");
    }

    @Test
    void commonExtensionsThatAreUsedAndNeverCreatedAreCreated() throws SQLException {
        send("""
                create schema tools;
                create table t (email tools.citext, name text);
                create index on t using gin (name gin_trgm_ops);
                """);

        assertThat(database.column("select extname || ' ' || extnamespace::regnamespace from pg_extension"))
                .contains("citext tools", "pg_trgm public");
        try (Connection connection = database.connect()) {
            assertThat(provisions.notes(new Queries(connection)))
                    .singleElement()
                    .asString()
                    .endsWith("citext, pg_trgm.");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            grant usage on schema public to nobody_here | only on a server that it starts
            select auth.uid()                           | platform = supabase
            create extension postgis                    | --image postgis/postgis:17-3.5
            create table t (v vector(3))                | --image pgvector/pgvector:pg17
            select :tenant                              | under variables
            grant select on missing to public           | comes first in setup
            create table t (); create table t ()        | which files run
            create extension pgtap; select has_table(1) | pgtap, whose stand-in is empty
            """)
    void aFailureHasAWayOut(String sql, String wayOut) {
        assertThatThrownBy(() -> send(sql))
                .isInstanceOfSatisfying(
                        SQLException.class,
                        e -> assertThat(provisions.advice(e, 17)).contains(wayOut));
    }

    private void send(String file) throws SQLException {
        try (Connection connection = DriverManager.getConnection(database.url() + "&preferQueryMode=simple")) {
            BaseConnection driver = connection.unwrap(BaseConnection.class);
            Queries queries = new Queries(connection);
            SetupSession session = new SetupSession(
                    queries, () -> driver.getTransactionState() != TransactionState.IDLE, provisions, true);
            for (SqlFile.Piece piece : SqlFile.split("f.sql", file)) {
                session.send("f.sql", piece.sql(), queries::run);
            }
            session.commit();
        }
    }
}
