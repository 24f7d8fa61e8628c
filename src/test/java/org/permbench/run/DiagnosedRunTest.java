package org.permbench.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.permbench.result.QueryPlan;

/** What takes a superuser's server to see, and how it comes out in the reports. */
@Tag("slow")
class DiagnosedRunTest {
    private static final String SCHEMA = """
            create table teams (member int, team int);
            create table docs (id int primary key, team int);
            create table audit (doc int);
            insert into teams select n, n % 50 from generate_series(1, 1000) n;
            insert into docs select n, n % 50 from generate_series(1, 100) n;
            create index on docs (team);
            create function in_team(wanted int) returns boolean language plpgsql stable security definer as $$
            begin
              return exists (select from teams where team = wanted and member = nullif(current_setting('app.member', true), '')::int);
            end $$;
            create function audited() returns trigger language plpgsql security definer as $$
            begin insert into audit values (new.id); perform pg_sleep(0.02); return new; end $$;
            create trigger audited after update on docs for each row execute function audited();
            create table pages (id int, team int, words text[]);
            insert into pages select n, 1, array['w' || n] from generate_series(1, 600) n;
            create index by_word on pages using gin (words);
            alter table pages enable row level security;
            create policy of_team on pages for select using (team = current_setting('app.member')::int);
            create policy any_new on pages for insert with check (true);
            create function search(word text) returns bigint language plpgsql
            as 'begin return (select count(*) from pages where words @> array[word]); end';
            grant all on docs, teams, pages to :"role";
            alter table docs enable row level security;
            create policy of_team on docs using (in_team(team));
            """;
    private static final String SIGN_IN = "begin;\nset local app.member = 1;\nset local role reader;\n";

    @Test
    void showsTheInsideOfFunctionsAndTriggersAndThePlanOfAMissedBudget(@TempDir Path folder) throws IOException {
        TestRun run = run(folder, SCHEMA);
        List<QueryPlan> plans = run.results().get(0).inspections().plans();

        QueryPlan count = plans.get(0);
        assertThat(count.functions())
                .extracting(time -> time.name() + " " + time.calls())
                .containsExactly("public.in_team 100");
        assertThat(count.nested()).singleElement().satisfies(nested -> {
            assertThat(nested.function()).isEqualTo("in_team()");
            assertThat(nested.plan()).contains("Seq Scan on teams");
        });
        assertThat(plans.get(1).nested()).anyMatch(nested -> nested.statement().startsWith("insert into audit"));
        assertThat(run.console())
                .contains(
                        "calls public.in_team() for each of 100 rows (100 calls",
                        "The lookup in in_team() reads 1,000 rows of public.teams",
                        "create index on public.teams (member, team)",
                        "search: RLS keeps the index by_word from being used, because the operator @> (anyarray, anyarray) is not",
                        "add: The insert on public.pages passes its own policies, and is refused by those for select",
                        "public.audited(), which a trigger on public.docs calls, takes");
        assertThat(Files.readString(run.out().resolve("summary.md")))
                .contains(
                        "Plans of the steps over budget", "Filter: in_team(team)", "| public.in_team | stable | 100 |")
                .doesNotContain("Update on docs");
        assertThat(Files.readString(run.out().resolve("index.html"))).contains("Seq Scan on teams");
        assertThat(Files.readString(
                        run.out().resolve(run.results().get(0).heading().runId() + ".json")))
                .contains("\"code\" : \"per-row-call\"");
    }

    @Test
    void aRunThatPoliciesRecurseInEndsWithTheCycle(@TempDir Path folder) throws IOException {
        TestRun run = run(folder, SCHEMA + """
                alter table teams enable row level security;
                create policy with_docs on teams using (team in (select team from docs));
                create policy listed on docs for select using (team in (select team from teams));
                """);
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.console())
                .contains("cycle public.docs, public.teams, public.docs", "policy listed", "policy with_docs");
    }

    private static TestRun run(Path folder, String seed) throws IOException {
        return TestRun.of(
                folder,
                TestRun.suite(
                        folder,
                        "suite.conf",
                        """
                        role = reader, create-role = true, protected = [public.docs], budgets = budgets.tsv
                        phases = [{ name = docs, seed = [seed.sql], vacuum = true, workloads = [
                          { name = count, script = count.sql }, { name = edit, script = edit.sql },
                          { name = search, script = search.sql }, { name = add, script = add.sql }] }]
                        """,
                        "budgets.tsv",
                        "count\t0.001\n",
                        "seed.sql",
                        seed,
                        "search.sql",
                        SIGN_IN + "select search('w7');\ncommit;\n",
                        "add.sql",
                        SIGN_IN + "insert into pages values (0, 2) returning id \\gset\nselect :id;\nrollback;\n",
                        "count.sql",
                        SIGN_IN + "select count(*) from docs;\ncommit;\n",
                        "edit.sql",
                        SIGN_IN + "update docs set team = team where id = 1;\nrollback;\n"),
                "transactions=3");
    }
}
