package org.permbench.access;

import static org.permbench.server.Observations.ask;

import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.permbench.client.Transcript;
import org.permbench.result.AccessSurvey;
import org.permbench.result.SurveyedIdentity;
import org.permbench.server.Database;
import org.permbench.server.DatabaseRequest;
import org.permbench.server.ServerSpec;
import org.permbench.server.Servers;
import org.permbench.suite.Access;

/** A server with a table of notes for three tenants, and its access surveys. */
final class Surveys implements AutoCloseable {
    static final String NOTES = """
        create table notes (id int primary key, tenant int not null, body text);
        insert into notes select n, 1 + n % 3, 'Note ' || n from generate_series(1, 30) n;
        """;

    static final String GUARD = """
        grant all on notes to app;
        alter table notes enable row level security;
        create policy own on notes using (tenant = (select tenant()));
        """;

    private final Database database;

    Surveys(int major) throws SQLException {
        database = Servers.open(new ServerSpec.Embedded(major), new DatabaseRequest(Map.of(), 10, false, false));
        sql("create role app");
    }

    static Access access(List<String> tables, List<String> mayRead, Map<String, Set<Access.Change>> mayChange) {
        return new Access(
                Optional.of("app"),
                false,
                Optional.empty(),
                tables,
                Optional.empty(),
                mayRead,
                mayChange,
                Optional.empty(),
                Optional.empty(),
                Access.OnLeak.STOP);
    }

    /** Starts from an empty schema. */
    Surveys with(String sql) throws SQLException {
        sql("""
            drop schema public cascade;
            drop role if exists anon;
            create schema public;
            grant usage on schema public to public;
            create function tenant() returns int language sql stable return nullif(current_setting('app.tenant', true), '')::int;
            """ + sql);
        return this;
    }

    String sql(String sql) throws SQLException {
        return ask(database.owner(), sql);
    }

    AccessSurvey survey() {
        return survey(access(List.of("notes"), List.of(), Map.of()), 3);
    }

    AccessSurvey survey(Access access, int tenants) {
        List<Identity> identities = IntStream.rangeClosed(1, tenants)
                .mapToObj(tenant -> new Identity(
                        "tenant=" + tenant,
                        SurveyedIdentity.Kind.WORKLOAD,
                        "app",
                        "page.sql",
                        signIn(tenant).statements()))
                .toList();
        Surveyor.Connector connector = () -> database.owner().connect(Map.of("preferQueryMode", "simple"));
        return Surveyor.survey(
                new SurveyRequest(
                        "p",
                        access,
                        "app",
                        Optional.of(signIn(-1)),
                        Optional.empty(),
                        identities,
                        new SurveyEffort(3, true, Duration.ofMinutes(1)),
                        Duration.ofMinutes(1)),
                connector,
                connector);
    }

    @Override
    public void close() {
        database.close();
    }

    private static Transcript signIn(int tenant) {
        Transcript.Sent statement =
                new Transcript.Sent(1, "select set_config('app.tenant', '" + tenant + "', true)", Map.of(), false);
        return new Transcript(
                "stranger.sql", List.of(new Transcript.Transaction(List.of(statement), false)), Optional.empty());
    }
}
