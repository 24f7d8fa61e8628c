package org.permbench.plan;

import java.util.List;
import java.util.Optional;
import org.permbench.suite.Phase;
import org.permbench.suite.Probe;

/** One entry of a plan. Each belongs to one variant's database in one round, counted from 1. */
public sealed interface Task permits Step, Task.Open, Task.RunProbe, Task.Seed, Task.Finish, Task.Close {
    Variant variant();

    int round();

    double estimatedSeconds();

    /** Tasks of different variants with the same key are the same work, and run back to back. */
    List<String> key();

    /** Starts the server and installs the suite, for at most so many clients at once. */
    record Open(Variant variant, int round, int clients) implements Task {
        @Override
        public double estimatedSeconds() {
            return 2;
        }

        @Override
        public List<String> key() {
            return List.of("open");
        }
    }

    /** Seeds a phase, and takes its sizes, facts and checksum. */
    record Seed(Variant variant, int round, Phase phase, double estimatedSeconds) implements Task {
        @Override
        public List<String> key() {
            return List.of("seed", phase.name());
        }
    }

    /** Runs a probe of a phase or, if one is named, of a workload. */
    record RunProbe(Variant variant, int round, Phase phase, Optional<String> workload, Probe probe) implements Task {
        @Override
        public double estimatedSeconds() {
            return 0.1;
        }

        @Override
        public List<String> key() {
            return List.of(
                    "probe", phase.name(), workload.orElse(""), probe.name(), Boolean.toString(probe.beforeSeed()));
        }
    }

    /** Takes a phase's facts again, after its steps. */
    record Finish(Variant variant, int round, Phase phase) implements Task {
        @Override
        public double estimatedSeconds() {
            return 0;
        }

        @Override
        public List<String> key() {
            return List.of("finish", phase.name());
        }
    }

    /** Removes the database. */
    record Close(Variant variant, int round) implements Task {
        @Override
        public double estimatedSeconds() {
            return 0.3;
        }

        @Override
        public List<String> key() {
            return List.of("close");
        }
    }
}
