package org.permbench.load;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.permbench.answer.Outcome;
import org.permbench.client.Clock;
import org.permbench.client.Job;
import org.permbench.input.SetupException;
import org.permbench.plan.Pace;

/** A group's connections to one target, one for each client. A timeout or a lost connection stops all of them. */
final class TargetClients {
    private final Target target;
    private final Clock clock;
    private final Runnable onStop;
    private final List<ClientLoop> loops = new ArrayList<>();
    private final List<Recorder> recorders = new ArrayList<>();
    private final AtomicReference<Outcome> fatal = new AtomicReference<>(Outcome.RIGHT);
    private Measurement measurement;

    TargetClients(Target target, int clients, Clock clock, Runnable onStop) {
        this.target = target;
        this.clock = clock;
        this.onStop = onStop;
        this.measurement = new Measurement(0, false, 0);
        try {
            for (int id = 0; id < clients; id++) {
                loops.add(new ClientLoop(target.connector().apply(id), target.picker(), clock, this::stop));
            }
        } catch (SetupException e) {
            disconnect();
            throw e;
        }
    }

    /** The old connections close first, as a server may have no room for both. */
    void reconnect() {
        disconnect();
        try {
            for (int id = 0; id < loops.size() && isLive(); id++) {
                loops.get(id).moveTo(target.connector().apply(id));
            }
        } catch (SetupException e) {
            stop(new Outcome(Outcome.Kind.LOST, String.valueOf(e.getMessage())));
        }
    }

    void disconnect() {
        loops.forEach(loop -> loop.client().close());
    }

    List<Integer> backends() {
        return loops.stream().map(loop -> loop.client().session().backendPid()).toList();
    }

    boolean isLive() {
        return !Objects.requireNonNull(fatal.get()).isFatal();
    }

    /** Starts a new measurement. */
    void begin(WindowRequest request) {
        measurement =
                new Measurement(target.picker().jobs().size(), request.pace().rate() != null, request.sampleLimit());
        long clockOriginMillis = System.currentTimeMillis() - clock.now() / 1_000_000;
        recorders.clear();
        for (int id = 0; id < loops.size(); id++) {
            recorders.add(measurement.recorder(id, loops.size(), clockOriginMillis, target.observer()));
        }
    }

    void prime(int id, Pace pace) {
        guarded(() -> loops.get(id)
                .prime(pace.primingTransactions(target.picker().jobs().size()), recorders.get(id)));
    }

    void run(int id, Window window) {
        guarded(() -> loops.get(id).run(window, recorders.get(id)));
    }

    boolean allHaveTimed(long transactions) {
        return recorders.stream().allMatch(recorder -> recorder.recorded() >= transactions);
    }

    /** Ends a measurement that was one window. */
    Measurement finish(Window window) {
        long untilLastEnd = Math.max(
                0, recorders.stream().mapToLong(Recorder::lastEnd).max().orElse(0) - window.start());
        if (window.end() == Long.MAX_VALUE || !isLive()) {
            return finish(untilLastEnd, untilLastEnd);
        }
        long length = window.end() - window.start();
        Schedule schedule = window.schedule();
        if (schedule == null) {
            return finish(length, meanBusyNanos(length));
        }
        measurement.addUnsent(schedule.drain(window.end()));
        return finish(length, Math.max(length, untilLastEnd));
    }

    /** Ends a measurement in slices that took so long in all. */
    Measurement finishSlices(long nanos) {
        return finish(nanos, meanBusyNanos(nanos));
    }

    /** A transaction may outlast its window, or start late in it. So a closed loop's throughput is over its clients' own time. */
    private long meanBusyNanos(long whenNothingWasTimed) {
        return recorders.stream()
                        .mapToLong(recorder -> recorder.recorded() == 0 ? whenNothingWasTimed : recorder.busyNanos())
                        .sum()
                / recorders.size();
    }

    private Measurement finish(long windowNanos, long loadedNanos) {
        List<Job> jobs = target.picker().jobs();
        for (int id = 0; id < loops.size(); id++) {
            for (int part = 0; part < jobs.size() && recorders.get(id).recorded() > 0; part++) {
                loops.get(id).client().times(jobs.get(part)).forEach(measurement.tally(part)::add);
            }
        }
        measurement.lasted(windowNanos, loadedNanos);
        recorders.forEach(recorder -> measurement.addSent(recorder.timed(), recorder.untimed()));
        measurement.endedBy(Objects.requireNonNull(fatal.get()));
        return measurement;
    }

    private void guarded(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException | OutOfMemoryError e) {
            stop(new Outcome(Outcome.Kind.LOST, InternalFailure.describe(e)));
        }
    }

    void stop(Outcome cause) {
        if (fatal.compareAndSet(Outcome.RIGHT, cause)) {
            loops.forEach(ClientLoop::stop);
            loops.forEach(loop -> loop.client().session().cut());
            onStop.run();
        }
    }
}
