package org.permbench.result;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.HdrHistogram.AbstractHistogram;
import org.jspecify.annotations.Nullable;

/**
 * What lies behind a step's figures.
 *
 * @param openLoop null in a closed loop
 * @param statements empty unless they were timed
 * @param diagnosis of the whole step, so the workloads of a mix share it
 * @param slices null for a step that ran whole
 * @param pool null without a pooler of the run's own
 * @param injectors null if the clients ran in the run's own JVM
 */
public record StepDetail(
        @Nullable OpenLoop openLoop,
        List<Second> timeline,
        List<StatementLatency> statements,
        List<Problem> problems,
        @Nullable Diagnosis diagnosis,
        @Nullable Slices slices,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable PoolTime pool,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<InjectorPart> injectors) {

    public static final StepDetail NONE = new StepDetail(null, List.of(), List.of(), List.of(), null, null);

    public StepDetail {
        timeline = List.copyOf(timeline);
        statements = List.copyOf(statements);
        problems = List.copyOf(problems);
    }

    /** For a step without a pooler or injectors. */
    public StepDetail(
            @Nullable OpenLoop openLoop,
            List<Second> timeline,
            List<StatementLatency> statements,
            List<Problem> problems,
            @Nullable Diagnosis diagnosis,
            @Nullable Slices slices) {
        this(openLoop, timeline, statements, problems, diagnosis, slices, null, null);
    }

    StepDetail withoutProblems() {
        return new StepDetail(openLoop, timeline, statements, List.of(), diagnosis, slices, pool, injectors);
    }

    /** The method that was used, as the setting {@code compare} names it. */
    @JsonProperty
    public String compare() {
        return slices == null ? "steps" : "slices";
    }

    /**
     * The two parts of an open loop's response time: the lag behind the schedule, and then the service.
     *
     * @param unsent transactions that were due and had not started when the window closed
     * @param overdue those of them that had by then waited longer than the budget; null without a budget
     */
    public record OpenLoop(
            double serviceP50Ms,
            double serviceP95Ms,
            double serviceP99Ms,
            double lagP50Ms,
            double lagP95Ms,
            double lagMaxMs,
            long unsent,
            @Nullable Long overdue) {
        /** From histograms of nanoseconds. */
        public static OpenLoop of(
                AbstractHistogram service, AbstractHistogram lag, long unsent, @Nullable Long overdue) {
            return new OpenLoop(
                    Latency.millis(service, 50),
                    Latency.millis(service, 95),
                    Latency.millis(service, 99),
                    Latency.millis(lag, 50),
                    Latency.millis(lag, 95),
                    Latency.millis(lag.getMaxValue()),
                    unsent,
                    overdue);
        }
    }

    /**
     * One second of the measured window.
     *
     * @param second from 0
     * @param p50Ms null, like {@code p95Ms}, in a second without a right answer
     */
    public record Second(
            int second,
            long transactions,
            long failures,
            @Nullable Double p50Ms,
            @Nullable Double p95Ms) {
        public Second {
            p50Ms = Decimals.threeOrNull(p50Ms);
            p95Ms = Decimals.threeOrNull(p95Ms);
        }
    }

    /** One statement of the script, by its line. */
    public record StatementLatency(int line, String sql, long count, double meanMs) {
        public StatementLatency {
            meanMs = Decimals.three(meanMs);
        }
    }
}
