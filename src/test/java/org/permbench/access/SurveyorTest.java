package org.permbench.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.permbench.access.Surveys.GUARD;
import static org.permbench.access.Surveys.NOTES;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.permbench.input.SetupException;
import org.permbench.result.AccessFinding;
import org.permbench.result.AccessSurvey;
import org.permbench.result.SurveyedIdentity;
import org.permbench.stats.AccessComparison;
import org.permbench.suite.Access;

class SurveyorTest {
    private static final String MANY_NOTES =
            NOTES + "insert into notes select n, 1 + n % 3, 'Note' from generate_series(31, 6000) n;";
    private static Surveys server;

    @BeforeAll
    static void start() throws SQLException {
        server = new Surveys(18);
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void recordsWhatEachIdentityReachesAndLeavesTheDataAsItWas() throws SQLException {
        server.with(NOTES + GUARD + "alter table notes add serial_number serial;");
        String data =
                "select md5(string_agg(notes::text, '' order by id)) || (select last_value from notes_serial_number_seq) from notes";
        String before = server.sql(data);

        AccessSurvey survey = server.survey();

        assertThat(survey.findings()).isEmpty();
        assertThat(survey.identities())
                .extracting(SurveyedIdentity::name)
                .containsExactly(
                        "the stranger",
                        "no identity",
                        "tenant=1",
                        "tenant=2",
                        "tenant=3",
                        "no identity on a used connection");
        SurveyedIdentity first = survey.identities().get(2);
        assertThat(first.reaches())
                .hasSize(3)
                .extracting(SurveyedIdentity.Reach::whole)
                .containsOnly(new SurveyedIdentity.Rows(
                        10,
                        Long.parseLong(server.sql("select sum(hashtext(row(id)::text)) from notes where tenant = 1"))));
        assertThat(first.writes())
                .extracting(write -> write.action() + ": " + write.allowed() + " " + write.refusal())
                .containsExactly(
                        "insert a copy of its own row: true 23505",
                        "update its own row: true null",
                        "insert a copy of another's row: false 42501",
                        "update tenant of its own row to another's: false 42501");
        assertThat(server.sql(data)).isEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        create policy p on notes for select using (session_user = 'postgres')            | select public.notes | (logged in as postgres) sees rows
        create policy p on notes for select using (tenant() is not null)                 | select public.notes | As a stranger
        create policy p on notes for select using (tenant() is null)                     | select public.notes | Without any identity,
        create policy p on notes for select using (current_setting('app.tenant', true) = '') | select public.notes | on a connection that has had one
        create policy p on notes for delete using (true)                                 | delete public.notes | (own, p)
        create policy p on notes for update using (true)                                 | update public.notes | stranger-may-change
        create policy p on notes for update using (true) with check (tenant = tenant())  | update public.notes | can update
        create policy p on notes for delete using (true); create table t (id int references notes); insert into t select id from notes | delete public.notes | can delete
        create view v as select body from notes; grant select on v to app                | select public.v     | alter view public.v set (security_invoker = true)
        create view v as select body from notes; grant delete on v to app                | delete public.v     | security_invoker
        create view v as table notes; grant update (body) on v to app                    | update public.v     | security_invoker
        create view v as table notes; create view "W w" as table v; grant select on "W w" to app | select public."W w" | alter view public.v set
        create materialized view m as table notes; grant all on m to app                 | select public.m     | a materialized view over public.notes
        create view v as select json_agg(notes), count(*) from notes; grant select on v to app | select public.v | security_invoker
        create view v as select id, body, count(*) from notes group by id; grant select on v to app | select public.v | security_invoker
        create view v as select distinct body from notes; grant select on v to app       | select public.v     | security_invoker
        create table old () inherits (notes); insert into old values (0, 1); grant select on old to app | select public.old | an inheritance child of public.notes
        create table base (id int); alter table notes inherit base; grant select on base to app | select public.base | a parent table of public.notes
        create role anon; grant select on notes to anon; create policy p on notes to anon using (true) | select public.notes | role anon
        """)
    void findsALeakAndNamesItsRouteAndRemedy(String fault, String route, String words) throws SQLException {
        assertThat(server.with(NOTES + GUARD + fault).survey().leaks())
                .singleElement()
                .satisfies(leak -> {
                    assertThat(leak.command() + " " + leak.relation()).isEqualTo(route);
                    assertThat(leak.message()).contains(words);
                });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "create view v with (security_invoker) as table notes; create view w as table v; grant all on v, w to app",
                "create view v as select * from notes where tenant = tenant() with check option; grant all on v to app",
                "create view v as select n, body from generate_series(1, 3) n left join notes on id = n and tenant = tenant(); grant all on v to app",
                "create view v with (security_invoker) as select count(*) from notes; grant all on v to app",
                "create view v as table notes; create materialized view m as table notes with no data; grant all on m to app",
                "drop policy own on notes; create policy p on notes for update using (true) with check (false)",
                "alter policy own on notes using (tenant = current_setting('app.tenant')::int)",
                "revoke all on notes from app; grant select (id, body), update (body) on notes to app",
                "create policy p on notes for insert with check (true); create function stamp() returns trigger language plpgsql as 'begin new.tenant := tenant(); return new; end'; create trigger t before insert on notes for each row execute function stamp()",
                "alter table notes add gone boolean default false; update notes set gone = id < 4; alter policy own on notes using (tenant = tenant() and not gone) with check (tenant = tenant())"
            })
    void findsNothingInASoundSchema(String schema) throws SQLException {
        assertThat(server.with(NOTES + GUARD + schema).survey().findings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        create policy p on notes for update using (tenant = tenant()) with check (true)  | hand its row of public.notes to another, by an update of its column tenant
        create policy p on notes for insert with check (true)                            | insert a row into public.notes in another's name, with that one's tenant
        create view v as select * from notes where tenant = tenant(); grant select, update on v to app | hand its row of public.v
        alter policy own on notes using (tenant = current_setting('app.tenant', true)::int) | nullif(current_setting('app.tenant', true), '')
        create view v as select tenant, count(*), max(id) from notes group by 1; grant select on v to app | aggregates of protected rows in public.v
        create materialized view m as select min(id) from notes; grant select on m to app | aggregates of protected rows in public.m
        delete from notes                                                                | public.notes has no rows
        """)
    void warns(String fault, String words) throws SQLException {
        AccessSurvey survey = server.with(NOTES + GUARD + fault).survey();
        assertThat(survey.leaks()).isEmpty();
        assertThat(survey.warnings())
                .singleElement()
                .extracting(AccessFinding::message)
                .asString()
                .contains(words);
    }

    @Test
    void oneIdentityIsEnoughToFindAHandOver() throws SQLException {
        server.with(NOTES + GUARD + "create policy p on notes for update using (tenant = tenant()) with check (true)");
        assertThat(server.survey(Surveys.access(List.of("notes"), List.of(), Map.of()), 1)
                        .warnings())
                .extracting(AccessFinding::command)
                .containsExactly("update");
    }

    @Test
    void aPartitionNeedsItsOwnPoliciesOrNoGrant() throws SQLException {
        server.with("""
            create table notes (id int, tenant int, body text, primary key (tenant, id)) partition by list (tenant);
            create table one partition of notes for values in (1);
            create table rest partition of notes default partition by hash (tenant);
            create table leaf partition of rest for values with (modulus 1, remainder 0);
            insert into notes select n, 1 + n % 3 from generate_series(1, 3000) n;
            """ + GUARD);
        assertThat(server.survey().findings()).isEmpty();

        server.sql("grant select, delete on leaf to app");
        assertThat(server.survey().leaks())
                .extracting(leak -> leak.command() + " " + leak.relation())
                .containsExactly("select public.leaf", "delete public.leaf");

        server.sql("alter table leaf enable row level security");
        assertThat(server.survey().findings()).isEmpty();
    }

    @Test
    void aLeakOfOneRowIsFoundOutsideTheSample() throws SQLException {
        server.with(MANY_NOTES + GUARD);
        SurveyedIdentity.Reach reach =
                server.survey().identities().get(2).reaches().get(2);
        assertThat(reach.sample().count()).isBetween(250L, 420L);
        assertThat(reach.whole().count()).isEqualTo(2000);

        server.sql("create policy p on notes using (id = 5999)");
        AccessSurvey survey = server.survey();
        assertThat(survey.identities().get(0).reaches())
                .allSatisfy(each -> assertThat(each.sample().count()).isZero());
        assertThat(survey.leaks()).extracting(AccessFinding::command).containsExactly("select", "update", "delete");
    }

    @Test
    void anExemptionCoversItsCommandsAndTheViewsOverIt() throws SQLException {
        server.with(NOTES + GUARD + """
            create policy p on notes using (true);
            create materialized view m as table notes;
            create view v as table notes;
            grant select on m, v to app""");
        Map<String, Set<Access.Change>> mayUpdate = Map.of("notes", Set.of(Access.Change.UPDATE));

        assertThat(server.survey(Surveys.access(List.of("notes"), List.of("notes"), mayUpdate), 1)
                        .leaks())
                .extracting(leak -> leak.command() + " " + leak.relation())
                .containsExactly("delete public.notes");
        server.sql("drop policy p on notes");
        assertThat(server.survey(Surveys.access(List.of("notes"), List.of("public.m"), Map.of()), 1)
                        .leaks())
                .extracting(AccessFinding::relation)
                .containsExactly("public.v");
    }

    @Test
    void aBrokenPolicyDoesNotPassForARefusal() throws SQLException {
        server.with(NOTES + GUARD + "alter policy own on notes using (exists (select from notes))");
        assertThatThrownBy(server::survey)
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll("public.notes", "infinite recursion");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        alter policy own on notes using (tenant() = tenant)                              |
        alter table notes add wide text; update notes set wide = repeat('x', 40); cluster notes using notes_pkey |
        create policy p on notes as restrictive for update using (id <> 3)               | for tenant=1 on public.notes, update: 1,999 rows against 2,000 rows
        alter policy own on notes using (tenant = 1 + tenant() % 3 and tenant() > 0)     | for tenant=1 on public.notes, select: 2,000 rows against 2,000 rows, which are not the same ones
        revoke delete on notes from app                                                  | for tenant=1 on public.notes, delete: 0 rows (SQLSTATE 42501) against 2,000 rows
        revoke update on notes from app; grant update (body, tenant) on notes to app     | for tenant=1 on public.notes, update: 2,000 rows against 2,000 rows, with other privileges on id
        create policy p on notes for insert with check (tenant() > 0)                    | for tenant=1 on public.notes, insert a copy of another's row: 1 row against 0 rows
        """)
    void twoSurveysTellWhetherAPatchGrantsTheSame(String patch, String difference) throws SQLException {
        AccessSurvey before = server.with(MANY_NOTES + GUARD).survey();
        server.sql(patch);

        AccessComparison comparison = AccessComparison.of(server.survey(), before);

        assertThat(comparison.doubt()).isEmpty();
        assertThat(comparison.differences().stream().findFirst().map(AccessComparison.Difference::text))
                .isEqualTo(Optional.ofNullable(difference));
    }

    @Test
    void randomIdsLeaveTheCountsComparableAndRandomOwnersOnlyLargeDifferences() throws SQLException {
        String table =
                "create table notes as select gen_random_uuid() as id, %s as tenant, now() as at from generate_series(1, 900) n; alter table notes add primary key (id);"
                        + GUARD;
        AccessSurvey before = server.with(table.formatted("1 + n % 3")).survey();
        assertThat(AccessComparison.of(server.with(table.formatted("1 + n % 3")).survey(), before))
                .isEqualTo(new AccessComparison(List.of(), Optional.empty()));

        AccessComparison drawn = AccessComparison.of(
                server.with(table.formatted("1 + abs(hashint4(n)) % 3")).survey(), before);
        assertThat(drawn.same()).isTrue();
        assertThat(drawn.doubt()).get().asString().contains("the data of public.notes differs");

        server.sql("create policy p on notes for delete using (tenant() > 0)");
        assertThat(AccessComparison.of(server.survey(), before).differences())
                .extracting(AccessComparison.Difference::action)
                .containsOnly("delete");
    }

    @Test
    @Tag("slow")
    void worksOnTheOldestBundledVersion() throws SQLException {
        try (Surveys old = new Surveys(16)) {
            AccessSurvey survey = old.with(
                            MANY_NOTES + GUARD
                                    + "create policy p on notes for update using (tenant = tenant()) with check (true); create view v as table notes; grant select on v to app")
                    .survey();
            assertThat(survey.findings())
                    .extracting(finding -> finding.command() + " " + finding.relation())
                    .containsExactly("select public.v", "update public.notes");
        }
    }

    @Test
    void aRoleWithoutTemporaryViewsIsStillTriedWithoutAWhereClause() throws SQLException {
        server.with(NOTES + GUARD
                + "create policy p on notes for delete using (true); revoke temp on database permbench from public");
        try {
            assertThat(server.survey().leaks())
                    .extracting(AccessFinding::command)
                    .containsExactly("delete");
        } finally {
            server.sql("grant temp on database permbench to public");
        }
    }
}
