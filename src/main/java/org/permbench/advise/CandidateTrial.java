package org.permbench.advise;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.permbench.input.SetupException;
import org.permbench.input.SourceFile;
import org.permbench.rewrite.Candidate;
import org.permbench.suite.Phase;
import org.permbench.verdict.Advice;
import org.permbench.verdict.Figures;

/** Puts one change through all that it must pass: the catalog, the answers, the clock and the comparisons of access. */
final class CandidateTrial {
    /** Tables whose policies read a changed one get the same rows from it, so a few are enough to meet a recursion. */
    private static final int MOST_DEPENDENTS = 2;

    /** What a patch is tried as. */
    enum Role {
        /** Made from a finding. Its access is compared only if it is faster. */
        GENERATED,
        /** The user's own. A difference in access is the first thing that they need to hear. */
        GIVEN,
        /** All that was kept, against the original. */
        TOGETHER
    }

    /**
     * How it went.
     *
     * @param patched the snapshot with the change, which the caller closes; empty if the change does not apply
     * @param tooSlow whether it was rejected for its speed alone
     */
    record Result(Advice.Trial trial, boolean passed, boolean tooSlow, Optional<Snapshot> patched) {}

    private final SeededSuite suite;
    private final SpeedTrial speed;
    private final SurveyTrial survey;

    CandidateTrial(SeededSuite suite) {
        this.suite = suite;
        this.speed = new SpeedTrial(suite.plan.settings(), suite.plan.seed());
        this.survey = new SurveyTrial(suite.original);
    }

    /** {@code target} is the workload that the candidate was made for. */
    Result run(Snapshot base, Candidate candidate, SourceFile patch, Role role, Optional<ProfiledWorkload> target)
            throws InterruptedException {
        Optional<Snapshot> patched = Optional.empty();
        List<Advice.Timing> timings = List.of();
        boolean passed = false;
        boolean tooSlow = false;
        String outcome;
        try {
            if (candidate.hazard().isPresent()) {
                throw new Rejection(
                        "It may not grant the same. " + candidate.hazard().get());
            }
            patched = Optional.of(base.patched(List.of(patch)));
            Snapshot changed = patched.get();
            CatalogTrial catalog = new CatalogTrial(base, changed, suite.lastPhase());
            List<ProfiledWorkload> affected = Stream.concat(
                            target.stream(),
                            suite.workloads.stream().filter(workload -> workload.uses(candidate.tables())))
                    .distinct()
                    .toList();
            String access = role == Role.GIVEN ? compareAccess(base, changed, catalog, role) : "";
            catalog.require();
            timings = speed.time(base, changed, affected, catalog.indexedTables(), target.isPresent());
            Optional<String> objection = SpeedTrial.objection(timings);
            tooSlow = objection.isPresent();
            if (objection.isPresent()) {
                throw new Rejection(objection.get());
            }
            outcome = role == Role.GIVEN ? access : compareAccess(base, changed, catalog, role);
            // In the end, also the workloads that it should not affect.
            for (ProfiledWorkload workload : role == Role.TOGETHER ? suite.workloads : List.<ProfiledWorkload>of()) {
                AnswerTrial.require(changed, workload, suite.plan.seed());
            }
            for (Phase phase : suite.phases) {
                AnswerTrial.requireProbes(changed, phase, suite.workloads, suite.plan.seed());
            }
            passed = true;
        } catch (Rejection rejection) {
            outcome = rejection.reason();
        } catch (SetupException e) {
            outcome = new Rejection((patched.isEmpty() ? "It does not apply as a patch, after the first seed: " : "")
                            + e.getMessage())
                    .reason();
        }
        if (!passed) {
            suite.requireServer();
        }
        return new Result(
                new Advice.Trial(candidate.title(), patch.text(), candidate.remark(), outcome, timings),
                passed,
                tooSlow,
                patched);
    }

    /** Returns what was compared, as a sentence. */
    private String compareAccess(Snapshot base, Snapshot changed, CatalogTrial catalog, Role role) throws Rejection {
        Set<String> altered = catalog.changedTables();
        Set<String> touched = new TreeSet<>(altered);
        touched.addAll(catalog.indexedTables());
        List<String> tables = role == Role.GIVEN
                ? Stream.concat(altered.stream(), suite.protectedTables().stream())
                        .distinct()
                        .toList()
                : catalog.withDependents(touched).stream()
                        .filter(table -> altered.contains(table)
                                || suite.protectedTables().contains(table))
                        .limit(touched.size() + MOST_DEPENDENTS)
                        .toList();
        if (tables.isEmpty()) {
            return "It changes no policy, and no table that one reads.";
        }
        long identities = survey.require(
                changed,
                suite.lastPhase(),
                tables,
                suite.workloads,
                role == Role.GENERATED ? SurveyTrial.BRIEF : SurveyTrial.FULL);
        StringBuilder text = new StringBuilder("The survey found the same access for " + identities + " identities on "
                + String.join(", ", tables) + ".");
        // Each change has had this comparison already, against those before it.
        for (String table : role == Role.TOGETHER ? Set.<String>of() : altered) {
            if (suite.workloads.stream().anyMatch(workload -> workload.uses(Set.of(table)))) {
                int rows = VisibleRowsTrial.require(base, changed, table, suite.workloads, suite.plan.seed());
                text.append(" In all of ")
                        .append(table)
                        .append(", the same rows can be read for ")
                        .append(Figures.count(rows, "feeder row"))
                        .append('.');
            }
        }
        return text.toString();
    }
}
