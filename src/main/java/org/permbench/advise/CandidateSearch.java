package org.permbench.advise;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.permbench.input.Folders;
import org.permbench.input.SourceFile;
import org.permbench.report.AdviceReport;
import org.permbench.result.PlanFinding;
import org.permbench.rewrite.Candidate;
import org.permbench.rewrite.Candidates;
import org.permbench.rewrite.PrivateFunctions;
import org.permbench.script.SqlPhrase;
import org.permbench.verdict.Advice;
import org.permbench.verdict.Figures;

/**
 * Goes through the workloads, the slowest first. It tries the candidates for a workload's findings one at a time, each on
 * top of what has been kept, and looks at the plan again after each that it keeps.
 */
final class CandidateSearch implements AutoCloseable {
    private static final int NAMED = 5;

    private final SeededSuite suite;
    private final CandidateTrial trials;
    private final PrivateFunctions functions;
    private final Consumer<String> say;
    private final Set<List<Object>> tried = new HashSet<>();
    private final Set<List<String>> hopeless = new HashSet<>();
    private final List<Candidate> keptCandidates = new ArrayList<>();
    private final List<Advice.Trial> kept = new ArrayList<>();
    private final List<Advice.Trial> rejected = new ArrayList<>();
    private final Map<ProfiledWorkload, List<PlanFinding>> remaining = new LinkedHashMap<>();
    private Snapshot current;
    private List<Advice.Timing> together = List.of();
    private String access = "";

    CandidateSearch(SeededSuite suite, Consumer<String> say) {
        this.suite = suite;
        this.trials = new CandidateTrial(suite);
        this.say = say;
        this.current = suite.original;
        this.functions = current.read(
                suite.lastPhase(),
                (owner, catalog) -> new PrivateFunctions(
                        owner.run("select nspname from pg_namespace"),
                        owner.run("select quote_ident(current_user)").get(0)));
    }

    void tryGiven(SourceFile file) throws InterruptedException {
        Candidate candidate = new Candidate(file.name(), List.of(), Set.of(), Set.of(), "");
        // Its last statement may lack a semicolon, and another change may follow it.
        SqlPhrase sql = SqlPhrase.of(file.text());
        SourceFile closed =
                sql.get(sql.size() - 1).is(";") ? file : new SourceFile(file.path(), file.name(), file.text() + "\n;");
        settle(candidate, trials.run(current, candidate, closed, CandidateTrial.Role.GIVEN, Optional.empty()));
    }

    /** No candidate is begun after {@code deadline}, a value of {@link System#nanoTime}. */
    void search(long deadline) throws InterruptedException {
        List<String> left = new ArrayList<>();
        for (ProfiledWorkload workload : suite.workloads) {
            if (!improve(workload, deadline)) {
                left.add(workload.name());
            }
        }
        if (!left.isEmpty()) {
            suite.warnings.add("Time ran out before all was tried for "
                    + left.stream().limit(NAMED).collect(Collectors.joining(", "))
                    + (left.size() > NAMED ? " and " + (left.size() - NAMED) + " more" : "")
                    + ". Raise --max-time, or choose workloads with --only.");
        }
    }

    /** Tries the migration as it will be written. If that fails, the last change goes, until what is left passes. */
    void conclude() throws InterruptedException {
        while (!kept.isEmpty() && together.isEmpty()) {
            say.accept("Trying " + Figures.count(kept.size(), "change") + " together, against the original");
            Set<String> tables = keptCandidates.stream()
                            .anyMatch(candidate -> candidate.tables().isEmpty())
                    ? Set.of()
                    : keptCandidates.stream()
                            .flatMap(candidate -> candidate.tables().stream())
                            .collect(Collectors.toSet());
            CandidateTrial.Result result = trials.run(
                    suite.original,
                    new Candidate("", List.of(), tables, Set.of(), ""),
                    file(AdviceReport.sql(withoutRepeats())),
                    CandidateTrial.Role.TOGETHER,
                    Optional.empty());
            if (result.passed()) {
                together = result.trial().timings();
                access = result.trial().outcome();
                remaining.replaceAll((workload, earlier) -> earlier.isEmpty()
                        ? earlier
                        : suite.findings(result.patched().orElseThrow(), workload));
            } else {
                withdraw(result.trial());
            }
            result.patched().ifPresent(Snapshot::close);
        }
    }

    /** What has been found so far. */
    Advice advice(String name, String failure, String conditions) {
        List<String> findings = new ArrayList<>();
        remaining.forEach(
                (workload, causes) -> causes.forEach(cause -> findings.add(workload.name() + ": " + cause.message())));
        return new Advice(
                name,
                failure,
                conditions,
                withoutRepeats(),
                together,
                access,
                rejected,
                findings,
                suite.warnings.stream().distinct().toList());
    }

    /** Each candidate brings the functions that it needs, and a migration needs each only once. */
    private List<Advice.Trial> withoutRepeats() {
        Set<String> said = new HashSet<>();
        List<Advice.Trial> changes = new ArrayList<>();
        for (int i = 0; i < kept.size(); i++) {
            Advice.Trial trial = kept.get(i);
            List<String> statements = keptCandidates.get(i).statements();
            changes.add(new Advice.Trial(
                    trial.title(),
                    statements.isEmpty()
                            ? trial.sql()
                            : sql(statements.stream().filter(said::add).toList()),
                    said.add(trial.remark()) ? trial.remark() : "",
                    trial.outcome(),
                    trial.timings()));
        }
        return changes;
    }

