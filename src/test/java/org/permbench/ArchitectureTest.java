package org.permbench;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** Each package may use only those before it, which also rules out cycles. */
    private static final List<String> ORDER = List.of(
            "input",
            "script",
            "migration",
            "result",
            "stats",
            "verdict",
            "report",
            "jdbc",
            "platform",
            "cleanup",
            "endpoint",
            "server",
            "pooler",
            "settings",
            "suite",
            "plan",
            "answer",
            "client",
            "load",
            "monitor",
            "catalog",
            "policy",
            "explain",
            "access",
            "seed",
            "calibrate",
            "injector",
            "run",
            "synthesize",
            "generate",
            "rewrite",
            "advise",
            "gatling",
            "cli");

    private static final JavaClasses MAIN = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("org.permbench");

    @Test
    void everyPackageHasItsPlaceAndDeclaresNullness() {
        assertThat(MAIN.getPackage("org.permbench").getSubpackages()).allSatisfy(each -> {
            assertThat(ORDER).contains(each.getRelativeName());
            assertThat(each.isAnnotatedWith(NullMarked.class))
                    .as(each.getName())
                    .isTrue();
        });
    }

    @Test
    void dependenciesRunOneWay() {
        for (int i = 0; i < ORDER.size() - 1; i++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(ours(ORDER.subList(i, i + 1)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(ours(ORDER.subList(i + 1, ORDER.size())))
                    .check(MAIN);
        }
    }

    @Test
    void onlyOnePackageImportsGatling() {
        noClasses()
                .that()
                .resideOutsideOfPackage("org.permbench.gatling")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.gatling..", "scala..")
                .check(MAIN);
    }

    @Test
    void reportsNeedNoDatabase() {
        noClasses()
                .that()
                .resideInAnyPackage(ours(List.of("result", "stats", "verdict", "report")))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.sql..", "org.postgresql..", "org.permbench.script")
                .check(MAIN);
    }

    @Test
    void theScriptLanguageDoesNoIo() {
        classes()
                .that()
                .resideInAPackage("org.permbench.script")
                .should()
                .onlyDependOnClassesThat()
                .resideOutsideOfPackages("java.io..", "java.nio.file..", "java.net..", "java.sql..")
                .check(MAIN);
    }

    private static String[] ours(List<String> names) {
        return names.stream().map(name -> "org.permbench." + name + "..").toArray(String[]::new);
    }
}
