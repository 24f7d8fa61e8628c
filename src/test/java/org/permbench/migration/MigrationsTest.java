package org.permbench.migration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.permbench.input.SourceFile;
import org.permbench.platform.Platform;
import org.permbench.script.SqlFile;

class MigrationsTest {
    @TempDir
    Path folder;

    /** Each row gives the files that run, in order, and then those that must not. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            FLYWAY         | V1.1__a.sql V1_2__b.sql sub/V1.10__c.sql V2__d.sql R__a.sql R__a_b.sql R__aB.sql | U2__d.sql notes.sql V3__x.java
            FLYWAY         | beforeMigrate.sql B2__all.sql V2.1__c.sql afterMigrate__grants.sql | B1__old.sql V1__a.sql V2.0__b.sql
            GOLANG_MIGRATE | 2_a.up.sql 0010_b.up.sql 20240101000000_c.up.sql | 2_a.down.sql seed.sql
            DIESEL         | 20170901000000_a/up.sql 2017-09-23-182408_b/up.sql | 20170901000000_a/down.sql 20170901000000_a/data.sql
            PRISMA         | 0_init/migration.sql 20240101_b/migration.sql | 0_init/down.sql
            NONE           | 001_a.sql 002_b/migration.sql 003_c.SQL | archive/004_d.sql 005_e.go
            NONE           | 001_a.sql 002_b.sql 003_scale_down.sql b_up.sql | 002_b_down.sql 001_a-rollback.sql b_down.sql down/001_a.sql
            NONE           | 1_a.sql 2_b.sql 10_c.sql | 1_a.down.sql
            NONE           | 20240101120000_b.sql 20240102_c.sql | old/V1__a.sql
            NONE           | tables/b.sql views/a.sql | revert/b.sql
            """)
    void aFolderRunsInItsToolsOrder(MigrationTool tool, String run, String leftOut) throws IOException {
        touch((run + " " + leftOut + " README.md ._1.sql").split(" "));

        Migrations found = Migrations.find(folder);

        assertThat(found.tool()).isEqualTo(tool);
        assertThat(names(found)).containsExactly(run.split(" "));
        assertThat(found.leftOut())
                .extracting(file -> folder.relativize(file.path()).toString())
                .containsExactlyInAnyOrder(leftOut.split(" "));
    }

    @Test
    void gooseCountsAndDbmateSortsByName() throws IOException {
        for (String name : List.of("9_a.sql", "10_b.sql")) {
            write("goose/" + name, "-- +goose Up\n");
            write("dbmate/" + name, "-- migrate:up\n");
        }

        assertThat(names(Migrations.find(folder.resolve("goose")))).containsExactly("goose/9_a.sql", "goose/10_b.sql");
        assertThat(names(Migrations.find(folder.resolve("dbmate"))))
                .containsExactly("dbmate/10_b.sql", "dbmate/9_a.sql");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "db", "db/deploy", "db/sqitch.plan"})
    void sqitchFollowsItsPlanThroughReworkedChanges(String named) throws IOException {
        write("sqitch.conf", "[core]\n\ttop_dir = db\n");
        write("db/sqitch.plan", """
                %project=shop
                # A remark
                users 2024-01-01T00:00:00Z Ann <a@example.com> # Accounts
                @v1 2024-01-02T00:00:00Z Ann <a@example.com>
                api/a [users] 2024-01-03T00:00:00Z Ann <a@example.com>
                @v2 2024-01-04T00:00:00Z Ann <a@example.com>
                users [users@v2] 2024-01-05T00:00:00Z Ann <a@example.com>
                """);
        touch(
                "db/deploy/users.sql",
                "db/deploy/users@v2.sql",
                "db/deploy/api/a.sql",
                "db/deploy/unplanned.sql",
                "db/verify/users.sql");

        assertThat(names(Migrations.find(folder.resolve(named))))
                .containsExactly("db/deploy/users@v2.sql", "db/deploy/api/a.sql", "db/deploy/users.sql");
    }

    @Test
    void drizzleFollowsItsJournal() throws IOException {
        write(
                "meta/_journal.json",
                "{\"entries\": [{\"idx\": 0, \"tag\": \"0000_z\"}, {\"idx\": 1, \"tag\": \"0000_a\"}]}");
        touch("0000_a.sql", "0000_z.sql", "0001_dropped.sql");

        assertThat(Migrations.find(folder).describe())
                .endsWith(
                        "    1  0000_z.sql",
                        "    2  0000_a.sql",
                        "  Left out: 0001_dropped.sql (it is not in meta/_journal.json)");
    }

    @Test
    void aSupabaseFolderIsItsRolesAndMigrations() throws IOException {
        touch(
                "supabase/roles.sql",
                "supabase/seed.sql",
                "supabase/migrations/9_a.sql",
                "supabase/migrations/10_b.sql",
                "supabase/migrations/notes.sql");

        assertThat(names(Migrations.find(folder.resolve("supabase"))))
                .containsExactly("supabase/roles.sql", "supabase/migrations/10_b.sql", "supabase/migrations/9_a.sql");
        assertThat(Platform.neededBy(Migrations.find(folder.resolve("supabase/migrations"))))
                .contains(Platform.SUPABASE);
    }

    @Test
    void supabaseIsRecognisedByWhatAFileUsesAndDoesNotCreate() throws IOException {
        String policy = "create policy p on t using (owner = \"auth\".\"uid\"());";

        assertThat(Platform.neededBy(Migrations.find(write("a.sql", policy)))).contains(Platform.SUPABASE);
        assertThat(Platform.neededBy(Migrations.find(write("b.sql", "CREATE SCHEMA auth;" + policy))))
                .isEmpty();
        assertThat(Platform.neededBy(Migrations.find(write("c.sql", "create table users ();"))))
                .isEmpty();
    }

    @Test
    void aFileThatAnotherIncludesDoesNotRunTwice() throws IOException {
        write("all.sql", "\\ir part.sql\n");
        touch("part.sql");

        assertThat(names(Migrations.find(folder))).containsExactly("all.sql");
    }

    @Test
    void whatTheToolWouldRefuseIsRefused() throws IOException {
        assertThatThrownBy(() -> Migrations.find(folder)).hasMessageContaining("no .sql file");
        touch("V1__a.sql", "V1.0__b.sql");
        assertThatThrownBy(() -> Migrations.find(folder))
                .hasMessageContainingAll("V1__a.sql", "V1.0__b.sql", "same version");
    }

    /** A ~ stands for a line break. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "-- migrate:up transaction:false~up 1~--migrate:down~down '~-- migrate:up~up 2;~-- migrate:down~down",
                "-- +goose Up~up 1;~-- +goose StatementBegin~~~up 2~-- +goose StatementEnd~-- +goose down~down;",
                "-- +migrate Up~up 1;~~~~up 2;~-- +migrate Down~down;",
                "-- Up Migration~up 1;~~~~up 2;~-- Down Migration~down;",
                "~up 1;~-- Down migration~~~up 2;~---- create above / drop below ----~down;",
                "~up 1--> statement-breakpoint~~~~up 2"
            })
    void onlyTheUpPartRunsAndItKeepsItsLines(String text) {
        for (String lineEnd : List.of("\n", "\r\n")) {
            assertThat(SqlFile.split("f.sql", UpPart.of(text.replace("~", lineEnd))))
                    .containsExactly(new SqlFile.Statement(2, "up 1"), new SqlFile.Statement(6, "up 2"));
        }
    }

    @Test
    void flywaysPlaceholdersTakeVariables() throws IOException {
        write("V1__a.sql", "-- ${remark}\n'${App.Role}' ${flyway:defaultSchema} ${flyway:user} $${1}");

        assertThat(filled(Map.of("app_role", "$1"))).isEqualTo("-- ${remark}\n'$1' public boss $${1}");
        assertThat(Migrations.find(folder).placeholders()).containsExactly("App_Role");
        assertThatThrownBy(() -> filled(Map.of()))
                .hasMessageContainingAll("V1__a.sql:2:", "variables { App_Role = VALUE }");
    }

    @Test
    void flywayWorksInItsDefaultSchema() throws IOException {
        write("sql/V1__a.sql", "select '${flyway:defaultSchema}'");
        write("flyway.conf", "# flyway.defaultSchema=old\nflyway.schemas=shop,audit\n");

        assertThat(filled(Map.of()))
                .contains("set search_path = \"shop\",")
                .endsWith(";select 'shop'")
                .hasLineCount(1);
        assertThat(filled(Map.of("flyway_defaultschema", "Other"))).contains("create schema if not exists \"Other\";");
    }

    @Test
    void graphileMigratesHooksRunAndItsPlaceholdersTakeVariables() throws IOException {
        write(
                ".gmrc",
                "{\n// \":UNUSED\": 1,\n\"placeholders\": {\":VISITOR\": \"!ENV\"}, \"afterReset\": [\"!reset.sql\"]}");
        write("reset.sql", ":DATABASE_NAME ");
        write("committed/000001.sql", "':VISITOR' 'HH24:MI' 1::VISITOR");
        write("current.sql", "draft");

        assertThat(filled(Map.of("VISITOR", "guest"))).isEqualTo("shop 'guest' 'HH24:MI' 1::VISITOR");
        assertThatThrownBy(() -> filled(Map.of())).hasMessageContaining(":VISITOR has no value");
    }

    @Test
    void gooseSubstitutesOnlyWhereItIsAskedTo() throws IOException {
        write("1_a.sql", "-- +goose Up\n${A}\n-- +goose ENVSUB ON\n${A} $A ${B:-b} $T$\n-- +goose ENVSUB OFF\n${A}");

        assertThat(filled(Map.of("A", "a")).lines().filter(line -> !line.startsWith("--")))
                .containsExactly("${A}", "a a b $T$", "${A}");
    }

    private String filled(Map<String, String> variables) {
        return Migrations.find(folder).filled(variables, "shop", "boss").stream()
                .map(SourceFile::text)
                .collect(Collectors.joining());
    }

    private List<String> names(Migrations found) {
        return found.files().stream()
                .map(file -> folder.relativize(file.path()).toString())
                .toList();
    }

    private void touch(String... names) throws IOException {
        for (String name : names) {
            write(name, "");
        }
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }
}
