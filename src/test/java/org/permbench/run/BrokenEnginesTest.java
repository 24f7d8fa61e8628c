package org.permbench.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.permbench.input.SourceFile;
import org.permbench.migration.Migrations;
import org.permbench.result.Digest;
import org.permbench.result.Status;

/** Design d with one thing wrong in its engine. Each fault must fail the run, and say where it showed. */
class BrokenEnginesTest {
    /** A yes to strangers too would open the update policy, and the access survey would end the run first. */
    private static final String YES_TO_EVERY_USER =
            "return coalesce(current_setting('permissions.subject_id', true), '') not in ('', md5('stranger')::uuid::text);";

    private static final String ENGINE = Stream.of("identity", "rbac", "fga")
            .flatMap(engine -> Migrations.find(Path.of("engines", engine)).files().stream())
            .map(SourceFile::text)
            .collect(Collectors.joining("\n"));

    @TempDir
    Path folder;

    @Test
    void theEngineAsOneFileWithNothingWrongPasses() throws IOException {
        // A driver that read these as placeholders or escapes would fail the statement or change the lengths.
        String awkward = """
                select '{"a": 1}'::jsonb ? 'a', 1 / (length('?{fn now()}' || $q$ ; $$ {d ?} :docs $q$) = 29)::int;
                do $$ begin assert '{"a": 1}'::jsonb ?| '{a}'; end $$;
                """;
        TestRun run = TestRun.of(folder, impl(awkward.repeat(560_000 / awkward.length())), "only=rbac_check");

        assertThat(run.exitCode()).as(run.console()).isZero();
        assertThat(run.results().get(0).conditions().fileHashes().keySet())
                .anyMatch(name -> name.endsWith("engine.sql"))
                .noneMatch(name -> name.contains("engines/"));
    }

