package org.permbench.suite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.permbench.input.SetupException;
import org.permbench.input.SourceFile;

class BudgetsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "# A \"remark\nsmall\tpage\t0.5\n# Another, with \"\nsmall-deep\tpage\t2\n",
                "Scale;Workload;P95_MS\nsmall;page;0,5\n;;\nsmall-deep;page;2;\n",
                "workload,p95 ms,shape,scale\npage,\"0,5\",default,small\npage,2,deep,small\n",
                "scale,workload,p95_ms,Remarks\nsmall,page,0.5,as agreed\nsmall-deep,page,2,\n",
                "small       page  0.5ms   # tight\n\nsmall-deep  page  2\n",
                "small\t\tpage\t 0.5 ms\t# tight\nsmall-deep\tpage\t2.0\n"
            })
    void theSameBudgetsHoweverTheyAreSaved(String text) {
        Budgets budgets = parse(text);

        assertThat(budgets.limitMs("small", "default", "page")).hasValue(0.5);
        assertThat(budgets.limitMs("small", "deep", "page")).hasValue(2);
        assertThat(budgets.limitMs("small", "wide", "page")).isEmpty();
        assertThat(budgets.limitMs("large", "default", "page")).isEmpty();
    }

    @Test
    void aSuiteWithoutScalesLeavesTheScaleOut() {
        assertThat(parse("page\t3\n").limitMs("default", "default", "page")).hasValue(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            small;count;fast    | "fast" is not a p95
            small;count;0       | "0" is not a p95
            small;count;-1      | "-1" is not a p95
            small;count;NaN     | "NaN" is not a p95
            small;count         | "count" is not a p95
            small;count;1;2     | expected 3 cells
            small;count;1,500   | the comma in "1,500" could mark decimals or thousands
            small;page;2        | page already has a budget at this scale, on line 1
            scale;workload;p99  | the header has scale, workload, p99
            """)
    void aMalformedLineIsLocated(String line, String message) {
        assertThatThrownBy(() -> parse("small;page;1\n\n" + line))
                .isInstanceOf(SetupException.class)
                .hasMessageStartingWith("b.tsv:3: " + message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            small,rbac_chek,1 | b.csv:1: unknown workload "rbac_chek". Did you mean "rbac_check"?
            smal,rbac_check,1 | b.csv:1: unknown scale "smal". Did you mean "small"?
            rbac_check,1      | b.csv:1: this budget needs a scale
            workload,p95_ms   | b.csv:1: there is no budget in this file
            """)
    void aBudgetThatCanNeverApplyIsRefused(String line, String message, @TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("b.csv"), line);

        assertThatThrownBy(() -> Budgets.read(file, List.of(Suite.bundled("d"))))
                .hasMessageContaining(message);
    }

    @Test
    void everyBundledBudgetBelongsToSomeBundledSuite() {
        List<Suite> suites = Suite.bundledNames().stream().map(Suite::bundled).toList();

        assertThat(Budgets.read(Path.of("scenarios/budgets.tsv"), suites).limitMs("small", "default", "rbac_check"))
                .hasValue(1);
    }

    private static Budgets parse(String text) {
        return Budgets.parse(new SourceFile(Path.of("b.tsv"), "b.tsv", text));
    }
}
