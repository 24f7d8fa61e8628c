package org.permbench.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The examples and templates of each release, unchanged. What was written against a release must keep working. */
@Tag("slow")
class ReleasedExamplesTest {
    @ParameterizedTest
    @CsvSource({
        "examples/openfga, none",
        "examples/supabase, rewrite.sql",
        "examples/tenants, none",
        "templates/basic, none",
        "templates/supabase, none"
    })
    void aSuiteOfTheFirstReleaseRunsWithEveryAnswerRight(String name, String patch, @TempDir Path folder)
            throws IOException {
        FileUtils.copyDirectory(Path.of("src/test/resources/released/0.1.0").toFile(), folder.toFile());
        FileUtils.copyDirectoryToDirectory(Path.of("engines").toFile(), folder.toFile());
        Path suite = folder.resolve(name);

        TestRun run = TestRun.of(
                folder,
                "suite=" + suite,
                "transactions=50",
                "patch=" + (patch.equals("none") ? patch : suite.resolve(patch)));

        assertThat(run.exitCode()).as(run.console()).isZero();
        assertThat(run.steps()).isNotEmpty().allMatch(step -> step.verdict().checked());
    }
}
