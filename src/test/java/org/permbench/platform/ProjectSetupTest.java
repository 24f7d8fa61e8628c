package org.permbench.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.permbench.plan.Plan;
import org.permbench.seed.Preflight;
import org.permbench.seed.TrialInstall;
import org.permbench.settings.Settings;

/** Projects' set-ups on a server that permbench starts. They report what they find with psql's echo. */
class ProjectSetupTest {
    @TempDir
    Path folder;

    private final List<String> echoed = new ArrayList<>();

    @Test
    void supabaseHasWhatMigrationsTouch() throws IOException {
        write(
                "supabase/migrations/1_project.sql",
                Files.readString(Path.of("src/test/resources/setups/supabase-project.sql")));
        write(
                "supabase/migrations/2_services.sql",
                Files.readString(Path.of("src/test/resources/setups/supabase-services.sql")));
        write(
                "supabase/migrations/3_later.sql",
                "select current_setting('app.region') as region \\gset\n\\echo :region");
        write("supabase/migrations/scratch.sql", "nonsense");

        List<String> notes = install("platform = supabase, setup = [supabase/migrations]");

        assertThat(echoed)
                .containsExactly(
                        "roles: anon true false, authenticated true false, authenticator false false, service_role true true",
                        "token: 14 00000000-0000-0000-0000-000000000001 authenticated a@b.c",
                        "single claim: 00000000-0000-0000-0000-000000000002",
                        "storage: b.tar.gz gz",
                        "webhook and broadcast: http://127.0.0.1:9/hook {\"id\": 7} {\"id\": 7}",
                        "vault: new",
                        "cron: 0 4 * * *",
                        "queue: {\"n\": 1} {\"n\": 2} {\"n\": 3}",
                        "jwt: {\"a\":1} true false",
                        "http: 200",
                        "sodium: text",
                        "north");
        for (String name : "pg_graphql pg_net http pg_cron pgmq pgjwt pgsodium supabase_vault hypopg".split(" ")) {
            assertThat(notes).anyMatch(note -> note.startsWith("The extension " + name + " is a stand-in"));
        }
        assertThat(notes)
                .filteredOn(note -> note.contains("Policies on"))
                .singleElement()
                .asString()
                .contains("supabase_vault", "on orders use");
        assertThat(String.join("\n", notes)).contains("2_services.sql:12.", "did not run: scratch.sql");
    }

    @Test
    void aDumpLoadsWithTheRolesThatItNamesAndPsqlsCommandsWork() throws IOException {
        write("db/structure.sql", """
                \\restrict key
                CREATE SCHEMA public;
                SELECT pg_catalog.set_config('search_path', '', false);
                CREATE EXTENSION IF NOT EXISTS pg_cron WITH SCHEMA pg_catalog;
                CREATE TABLE public.notes (id integer, body text);
                ALTER TABLE public.notes OWNER TO "Shop's Owner";
                GRANT CONNECT ON DATABASE shop_production TO web;
                BEGIN;
                INSERT INTO public.notes VALUES (1, 'kept');
                CREATE POLICY own ON public.notes TO reader, writer USING (true);
                COMMIT;
                \\unrestrict key
                """);
        write("db/load.sql", """
                select count(*) < :least as few from notes \\gset
                \\if :few
                  \\i db/parts/more.sql
                \\else
                  \\ir missing.sql
                \\endif
                select string_agg(body, '|' order by id) as bodies from notes \\gset
                select tableowner from pg_tables where tablename = 'notes' \\gset
                \\echo :bodies :tableowner :added
                """);
        write("db/parts/more.sql", "\\copy notes from 'notes.csv' csv header\n\\set added `cat db/word.txt`");
        write("db/word.txt", "yes\n");
        write("db/parts/notes.csv", "id,body\n2,\"a,b\"\n");

        List<String> notes = install("setup = [db/structure.sql, db/load.sql], variables.least = 2");

        assertThat(echoed).containsExactly("kept|a,b Shop's Owner yes");
        assertThat(notes).anyMatch(note -> note.endsWith("no rights of their own: Shop's Owner, reader, web, writer."));
    }

    @Test
    void anExtensionThatChangesTheFiguresIsNeverFaked() throws IOException {
        write("vectors.sql", "select 1;\ncreate extension vector;");

        assertThatThrownBy(() -> install("platform = supabase, setup = [vectors.sql]"))
                .hasMessageContainingAll("vectors.sql:2:", "--image pgvector/pgvector:pg18", "--bindir");
        assertThatThrownBy(() -> install("extensions = [pg_cron, postgis]"))
                .hasMessageContainingAll("extension postgis: ", "--image postgis/postgis:18");
    }

    @Test
    void aBuildThatHasTheExtensionIsTheWayOut() throws IOException {
        String bindir = System.getProperty("pgvector.bindir", "");
        assumeTrue(!bindir.isEmpty(), "needs -Dpgvector.bindir, the bin folder of a build with pgvector");
        write("vectors.sql", """
                create extension vector with schema extensions;
                select '[0,3]'::vector <-> '[4,0]' as distance \\gset
                \\echo :distance""");

        install("platform = supabase, setup = [vectors.sql]", Map.of("bindir", bindir));

        assertThat(echoed).containsExactly("5");
    }

    @Test
    void aPlatformAndHiddenRoleChangesAreRefusedForAnExternalServer() throws IOException {
        Map<String, String> external = Map.of("url", "postgres://localhost/never_reached");
        write("main.sql", "select true as go \\gset\n\\if :go\n\\ir roles.sql\n\\endif");
        write("roles.sql", "\ncreate role someone;");

        assertThatThrownBy(() -> Preflight.validate(plan("platform = supabase", external)))
                .hasMessageContaining("only on a server that permbench starts");
        assertThatThrownBy(() -> Preflight.validate(plan("setup = [main.sql]", external)))
                .hasMessageContainingAll("roles.sql:2:", "allow-roles");
    }

    @Test
    void aBrokenIncludeIsFoundWithoutAServer() throws IOException {
        write("a.sql", "\n\\ir gone.sql");
        write("circle.sql", "\\ir circle.sql");

        assertThatThrownBy(() -> Preflight.validate(plan("setup = [a.sql]", Map.of())))
                .hasMessageContainingAll("a.sql:2:", "gone.sql: no such file");
        assertThatThrownBy(() -> Preflight.validate(plan("setup = [circle.sql]", Map.of())))
                .hasMessageContaining("include itself");
    }

    private List<String> install(String keys) throws IOException {
        return install(keys, Map.of());
    }

    private List<String> install(String keys, Map<String, String> settings) throws IOException {
        Plan plan = plan(keys, settings);
        Preflight.validate(plan);
        return TrialInstall.of(plan, plan.variants().get(0), echoed::add);
    }

    private Plan plan(String keys, Map<String, String> settings) throws IOException {
        write("w.sql", "select 1;");
        write("suite.conf", keys + "\nphases = [{ name = p, workloads = [{ name = w, script = w.sql }] }]");
        return Plan.of(Settings.load(Map.of("suite", folder.toString()), settings));
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }
}
