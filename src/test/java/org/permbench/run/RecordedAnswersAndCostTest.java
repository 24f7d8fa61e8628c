package org.permbench.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.permbench.plan.Pace;
import org.permbench.plan.Plan;
import org.permbench.result.WithoutPolicies;
import org.permbench.server.Database;
import org.permbench.server.DatabaseRequest;
import org.permbench.server.ServerSpec;
import org.permbench.server.Servers;
import org.permbench.settings.Settings;
import org.permbench.stats.VariantRun;
import org.permbench.verdict.RlsCost;

/** Recorded answers and {@code rls-cost}, in a suite that a person wrote. */
@Tag("slow")
class RecordedAnswersAndCostTest {
    private static final String OPENING =
            "\\set tenant random(1, 4)\nbegin;\nselect set_config('app.tenant', :tenant::text, true);\nset local role authenticated;\n";
    private static final String SEED = """
            create table notes (id integer primary key, tenant integer not null, role text);
            create index on notes (tenant);
            insert into notes select n, 1 + floor(4 * random()), 'note' from generate_series(1, 200) n;
            grant select, update on notes to authenticated;
            create function allowed(tenant integer) returns boolean language plpgsql stable as $$
            begin return tenant = nullif(current_setting('app.tenant', true), '')::integer; end $$;
            alter table notes enable row level security;
            create policy own on notes using (allowed(tenant));
            """;

    @TempDir
    Path folder;

    @Test
    void recordedAnswersHoldEveryVariantAndCatchAPatchThatChangesThem() throws Exception {
        Files.writeString(
                folder.resolve("same.sql"),
                "alter policy own on notes using (tenant = nullif(current_setting('app.tenant', true), '')::integer);");
        Files.writeString(
                folder.resolve("other.sql"), "alter policy own on notes using (allowed(tenant) and id > 50);");
        TestRun run = run(
                "{ name = page, script = page.sql, feeder = tenants.csv, recorded = values }",
                "patch=none," + folder.resolve("same.sql") + "," + folder.resolve("other.sql"),
                "allow-access-change=true");

        assertThat(run.exitCode()).isOne();
        assertThat(run.results())
                .extracting(result -> result.variant().label() + " "
                        + result.workloads().get(0).verdict().status())
                .containsExactlyInAnyOrder("unpatched UNBUDGETED", "same.sql UNBUDGETED", "other.sql WRONG");
    }

    @Test
    void eachWorkloadIsComparedWithTheSameRowsOrSaysWhyNot() throws Exception {
        TestRun run = run(
                "{ name = page, script = page.sql }, { name = total, script = total.sql }, { name = edit, script = edit.sql }, { name = trial, script = trial.sql }",
                "rls-cost=true");

        assertThat(run.exitCode()).as(run.console()).isZero();
        assertThat(run.step("page").withoutPolicies())
                .extracting(WithoutPolicies::table, WithoutPolicies::method, WithoutPolicies::transactions)
                .containsExactly("public.notes", "the rows that it returned, by their keys", 20L);
        assertThat(run.step("total").withoutPolicies().method()).isEqualTo("the visible rows, by tenant");
        assertThat(run.step("edit").withoutPolicies()).isNull();
        assertThat(run.console()).contains("What RLS costs edit is not known: it commits what it writes");
        assertThat(RlsCost.of(VariantRun.of(run.results()).get(0)))
                .hasSize(3)
                .allSatisfy(cost -> assertThat(cost.ratio().interval()).isNotNull());
    }

    @Test
    void aSuitesDefaultsGiveWayToTheUsers() throws IOException {
        String suite = suite("{ name = page, script = page.sql }").replace("suite=", "");
        Pace own = Plan.of(Settings.load(Map.of(), Map.of("suite", suite)))
                .steps()
                .get(0)
                .pace();
        Pace given = Plan.of(Settings.load(Map.of(), Map.of("suite", suite, "duration", "3s")))
                .steps()
                .get(0)
                .pace();

        assertThat(own.duration()).hasMillis(250);
        assertThat(given.duration()).hasSeconds(3);
    }

    private TestRun run(String workloads, String... settings) throws IOException, SQLException {
        Database server = Servers.open(new ServerSpec.Embedded(18), new DatabaseRequest(Map.of(), 20, false, false));
        try (server) {
            String url = "url=" + server.owner().jdbcUrl() + "&user=postgres&password="
                    + server.owner().password();
            return TestRun.of(
                    folder,
                    Stream.concat(Stream.of(suite(workloads), url), Stream.of(settings))
                            .toArray(String[]::new));
        }
    }

    private String suite(String workloads) throws IOException {
        return TestRun.suite(
                folder,
                "suite.conf",
                "role = authenticated\ncreate-role = true\nprotected = [notes]\ndefaults { duration = 250ms }\n"
                        + "phases = [{ name = notes, seed = [seed.sql], workloads = [" + workloads + "] }]",
                "seed.sql",
                SEED.replace("authenticated", ":\"role\""),
                "tenants.csv",
                "tenant\n1\n2\n3\n4\n",
                "page.sql",
                OPENING + "select id, role from notes order by id limit 5;\ncommit;",
                "total.sql",
                OPENING + "select sum(n.id) from public.notes n;\ncommit;",
                "trial.sql",
                OPENING + "update notes set role = 'tried' where tenant = :tenant;\nrollback;",
                "edit.sql",
                OPENING + "update notes set role = 'edited' where tenant = :tenant;\ncommit;");
    }
}
