package org.permbench.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** {@code junit.xml}: a test case for each check. It has a failure exactly when the run failed. */
final class JunitXml {
    private JunitXml() {}

    private record Suite(String name, int tests, long failures, long skipped, String time, List<Case> cases) {}

    private record Case(String name, String time, String note, boolean skipped, String kind, String failure) {}

    static String of(Report report) {
        List<Suite> suites = new ArrayList<>();
        report.checks().stream()
                .collect(Collectors.groupingBy(Check::group, LinkedHashMap::new, Collectors.toList()))
                .forEach((group, checks) -> suites.add(suite(group, checks)));
        return Templates.render(
                "junit.xml", Map.of("all", suite("permbench: " + report.title(), report.checks()), "suites", suites));
    }

    private static Suite suite(String name, List<Check> checks) {
        return new Suite(
                Figures.line(name),
                checks.size(),
                checks.stream().filter(check -> check.failure() != null).count(),
                checks.stream().filter(Check::skipped).count(),
                seconds(checks.stream().mapToDouble(Check::seconds).sum()),
                checks.stream().map(JunitXml::testCase).toList());
    }

    private static Case testCase(Check check) {
        Reason failure = check.failure();
        return new Case(
                Figures.line(check.name()),
                seconds(check.seconds()),
                Figures.line(check.note()),
                check.skipped(),
                failure == null ? "" : failure.kind().name().toLowerCase(Locale.ROOT),
                failure == null ? "" : Figures.line(failure.message()));
    }

    private static String seconds(double value) {
        return String.format(Locale.ROOT, "%.3f", value);
    }
}
