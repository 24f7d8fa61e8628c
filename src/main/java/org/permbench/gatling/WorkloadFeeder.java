package org.permbench.gatling;

import java.util.Optional;
import org.permbench.input.SourceFile;
import org.permbench.settings.Draw;

/** A workload's inputs and expected answers, and how its rows are drawn. It is immutable. */
public final class WorkloadFeeder {
    final SourceFile file;
    final Optional<Draw> draw;

    WorkloadFeeder(SourceFile file, Optional<Draw> draw) {
        this.file = file;
        this.draw = draw;
    }

    /** Every row is as likely as any other. */
    public WorkloadFeeder random() {
        return new WorkloadFeeder(file, Optional.of(Draw.UNIFORM));
    }

    /** The clients go through the rows together, and then start again. */
    public WorkloadFeeder circular() {
        return new WorkloadFeeder(file, Optional.of(Draw.SEQUENCE));
    }

    /** The first row most often, with the skew of the setting {@code zipf-exponent}. */
    public WorkloadFeeder zipf() {
        return new WorkloadFeeder(file, Optional.of(Draw.ZIPF));
    }
}
