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

/** One client's load on one target: the hot loop. */
final class ClientLoop {
    private static final int NONE = -1;

    private final WorkloadPicker picker;
    private final List<Job> jobs;
    private final List<IntSupplier> rows;
    private final Clock clock;
    private final Consumer<Outcome> onFatal;

    private volatile Client client;
    private volatile boolean stopped;
    private long turn;

    /** The workload whose inputs are drawn, and which has not been sent yet. */
    private int next = NONE;

    ClientLoop(Client client, WorkloadPicker picker, Clock clock, Consumer<Outcome> onFatal) {
        this.client = client;
        this.picker = picker;
        this.jobs = picker.jobs();
        this.rows = IntStream.range(0, jobs.size())
                .mapToObj(part -> picker.rows(part, client.random))
                .toList();
        this.clock = clock;
        this.onFatal = onFatal;
    }

    Client client() {
        return client;
    }

    /** Goes on where it was, on the connection of a new client. */
    void moveTo(Client fresh) {
        client = fresh.continuing(client);
    }

    /** Takes the workloads in turn, untimed. */
    void prime(long transactions, Recorder recorder) {
        for (long sent = 0; sent < transactions && !stopped; sent++) {
            int part = (int) (turn++ % jobs.size());
            client.execute(feed(part));
            judge(part, 0, recorder);
            next = NONE;
        }
    }

    /** Runs through the warm-up and the window. Only what is sent within the window is recorded, but all is checked. */
    void run(Window window, Recorder recorder) {
        clock.await(window.warmupStart());
        recorder.open(window.origin());
        boolean open = true;
        while (open) {
            open = recorder.recorded() < window.transactions() && sendOne(window, recorder);
        }
        recorder.close();
    }

    /**
     * One transaction, or false if the window is over. It is a method of its own because the JVM compiles the body of a
     * loop only after 60,000 turns.
     */
    private boolean sendOne(Window window, Recorder recorder) {
        if (stopped) {
            return false;
        }
        Client sender = client;
        Schedule schedule = window.schedule();
        if (next == NONE) {
            next = picker.pick(turn, sender.random);
            feed(next);
        }
        long due = schedule == null ? 0 : schedule.next();
        long start = due < window.end() ? clock.await(due) : due;
        if (start >= window.end() || stopped) {
            if (schedule != null && due < window.end()) {
                schedule.giveBack(due);
            }
            return false;
        }
        int part = next;
        next = NONE;
        turn++;
        boolean timed = start >= window.start();
        if (timed && recorder.recorded() == 0) {
            sender.clearTimes();
        }
        sender.execute(jobs.get(part));
        long end = clock.now();
        boolean right = judge(part, Math.max(start, window.start()) - window.origin(), recorder);
        if (timed) {
            recorder.add(part, right, sender.retries(), schedule == null ? start : due, start, end);
        } else {
            recorder.addUntimed(end - start);
        }
        return true;
    }

    void stop() {
        stopped = true;
    }

    private Job feed(int part) {
        Job job = jobs.get(part);
        client.feed(job, job.feed().rows().get(rows.get(part).getAsInt()));
        return job;
    }

    private boolean judge(int part, long sinceOrigin, Recorder recorder) {
        Job job = jobs.get(part);
        Outcome outcome = client.judge(job);
        Tally tally = recorder.tally(part);
        if (outcome.isRight()) {
            if (tally.content() == Reply.Content.NO_ROWS) {
                tally.note(client.content(job));
            }
        } else if (!stopped) {
            // Once the step is stopped, a failure is only its cut connection.
            tally.addFailure(outcome, sinceOrigin);
            if (outcome.isFatal()) {
                onFatal.accept(outcome);
            }
        }
        return outcome.isRight();
    }
}
