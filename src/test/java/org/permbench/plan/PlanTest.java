package org.permbench.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.permbench.input.SetupException;
import org.permbench.settings.Settings;

class PlanTest {
    @TempDir
    Path folder;

    @Test
    void onlySeedsUpToTheLastMatchAndNestingIsWrittenBeforeItsSeed() {
        assertThat(outline(plan(Map.of("only", "share_select"))))
                .containsExactly("seed rbac", "seed sharing", "step share_select_page");
        assertThat(outline(plan(Map.of("only", "write_nest,nest_check", "design", "plain"))))
                .endsWith("seed parents", "step write_nest_team", "seed nesting", "step nest_check");
    }

    @Test
    void roundsRunEachStepBackToBackWithOneSeedInAnOrderThatReverses() {
        List<Step> steps = plan(Map.of("design", "d,plain", "only", "rbac_check,write_share", "rounds", "2"))
                .steps();

        assertThat(steps)
                .extracting(step -> step.round() + " " + step.subject().name() + " "
                        + step.variant().label())
                .containsExactly(
                        "1 rbac_check d",
                        "1 rbac_check plain",
                        "1 write_share d",
                        "1 write_share plain",
                        "2 rbac_check plain",
                        "2 rbac_check d",
                        "2 write_share plain",
                        "2 write_share d");
        assertThat(steps.get(0).seed())
                .isEqualTo(steps.get(1).seed())
                .isNotEqualTo(steps.get(4).seed());
    }

    @Test
    void designsWithDifferentPhasesStillPairWhatTheyShare() {
        List<Step> steps = plan(Map.of("design", "plain,d", "only", "nest_check", "rounds", "2"))
                .steps();

        assertThat(steps.subList(0, 3))
                .extracting(step -> step.subject().name() + " " + step.variant().label())
                .containsExactly("nest_check plain", "nest_check d", "cond_nest_check d");
    }

    @Test
    void listsMultiplyIntoVariantsNamedByWhatDiffers() {
        Plan plan = plan(Map.of(
                "pg", "17,18", "protocol", "simple,prepared", "scale", "small,medium-deep", "only", "rbac_check"));

        assertThat(plan.variants())
                .hasSize(8)
                .extracting(Variant::title)
                .contains("pg17 prepared small", "pg18 simple medium-deep");
        assertThat(plan.describe().get(0)).startsWith("Plan: 8 variants, 1 round, 8 steps, about ");
    }

    @Test
    void anEngineFileIsReadAtTheStartAndCanBeComparedWithItself() throws IOException {
        Path engine = Files.writeString(folder.resolve("engine.sql"), "select 1;");
        Plan plan = plan(Map.of("impl", engine + "," + engine));
        Files.writeString(engine, "select 2;");

        assertThat(plan.variants()).extracting(Variant::label).containsExactly("d", "d #2");
        assertThat(plan.variants()
                        .get(1)
                        .choice()
                        .impl()
                        .orElseThrow()
                        .files()
                        .get(0)
                        .text())
                .isEqualTo("select 1;");
    }

    @Test
    void budgetsFollowTheScaleAndShapeAndEndWithAnyOtherSize() {
        assertThat(plan(Map.of("scale", "medium", "shape", "wide"))
                        .variants()
                        .get(0)
                        .budgetMs("share_select_page"))
                .isEqualTo(42);
        assertThat(plan(Map.of("scale", "large", "shape", "wide"))
                        .variants()
                        .get(0)
                        .budgetMs("share_select_page"))
                .isNull();
        assertThat(plan(Map.of("var.docs", "5000")).variants().get(0).budgetMs("rbac_check"))
                .isNull();
    }

    @Test
    void badUsageGetsOneClearMessage() throws IOException {
        Path budgets =
                Files.writeString(folder.resolve("budgets.tsv"), "small\trbac_check\t1\nsmall\tnest_check\tfast\n");

        assertRefused(Map.of("scale", "smal"), "unknown scale \"smal\". Did you mean \"small\"?");
        assertRefused(Map.of("impl", "missing.sql"), "missing.sql");
        assertRefused(
                Map.of("only", "rbac,rbac_chek"),
                "only: \"rbac_chek\" matches no workload. Did you mean \"rbac_check\"?");
        assertRefused(Map.of("budgets", budgets.toString()), "budgets.tsv:2");
        assertRefused(Map.of("allow-miss", "d:rbac_chek"), "allow-miss: unknown workload");
        assertRefused(Map.of("rate", "find", "only", "cond_"), "no chosen workload has a budget");
        assertRefused(Map.of("design", "catalog", "server", "external"), "only on a server that permbench starts");
    }

    private static void assertRefused(Map<String, String> settings, String message) {
        assertThatThrownBy(() -> plan(settings))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining(message);
    }

    private static Plan plan(Map<String, String> settings) {
        return Plan.of(Settings.load(Map.of("clients", "2"), settings));
    }

    private static List<String> outline(Plan plan) {
        return plan.tasks().stream()
                .filter(task -> task instanceof Step || task instanceof Task.Seed)
                .map(task -> task instanceof Step step
                        ? "step " + step.subject().name()
                        : "seed " + task.key().get(1))
                .toList();
    }
}
