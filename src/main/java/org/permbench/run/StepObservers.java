package org.permbench.run;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.permbench.load.TransactionObserver;
import org.permbench.plan.Step;
import org.permbench.settings.Output;

/** The log and the progress meter of one variant's window, as the settings ask for them. They see no warm-up. */
final class StepObservers implements TransactionObserver {
    private final Output output;
    private final Step step;
    private final ResultDraft draft;
    private final Progress progress;
    private volatile @Nullable TransactionLog log;
    private volatile @Nullable ProgressMeter meter;

    StepObservers(Output output, Step step, ResultDraft draft, Progress progress) {
        this.output = output;
        this.step = step;
        this.draft = draft;
        this.progress = progress;
    }

    /** The next windows are timed. */
    void openLog() {
        if (output.log() && log == null) {
            log = new TransactionLog(draft.claimLog(step), step.clients());
        }
    }

    /** The timed part begins, unless it has already. */
    void startMeter() {
        if (output.progress().isPresent() && meter == null) {
            meter = new ProgressMeter(output.progress().get(), line -> progress.say(step, line));
        }
    }

    @Override
    public void timed(int client, int part, boolean right, long nanos) {
        TransactionLog currentLog = log;
        if (currentLog != null) {
            currentLog.timed(client, part, right, nanos);
        }
        ProgressMeter currentMeter = meter;
        if (currentMeter != null) {
            currentMeter.timed(client, part, right, nanos);
        }
    }

    void stop() {
        Optional.ofNullable(meter).ifPresent(ProgressMeter::close);
        meter = null;
        Optional<TransactionLog> finished = Optional.ofNullable(log);
        log = null;
        finished.ifPresent(TransactionLog::close);
    }
}
