package org.permbench.advise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.permbench.settings.Settings;
import org.permbench.stats.Verdict;
import org.permbench.verdict.Advice;

/** The gains and losses here are large or are none, so that no verdict depends on the host. */
class AdvisorTest {
    private static final String SIGN_IN =
            "begin;\nselect set_config('app.member', :member::text, true);\nset local role reader;\n";
    private static final String MEMBER = """
            create function me() returns int stable return nullif(current_setting('app.member', true), '')::int;
            """;

    @Test
    @Tag("slow")
    void keepsASetAndAnIndexAndMeasuresWhatTheIndexCostsWrites(@TempDir Path folder) throws Exception {
        Path suite = suite(folder, MEMBER + """
                create table teams (member int, team int, primary key (member, team));
                insert into teams select n, n from generate_series(1, 3) n;
                create table docs (id int primary key, team int, token uuid default gen_random_uuid());
                insert into docs select n, n % 4000 from generate_series(1, 20000) n;
                create function in_team(wanted int) returns boolean language plpgsql stable security definer
                as 'begin return exists (select from teams where team = wanted and member = me()); end';
                create policy of_team on docs using (in_team(team));
                """, "select member, 5 as expect from teams");
        Files.createDirectories(folder.resolve("out"));
        Files.writeString(folder.resolve("out/advice.sql"), "-- edited");

        Advice advice = advise(suite, List.of(), Duration.ofMinutes(2));

        assertThat(advice.kept())
                .extracting(Advice.Trial::title)
                .containsExactly(
                        "Compare the rows of public.docs with a set that is computed once", "Index public.docs (team)");
        assertThat(advice.together())
                .extracting(Advice.Timing::workload)
                .containsExactly("count", "writing up to 50 rows of public.docs");
        assertThat(advice.together().get(0).verdict()).isEqualTo(Verdict.FASTER);
        assertThat(folder.resolve("out/advice.sql"))
                .content()
                .contains("alter policy of_team", "create index on public.docs (team);");
        assertThat(folder.resolve("out/advice.md"))
                .content()
                .contains("times faster (", "The survey found the same access");
        assertThat(folder.resolve("out/advice-earlier.sql")).hasContent("-- edited");
    }

    @Test
    @Tag("slow")
    void rejectsEachHazardOfTheUsualRewrites(@TempDir Path folder) throws Exception {
        Path suite = suite(folder, MEMBER + """
                create role auditor;
                create table docs (id int primary key, author int, locked boolean);
                insert into docs select n, case when n <= 3 then n else 9 end, false from generate_series(1, 1500) n;
                insert into docs values (0, 1, true);
                create index on docs (author);
                create table shares (doc int, member int, hidden boolean);
                insert into shares values (20, 1, true), (21, 2, false);
                create table bans (doc int);
                insert into bans values (null), (-1);
                create table notes (id int primary key, author int);
                insert into notes select n, n from generate_series(1, 3) n;
                grant all on shares, bans, notes to reader;
                grant select on docs to auditor;
                alter table shares enable row level security;
                alter table notes enable row level security;
                create policy shown on shares using (not hidden);
                create policy own on notes for select using (author = me());
                create policy shared on notes for select using (id = me() + 100);
                create policy edits on notes for update using (exists (select from notes other where other.id = notes.id));
                create policy own on docs for select using (author = me());
                create policy unlocked on docs as restrictive using (not locked);
                create policy removes on docs for delete
                using (id in (select doc from shares where member = me()) and not exists (select from bans where doc = docs.id));
                """, "select n as member, 1 as expect from generate_series(1, 3) n");
        Map<String, String> hazards = new LinkedHashMap<>();
        hazards.put(
                "alter policy own on notes using (author = (select me()))",
                "on public.notes, update now fails with SQLSTATE 42P17");
        hazards.put("""
                create schema private;
                create function private.shared() returns setof int security definer language sql stable
                as 'select doc from shares where member = me()';
                alter policy removes on docs using (id in (select private.shared()))""", "for member=1 (count) on public.docs, delete: 1 row against 0 rows");
        hazards.put(
                "alter policy removes on docs using (id in (select doc from shares where member = me()) and id not in (select doc from bans))",
                "for member=2 (count) on public.docs, delete: 0 rows against 1 row");
        hazards.put("alter policy unlocked on docs to reader", "apply to other roles");
        hazards.put(
                "drop policy shared on notes; alter policy own on notes using (author = me() or id = me() + 100)",
                "not shown to be faster");
        hazards.put(
                "create function everything() returns setof docs security definer language sql as 'table docs'",
                "public.everything()");
        hazards.put("alter policy missing on docs using (true)", "It does not apply as a patch");
        List<Path> files = new ArrayList<>();
        for (String sql : hazards.keySet()) {
            files.add(Files.writeString(folder.resolve(files.size() + ".sql"), sql));
        }

        Advice advice = advise(suite, files, Duration.ZERO);

        assertThat(advice.rejected())
                .zipSatisfy(
                        hazards.values(),
                        (trial, reason) -> assertThat(trial.outcome()).contains(reason));
        assertThat(advice.kept()).isEmpty();
        assertThat(advice.warnings())
                .anyMatch(warning -> warning.startsWith("Time ran out before all was tried for count"));
        assertThat(Files.readAllLines(folder.resolve("out/advice.sql"))).allMatch(line -> line.startsWith("--"));
        assertThat(folder.resolve("out/advice.md")).content().contains("Nothing to gain");
    }