    /** The change that goes is the last one that can affect the workload that fared worst. */
    private void withdraw(Advice.Trial failure) {
        Optional<String> worst = failure.timings().stream()
                .filter(timing -> timing.p50().estimate() > 1)
                .max(Comparator.comparingDouble(timing -> timing.afterMs() - timing.beforeMs()))
                .map(Advice.Timing::workload);
        int index = IntStream.range(0, kept.size())
                .filter(i ->
                        kept.get(i).timings().stream().anyMatch(timing -> worst.equals(Optional.of(timing.workload()))))
                .max()
                .orElse(kept.size() - 1);
        keptCandidates.remove(index);
        Advice.Trial gone = kept.remove(index);
        rejected.add(new Advice.Trial(
                gone.title(),
                gone.sql(),
                gone.remark(),
                "It passed once, and not when all changes were tried together. " + failure.outcome(),
                failure.timings()));
    }

    /** Returns false if time ran out. */
    private boolean improve(ProfiledWorkload workload, long deadline) throws InterruptedException {
        Iterator<Candidate> candidates = Collections.emptyIterator();
        boolean changed = true;
        while (changed || candidates.hasNext()) {
            if (System.nanoTime() - deadline > 0) {
                return false;
            }
            if (changed) {
                List<PlanFinding> findings = suite.findings(current, workload);
                remaining.put(workload, findings);
                candidates = current.read(
                                workload.phase(),
                                (owner, catalog) ->
                                        new Candidates(owner, catalog, functions, workload.written()).of(findings))
                        .iterator();
                changed = false;
            } else {
                changed = attempt(candidates.next(), workload);
            }
        }
        return true;
    }

    /** A rewrite may pay only with the indexes that it makes useful. */
    private boolean attempt(Candidate candidate, ProfiledWorkload workload) throws InterruptedException {
        List<Object> attempt = List.of(
                candidate.statements(),
                workload.name(),
                earlierChanges(candidate).toList());
        if (hopeless.contains(candidate.statements()) || !tried.add(attempt)) {
            return false;
        }
        CandidateTrial.Result result = run(candidate, workload);
        // What does nothing for one workload may yet help another.
        if (!result.tooSlow() || result.trial().timings().size() > 1) {
            hopeless.add(candidate.statements());
        }
        List<Candidate> indexes = result.tooSlow() && candidate.indexed().isEmpty()
                ? Candidates.indexes(suite.findings(result.patched().orElseThrow(), workload))
                : List.of();
        if (settle(candidate, result)) {
            return true;
        }
        if (indexes.isEmpty()) {
            return false;
        }
        Candidate both = candidate.and(indexes.get(indexes.size() - 1));
        return settle(both, run(both, workload));
    }

    /** An index that did not help may do so once its table's policies have changed. */
    private Stream<String> earlierChanges(Candidate candidate) {
        return keptCandidates.stream()
                .filter(earlier ->
                        earlier.indexed().isEmpty() && !Collections.disjoint(earlier.tables(), candidate.indexed()))
                .map(Candidate::title);
    }

    private CandidateTrial.Result run(Candidate candidate, ProfiledWorkload workload) throws InterruptedException {
        return trials.run(
                current,
                candidate,
                file(sql(candidate.statements())),
                CandidateTrial.Role.GENERATED,
                Optional.of(workload));
    }

    private boolean settle(Candidate candidate, CandidateTrial.Result result) {
        Advice.Trial trial = result.trial();
        rejected.removeIf(earlier -> earlier.sql().equals(trial.sql()));
        if (result.passed()) {
            close();
            current = result.patched().orElseThrow();
            keptCandidates.add(candidate);
            kept.add(trial);
            say.accept("Kept: " + trial.title() + ": "
                    + Collections.min(
                                    trial.timings(),
                                    Comparator.comparingDouble(
                                            timing -> timing.p50().estimate()))
                            .text());
        } else {
            result.patched().ifPresent(Snapshot::close);
            rejected.add(trial);
            say.accept("Rejected: " + trial.title() + ". " + trial.outcome());
        }
        return result.passed();
    }

    /** On an external server a created role has a private name, which a patch knows as a variable. */
    private String sql(List<String> statements) {
        String role = suite.original.role();
        boolean renamed = !suite.plan
                .variants()
                .get(0)
                .suite()
                .access()
                .role()
                .orElse(role)
                .equals(role);
        return statements.stream()
                .map(statement -> renamed
                        ? statement.replaceFirst("^(grant .* to )\"?" + Pattern.quote(role) + "\"?$", "$1:\"role\"")
                        : statement)
                .map(statement -> statement + ";\n")
                .collect(Collectors.joining());
    }

    private static SourceFile file(String sql) {
        return new SourceFile(Folders.cwd().resolve(AdviceFiles.MIGRATION), AdviceFiles.MIGRATION, sql);
    }

    @Override
    public void close() {
        if (!current.equals(suite.original)) {
            current.close();
        }
    }
}
