package org.permbench.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.permbench.verdict.Assessment;
import org.permbench.verdict.Criterion;
import org.permbench.verdict.Figures;
import org.permbench.verdict.Reason;

/** {@code junit.xml}: a test case for each criterion. It has a failure exactly when the run failed. */
final class JunitXml {
    private JunitXml() {}

    private record Suite(String name, int tests, long failures, long skipped, String time, List<Case> cases) {}

    private record Case(String name, String time, String note, boolean skipped, String kind, String failure) {}

    static String of(Assessment report) {
        List<Suite> suites = new ArrayList<>();
        report.criteria().stream()
                .collect(Collectors.groupingBy(Criterion::group, LinkedHashMap::new, Collectors.toList()))
                .forEach((group, criteria) -> suites.add(suite(group, criteria)));
        return Templates.render(
                "junit.xml", Map.of("all", suite("permbench: " + report.title(), report.criteria()), "suites", suites));
    }

    private static Suite suite(String name, List<Criterion> criteria) {
        return new Suite(
                Figures.line(name),
                criteria.size(),
                criteria.stream()
                        .filter(criterion -> criterion.failure() != null)
                        .count(),
                criteria.stream().filter(Criterion::skipped).count(),
                seconds(criteria.stream().mapToDouble(Criterion::seconds).sum()),
                criteria.stream().map(JunitXml::testCase).toList());
    }

    private static Case testCase(Criterion criterion) {
        Reason failure = criterion.failure();
        return new Case(
                Figures.line(criterion.name()),
                seconds(criterion.seconds()),
                Figures.line(criterion.note()),
                criterion.skipped(),
                failure == null ? "" : failure.kind().name().toLowerCase(Locale.ROOT),
                failure == null ? "" : Figures.line(failure.message()));
    }

    private static String seconds(double value) {
        return String.format(Locale.ROOT, "%.3f", value);
    }
}
