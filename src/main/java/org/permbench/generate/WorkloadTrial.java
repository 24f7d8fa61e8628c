package org.permbench.generate;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.permbench.catalog.CatalogTable;
import org.permbench.script.SqlFile;
import org.permbench.script.SqlText;
import org.permbench.synthesize.SyntheticSeed;
import org.permbench.synthesize.Trials;

/** Runs drafts of a workload on the seeded database, and picks the first that reaches rows for its users. */
record WorkloadTrial(Trials trials, Requests requests) {
    static final int MOST_SECONDS = 5;

    private static final double NEARLY_ALL = 0.9;
    private static final double MOST = 0.65;
    private static final int FEWEST_USERS = 4;
    private static final Duration TIME_FOR_DRAFT = Duration.ofMillis(600);
    private static final String TIMED_OUT = "57014";

    /** The draft to write, and why it cannot be timed, if it cannot. */
    record Finding(WorkloadDraft draft, double share, Optional<String> failure) {}

    Finding best(CatalogTable table, List<WorkloadDraft> drafts) {
        List<Finding> findings = new ArrayList<>();
        for (WorkloadDraft draft : drafts) {
            // A feeder that searches for each user's row is first tried for a few of them.
            Finding finding = run(table, draft, draft.searches() ? FEWEST_USERS / 2 : Integer.MAX_VALUE);
            if (draft.searches() && finding.share() > 0) {
                finding = run(table, draft, Integer.MAX_VALUE);
            }
            if (finding.share() >= NEARLY_ALL || Double.isNaN(finding.share())) {
                return finding;
            }
            findings.add(finding);
        }
        return findings.stream()
                .filter(finding -> finding.failure().isEmpty())
                .max(Comparator.comparingDouble(Finding::share))
                .orElse(findings.get(0));
    }

    private Finding run(CatalogTable table, WorkloadDraft draft, int users) {
        List<String> variables = Stream.concat(
                        requests.callers().variables().values().stream(), draft.inputs().keySet().stream())
                .toList();
        List<List<String>> rows = List.of(List.of());
        if (!variables.isEmpty()) {
            // As text, as a run reads them, and ready to be pasted.
            String columns = variables.stream()
                    .map(name -> "quote_nullable(" + SqlText.identifier(name) + ")")
                    .collect(Collectors.joining(", "));
            Trials.Trial fed = trials.peek("select " + columns + " from ("
                    + filled(
                            draft.feeder(!requests.callers().variables().isEmpty()),
                            SyntheticSeed.small(requests.request()))
                    + "\n) as feeder limit " + users);
            if (fed.failure().isPresent()) {
                return failed(draft, fed);
            }
            rows = new ArrayList<>(fed.rows());
            Collections.shuffle(rows, new Random(1));
        }
        int tried = 0;
        int reached = 0;
        String refusal = "";
        long deadline = System.nanoTime() + TIME_FOR_DRAFT.toNanos();
        for (List<String> row : rows) {
            boolean late = System.nanoTime() - deadline > 0;
            if (tried >= (late ? FEWEST_USERS / 2 : FEWEST_USERS)
                    && (reached == 0 || (late && (reached == tried || tried >= 2 * FEWEST_USERS)))) {
                break;
            }
            Map<String, String> values =
                    IntStream.range(0, variables.size()).boxed().collect(Collectors.toMap(variables::get, row::get));
            Trials.Trial trial = trials.peek(requests.request().logIn()
                    + filled(requests.opening(table, draft.kind().method) + draft.statement(), values));
            if (trial.code().equals(TIMED_OUT)) {
                return failed(draft, trial);
            }
            tried++;
            reached += trial.count() > 0 && !(draft.kind() == WorkloadDraft.Kind.COUNT && trial.gave("0")) ? 1 : 0;
            refusal = refusal.isEmpty() ? trial.reason() : refusal;
        }
        double share = (double) reached / tried;
        String failure = refusal.isEmpty()
                ? "it finds no row for " + (reached == 0 ? "any" : "many") + " of the seeded users"
                : "the server refuses it: " + refusal;
        return new Finding(draft, share, share >= MOST ? Optional.empty() : Optional.of(failure));
    }

    /** After a timeout no other draft is tried. */
    private static Finding failed(WorkloadDraft draft, Trials.Trial trial) {
        return trial.code().equals(TIMED_OUT)
                ? new Finding(
                        draft, Double.NaN, Optional.of("it takes over " + MOST_SECONDS + " s at the smallest scale"))
                : new Finding(draft, 0, Optional.of("its feeder fails: " + trial.reason()));
    }

    private static String filled(String sql, Map<String, String> variables) {
        return SqlFile.split("workload", sql, variables).stream()
                .map(SqlFile.Piece::sql)
                .collect(Collectors.joining(";\n"));
    }
}
