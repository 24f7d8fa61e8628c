package org.permbench.seed;

import java.util.List;
import org.permbench.input.SourceFile;
import org.permbench.suite.Phase;

/** Seeds one database, phase by phase. */
public final class Seeder {
    private final VariantDatabase database;
    private boolean patched;

    public Seeder(VariantDatabase database) {
        this.database = database;
    }

    /** Runs a phase's seed and returns its seconds. The patch follows the first seed, off the clock. */
    public double seed(Phase phase) {
        database.jobs().forget();
        long start = System.nanoTime();
        database.runner().runWithVariables(phase.seed());
        double seconds = (System.nanoTime() - start) / 1e9;
        if (!patched) {
            patched = true;
            database.variant()
                    .choice()
                    .patch()
                    .ifPresent(patch -> database.runner().runWithVariables(patch.files()));
        }
        return seconds;
    }

    /** Applies files as a patch is applied. */
    public void apply(List<SourceFile> patch) {
        database.runner().runWithVariables(patch);
    }
}
