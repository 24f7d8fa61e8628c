package org.permbench.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.permbench.client.Client;
import org.permbench.client.Clock;
import org.permbench.client.Feed;
import org.permbench.client.Fixture;
import org.permbench.client.Job;
import org.permbench.plan.Pace;
import org.permbench.result.Status;
import org.permbench.result.StepDetail;
import org.permbench.result.StepKey;
import org.permbench.result.StepResult;
import org.permbench.settings.Draw;
import org.permbench.settings.Protocol;
import org.permbench.suite.Answer;

/** Ten seconds at 1,000 a second, on a clock by which each transaction takes 0.01 ms, but for one that takes a second. */
class OpenLoopTest {
    private static final long SECOND = 1_000_000_000;

    @Test
    void aStallShowsInResponseTimesAndNotInTheMedianServiceTime() throws Exception {
        StepResult step = run(1000.0, 5 * SECOND);

        // A tenth of all transactions fall due during the stall, and wait for what is left of it: evenly from 1 s to 0.
        // So the slowest 5% wait more than 0.5 s, and the slowest 1% more than 0.9 s.
        assertThat(step.latency().p50Ms()).isEqualTo(0.01);
        assertThat(step.latency().p95Ms()).isCloseTo(500, within(50.0));
        assertThat(step.latency().p99Ms()).isCloseTo(900, within(30.0));
        assertThat(step.detail().openLoop().serviceP50Ms()).isEqualTo(0.01);
        assertThat(step.detail().openLoop().serviceP99Ms()).isEqualTo(0.01);
        assertThat(step.detail().openLoop().lagMaxMs()).isCloseTo(1000, within(10.0));
        assertThat(step.detail().openLoop().unsent()).isZero();
        assertThat(step.counts().transactions()).isCloseTo(10_000, within(300L));
        assertThat(step.detail().timeline().get(5).transactions()).isEqualTo(1);
    }

    @Test
    void whatFallsDueDuringAStallAtTheEndIsReportedAsUnsent() throws Exception {
        StepResult step = run(1000.0, 19 * SECOND / 2);

        assertThat(step.detail().openLoop().unsent()).isCloseTo(500, within(70L));
    }

    @Test
    void workThatIsOverdueAndUnsentCountsAgainstTheBudget() throws Exception {
        // The stall is the last transaction, so every other that was sent is quick, and a tenth of the work is never
        // sent.
        StepResult step = run(1000.0, 9 * SECOND + SECOND / 100);

        assertThat(step.latency().p95Ms()).isEqualTo(0.01);
        assertThat(step.detail().openLoop().overdue()).isCloseTo(980, within(100L));
        assertThat(step.verdict().status()).isEqualTo(Status.OVER);
    }

    @Test
    void aRequestAndItsMeasurementSurviveSerializationAndMerge() throws Exception {
        Job job = Fixture.job(Protocol.SIMPLE, "select 1;", Feed.NONE, Answer.DEFAULT);
        WorkloadPicker picker = new WorkloadPicker(List.of(new WorkloadPicker.Part(job, 1, Draw.UNIFORM)), false, 1);
        WindowRequest request =
                copy(WindowRequest.whole(new Pace(Duration.ZERO, null, Duration.ZERO, 30, null), 1, 100));
        try (Fixture fixture = new Fixture();
                Client client = fixture.client(Protocol.SIMPLE)) {
            ClientGroup group = new ClientGroup(Runnable::run);
            group.connect(new Target(id -> client, picker), 1);

            Measurement both = copy(group.run(request, () -> {}).get(0));
            both.append(copy(group.run(request, () -> {}).get(0)));

            StepResult step = both.result(
                    0,
                    new Measurement.Terms(new StepKey("test", "p", null, 1, 1, null, false), 1, false, null, true),
                    null,
                    null);
            assertThat(step.counts().transactions()).isEqualTo(60);
            assertThat(step.detail().statements())
                    .singleElement()
                    .extracting(StepDetail.StatementLatency::count)
                    .isEqualTo(60L);
        }
    }

    @SuppressWarnings("unchecked")
    private static <T extends Serializable> T copy(T original) throws IOException, ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(original);
        }
        return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    private static StepResult run(double rate, long stallAt) throws SQLException, InterruptedException {
        Job job = Fixture.job(Protocol.SIMPLE, "select 1;", Feed.NONE, Answer.DEFAULT);
        WorkloadPicker picker = new WorkloadPicker(List.of(new WorkloadPicker.Part(job, 1, Draw.UNIFORM)), false, 1);
        Pace pace = new Pace(Duration.ZERO, null, Duration.ofSeconds(10), null, rate);
        try (Fixture fixture = new Fixture();
                Client client = fixture.client(Protocol.SIMPLE)) {
            ClientGroup group = new ClientGroup(Runnable::run, new StallingClock(stallAt));
            group.connect(new Target(id -> client, picker), 1);
            StepKey key = new StepKey("test", "p", null, 1, 1, rate, false);
            return group.run(WindowRequest.whole(pace, 1, 100), () -> {})
                    .get(0)
                    .result(0, new Measurement.Terms(key, 1, false, 10.0, true), null, null);
        }
    }

    private static final class StallingClock implements Clock {
        private long stallAt;
        private long time;
        private boolean serving;

        StallingClock(long stallAt) {
            this.stallAt = stallAt;
        }

        @Override
        public long await(long due) {
            time = Math.max(time, due);
            serving = true;
            return time;
        }

        @Override
        public long now() {
            if (serving) {
                boolean stalls = time >= stallAt;
                stallAt = stalls ? Long.MAX_VALUE : stallAt;
                time += stalls ? SECOND : 10_000;
                serving = false;
            }
            return time;
        }
    }
}
