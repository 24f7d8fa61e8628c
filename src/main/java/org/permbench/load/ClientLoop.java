package org.permbench.load;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.permbench.answer.Outcome;
import org.permbench.answer.Reply;
import org.permbench.client.Client;
import org.permbench.client.Clock;
import org.permbench.client.Job;

/** One client's part of a step: the hot loop. */
final class ClientLoop {
    final Client client;
    final Recorder recorder;
    private final WorkloadPicker picker;
    private final List<Job> jobs;
    private final List<IntSupplier> rows;
    private final Clock clock;
    private final Consumer<Outcome> onFatal;
    private volatile boolean stopped;
    private long unsent;

    ClientLoop(Client client, WorkloadPicker picker, Recorder recorder, Clock clock, Consumer<Outcome> onFatal) {
        this.client = client;
        this.picker = picker;
        this.jobs = picker.jobs();
        this.rows = IntStream.range(0, jobs.size())
                .mapToObj(part -> picker.rows(part, client.random))
                .toList();
        this.recorder = recorder;
        this.clock = clock;
        this.onFatal = onFatal;
    }

    /** Takes the workloads in turn, untimed. */
    void prime(long transactions) {
        for (long turn = 0; turn < transactions && !stopped; turn++) {
            int part = (int) (turn % jobs.size());
            client.execute(feed(part));
            judge(part, 0);
        }
    }

    /** Runs through the warm-up and the window. Only what is sent within the window is recorded, but all is checked. */
    void run(Window window) {
        Schedule schedule = window.schedule();
        long measured = 0;
        clock.await(window.warmupStart());
        for (long turn = 0; measured < window.transactions() && !stopped; turn++) {
            int part = picker.pick(turn, client.random);
            Job job = feed(part);
            long due = schedule == null ? 0 : schedule.next();
            long start = due < window.end() ? clock.await(due) : due;
            if (start >= window.end() || stopped) {
                unsent = schedule != null && due < window.end() ? 1 : 0;
                break;
            }
            boolean inWindow = start >= window.start();
            if (inWindow && measured++ == 0) {
                client.clearTimes();
            }

            client.execute(job);
            long end = clock.now();

            boolean right = judge(part, Math.max(0, start - window.start()));
            if (inWindow) {
                recorder.add(
                        part,
                        right,
                        client.retries(),
                        (schedule == null ? start : due) - window.start(),
                        start - window.start(),
                        end - window.start());
            }
        }
        recorder.flush();
    }

    /** 1 if the window closed on a transaction that was due. */
    long unsent() {
        return unsent;
    }

    void stop() {
        stopped = true;
    }

    private Job feed(int part) {
        Job job = jobs.get(part);
        client.feed(job, job.feed().rows().get(rows.get(part).getAsInt()));
        return job;
    }

    private boolean judge(int part, long sinceStart) {
        Job job = jobs.get(part);
        Outcome outcome = client.judge(job);
        Tally tally = recorder.tally(part);
        if (outcome.isRight()) {
            if (tally.content() == Reply.Content.NO_ROWS) {
                tally.note(client.content(job));
            }
        } else if (!stopped) { // Once the step is stopped, a failure is only its cut connection.
            tally.addFailure(outcome, sinceStart);
            if (outcome.isFatal()) {
                onFatal.accept(outcome);
            }
        }
        return outcome.isRight();
    }
}