    @Test
    void anRbacCheckThatAlwaysSaysYes() throws IOException {
        TestRun run = TestRun.of(folder, "only=rbac_check", "draw=sequence", impl("""
                create or replace function permissions.rbac_has_permission(permission text, scope text default null)
                returns boolean language sql
                """ + YES_TO_EVERY_USER));

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.console()).containsPattern("rbac_check.*wrong answer for u=3\\b.*expected f, got t");
        // Users 3, 6, ... 18 are viewers, and their wrong answers enter no figure.
        assertThat(run.step("rbac_check").counts().wrong()).isEqualTo(6);
        assertThat(run.step("rbac_check").latency().decode().orElseThrow().getTotalCount())
                .isEqualTo(14);
    }

    @Tag("slow")
    @Test
    void anFgaCheckThatAlwaysSaysYesIsCaughtByTheProbes() throws IOException {
        TestRun run = TestRun.of(folder, "only=nest_check", "var.docs=1000", onModelWrite("""
                create or replace function permissions.fga_check_current(relation text, object text)
                returns boolean language sql
                """ + YES_TO_EVERY_USER));

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.step("nest_check").counts().wrong()).isZero();
        assertThat(run.results().get(0).inspections().failedProbes())
                .filteredOn(probe -> "nest_check".equals(probe.workload()))
                .hasSize(2)
                .allSatisfy(
                        probe -> assertThat(probe.message()).containsPattern("for nest_user=\\d+.*expected f, got t"));
        assertThat(run.console()).containsPattern("nest_check.*expected f, got t");
    }

    @Test
    void aListThatDropsARow() throws IOException {
        TestRun run = TestRun.of(folder, "only=share_list_objects", "draw=sequence", onModelWrite("""
                alter function permissions.fga_list_object_ids_current rename to whole_list;
                create function permissions.fga_list_object_ids_current(type text, relation text) returns setof text
                language sql as 'select * from permissions.whole_list(type, relation) offset 1';
                """));

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.console())
                .containsPattern("share_list_objects.*wrong answer for u=1: expected 7, got 6")
                .contains("MISMATCH");
    }

    @Test
    void aLeakThatTheChecksumsSampleMisses() throws IOException {
        TestRun run = TestRun.of(folder, "only=rbac_select_count", "draw=sequence", impl("""
                alter function permissions.rbac_scopes_with_permission rename to true_scopes;
                create function permissions.rbac_scopes_with_permission(permission text) returns text[] language sql as $$
                  select permissions.true_scopes(permission) || array(
                    select md5('org0')::uuid::text where permissions.current_subject_id() = md5('user14')::uuid::text)
                $$;
                """));

        assertThat(run.results().get(0).inspections().digests()).isNotEmpty().allMatch(Digest::matches);
        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.console()).containsPattern("rbac_select_count.*wrong answer for u=14: expected 1000, got 1500");
    }

    @Test
    void aFailingSeedNamesItsFileAndLineAndSkipsTheRest() throws IOException {
        TestRun run = TestRun.of(folder, "only=rbac_check,write_share", impl("""
                drop function permissions.fga_write_authorization_model;
                create function permissions.fga_write_authorization_model() returns text return '';
                """));

        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.console())
                .containsPattern("seed of phase sharing failed.*seeds/sharing.sql:\\d+: function .* does not exist");
        assertThat(run.step("rbac_check").counts().transactions()).isEqualTo(20);
        assertThat(run.step("write_share").verdict().status()).isEqualTo(Status.SKIPPED);
        assertThat(run.results().get(0).state().complete()).isFalse();
        assertThat(run.results().get(0).seeds().get(1).seconds()).isNull();
    }

    @Test
    void anEngineIsRefusedWithTheFunctionsThatTheChosenWorkloadsLack() throws IOException {
        String impl = impl("""
                drop function permissions.fga_write_tuple;
                drop function permissions.rbac_assign_role;
                drop function permissions.fga_list_users;
                """);

        TestRun run = TestRun.of(folder, impl, "only=write_share");

        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.console())
                .contains("design d calls: permissions.fga_write_tuple, permissions.rbac_assign_role.")
                .doesNotContain("Seeded");
    }

    @Test
    void anErrorInTheEngineNamesItsFileAndLine() throws IOException {
        Path engine =
                Files.writeString(folder.resolve("bad.sql"), "create schema permissions;\n\nselect 1,\n  nonsense;\n");
        TestRun run = TestRun.of(folder, "impl=" + engine, "only=rbac_check");

        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.console())
                .contains("bad.sql:4: column \"nonsense\" does not exist")
                .doesNotContain("\tat ");
    }

    @Tag("slow")
    @Test
    void aMissedBudgetFailsUnlessItIsAllowed() throws IOException {
        String slow = impl("""
                alter function permissions.rbac_has_permission rename to quick;
                create function permissions.rbac_has_permission(permission text, scope text default null) returns boolean
                language sql as 'select permissions.quick(permission, scope) from pg_sleep(0.002)';
                """);
        TestRun missed = TestRun.of(folder.resolve("missed"), slow, "only=rbac_check", "check=true");
        TestRun allowed =
                TestRun.of(folder.resolve("allowed"), slow, "only=rbac_check", "check=true", "allow-miss=d:rbac_check");

        assertThat(missed.exitCode()).isEqualTo(1);
        assertThat(missed.console()).containsPattern("FAILED(?s).*rbac_check.*budget");
        assertThat(allowed.exitCode()).isZero();
        assertThat(allowed.step("rbac_check").verdict().status()).isEqualTo(Status.OVER);
    }

    /** The FGA engine generates its current-subject functions with each model, so their damage must follow that. */
    private String onModelWrite(String damage) throws IOException {
        return impl("""
                alter function permissions.fga_write_authorization_model rename to write_model;
                create function permissions.fga_write_authorization_model(model jsonb) returns text language plpgsql as $wrap$
                declare
                  id text := permissions.write_model(model);
                begin
                  execute $damage$ %s $damage$;
                  return id;
                end $wrap$;
                """.formatted(damage));
    }

    private String impl(String damage) throws IOException {
        return "impl=" + Files.writeString(folder.resolve("engine.sql"), ENGINE + "\n" + damage);
    }
}
