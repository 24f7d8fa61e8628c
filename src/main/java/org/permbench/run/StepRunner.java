package org.permbench.run;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.permbench.load.Measurement;
import org.permbench.plan.Pace;
import org.permbench.plan.Step;
import org.permbench.result.StepResult;

/** Measures one variant's step with the host to itself: a single window, or the windows of a rate search. */
final class StepRunner {
    private record Window(List<StepResult> results, Measurement measurement) {}

    private final StepLoad.Generator generator;
    private final PreparedStep prepared;

    StepRunner(StepLoad.Generator generator, PreparedStep prepared) {
        this.generator = generator;
        this.prepared = prepared;
    }

    void run() throws InterruptedException {
        Step step = prepared.step;
        Optional<Window> first = window(step.pace(), PreparedStep.Standing.STEP);
        if (step.kind() == Step.Kind.RATE_SEARCH
                && first.isPresent()
                && first.get().measurement.firstProblem().isEmpty()
                && !first.get().measurement.hasFailures()) {
            search(first.get().results.stream()
                    .mapToDouble(result -> Objects.requireNonNullElse(result.tps(), 0.0))
                    .sum());
        } else {
            first.ifPresent(this::submit);
        }
    }

    private void search(double closedLoopPerSecond) throws InterruptedException {
        Pace closed = prepared.step.pace();
        RateSearch search = new RateSearch(closedLoopPerSecond, closed.duration());
        for (int trial = 1; trial < Step.SEARCH_WINDOWS && !prepared.draft.failed(); trial++) {
            prepared.tidy();
            // A search fails only if even its last and lowest rate is over budget.
            boolean last = trial == Step.SEARCH_WINDOWS - 1 && !search.foundAny();
            window(
                            closed.withRate(search.next()),
                            last ? PreparedStep.Standing.LAST_TRIAL : PreparedStep.Standing.TRIAL)
                    .ifPresent(window -> {
                        submit(window);
                        search.add(window.results);
                    });
        }
    }

    /** Empty if the variant refused the connections. */
    private Optional<Window> window(Pace pace, PreparedStep.Standing standing) throws InterruptedException {
        try (StepLoad load = new StepLoad(generator, List.of(prepared), pace)) {
            if (load.steps().isEmpty()) {
                return Optional.empty();
            }
            load.warmUpJvm(null);
            if (load.isLive()) {
                load.watch();
                load.measure(pace, null);
            }
            return Optional.of(new Window(load.results(0, standing, part -> null), load.total(0)));
        }
    }

    private void submit(Window window) {
        prepared.submit(window.results, window.measurement);
    }
}
