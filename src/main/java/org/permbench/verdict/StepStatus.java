package org.permbench.verdict;

import java.util.ArrayList;
import java.util.List;
import org.permbench.result.Status;
import org.permbench.result.StepResult;
import org.permbench.stats.Series;

/**
 * How a step did, in words.
 *
 * @param word in capitals if the step fails the run
 * @param marks what a reader must know beside it
 */
public record StepStatus(String word, List<String> marks) {
    public static StepStatus of(Series series) {
        Status status = series.status();
        List<String> marks = new ArrayList<>();
        int rounds = series.roundsWith(status).size();
        if (rounds < series.rounds().size() && status != Status.OK && status != Status.UNBUDGETED) {
            marks.add(rounds + " of " + series.rounds().size() + " rounds");
        }
        if (series.load().trial()) {
            marks.add("trial");
        } else if (status == Status.OVER && !series.fails()) {
            marks.add("not enforced");
        }
        if (series.withoutRls()) {
            marks.add("timed without RLS");
        }
        if (series.overloaded()) {
            marks.add("overloaded");
        }
        if (series.unchecked()) {
            marks.add("unchecked");
        }
        if (series.rounds().stream().anyMatch(StepResult::hasRecordedAnswers)) {
            marks.add("recorded answers");
        }
        if (series.disturbed()) {
            marks.add("disturbed");
        }
        if (series.rounds().stream().allMatch(StepResult::wasNeverDrawn)) {
            return new StepStatus("not drawn", List.copyOf(marks));
        }
        String word = series.fails() ? status.name() : status == Status.UNBUDGETED ? "no budget" : status.text();
        return new StepStatus(word, List.copyOf(marks));
    }

    String text() {
        return marks.isEmpty() ? word : word + " (" + String.join(", ", marks) + ")";
    }
}