    /** Not knowing the value, the planner expects the usual author, who has nearly all rows, and reads the table instead of the index. */
    @Test
    @Tag("slow")
    void rejectsAWrappedCallThatCostsThePlannerItsValueOnSkewedData(@TempDir Path folder) throws Exception {
        Path suite = suite(folder, MEMBER + """
                create table docs (id int, author int, body text default repeat('x', 500));
                insert into docs select n, case when n = 1 then 1 else 9 end from generate_series(1, 25000) n;
                alter table docs alter author set (n_distinct = 1); -- What a sample of a larger table would find.
                create index on docs (author);
                create policy own on docs for select using (author = me());
                """, "select 1 as member, 1 as expect");
        Files.writeString(suite.resolve("count.sql"), SIGN_IN + "select count(id) from docs;\ncommit;\n");
        Path wrap = Files.writeString(
                folder.resolve("wrap.sql"), "alter policy own on docs using (author = (select me()));");

        Advice advice = advise(suite, List.of(wrap), Duration.ofMinutes(1));

        assertThat(advice.kept()).isEmpty();
        assertThat(advice.rejected())
                .singleElement()
                .satisfies(trial -> assertThat(trial.outcome()).contains("slower"));
    }

    @Test
    void refusesWhatItCannotWorkOnBeforeItStartsAServer(@TempDir Path folder) throws IOException {
        Path suite = suite(folder, "", "select 1 as member");
        assertThatThrownBy(() -> advisor(Map.of("suite", suite.toString(), "rounds", "3")))
                .hasMessageContaining("no use for rounds");
        assertThatThrownBy(() -> advisor(Map.of("suite", suite.toString(), "protocol", "simple,prepared")))
                .hasMessageContaining("one variant");
        String phases =
                "phases = [{ name = docs, workloads = [{ name = count, script = count.sql, feeder = members.sql }] }]\n";
        Files.writeString(suite.resolve("suite.conf"), phases);
        assertThatThrownBy(() -> advisor(Map.of("suite", suite.toString())))
                .hasMessageContaining("no protected tables");
        Files.writeString(suite.resolve("suite.conf"), phases + "database = existing");
        assertThatThrownBy(() -> advisor(Map.of("suite", suite.toString())))
                .hasMessageContaining("never in an existing database");
    }

    private static Advisor advisor(Map<String, String> settings) {
        return new Advisor(Settings.load(Advisor.DEFAULTS, settings), List.of(), Duration.ZERO);
    }

    private static Path suite(Path folder, String seed, String feeder) throws IOException {
        Path suite = Files.createDirectories(folder.resolve("suite"));
        Files.writeString(suite.resolve("suite.conf"), """
                role = reader, create-role = true, protected = [public.docs]
                phases = [{ name = docs, seed = [seed.sql], vacuum = true, workloads = [
                  { name = count, script = count.sql, feeder = members.sql }] }]
                """);
        Files.writeString(
                suite.resolve("seed.sql"),
                seed + "grant all on docs to reader;\nalter table docs enable row level security;\n");
        Files.writeString(suite.resolve("members.sql"), feeder);
        Files.writeString(suite.resolve("count.sql"), SIGN_IN + "select count(*) from docs;\ncommit;\n");
        return suite;
    }

    private static Advice advise(Path suite, List<Path> candidates, Duration maxTime) {
        Map<String, String> settings = Map.of(
                "suite",
                suite.toString(),
                "out",
                suite.resolveSibling("out").toString(),
                "duration",
                "100ms",
                "threshold",
                "30%",
                "seed",
                "7");
        return new Advisor(Settings.load(Advisor.DEFAULTS, settings), candidates, maxTime)
                .run(new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8));
    }
}
