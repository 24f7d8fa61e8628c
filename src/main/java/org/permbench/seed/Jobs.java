package org.permbench.seed;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.permbench.client.Feed;
import org.permbench.client.Job;
import org.permbench.script.Script;
import org.permbench.suite.Answer;
import org.permbench.suite.Feeder;
import org.permbench.suite.Workload;

/** Makes one database's workloads and probes ready to run. */
public final class Jobs {
    private final VariantDatabase database;
    private final Feeders feeders;
    private final Map<String, Job> kept = new HashMap<>();

    Jobs(VariantDatabase database, FeederSource source) {
        this.database = database;
        this.feeders = new Feeders(database, source);
    }

    /** The jobs of one step. They are kept for a next step that needs them too, and all others are let go. */
    public List<Job> forStep(List<Workload> workloads) {
        kept.keySet().retainAll(workloads.stream().map(Workload::name).toList());
        return workloads.stream()
                .map(workload -> kept.computeIfAbsent(workload.name(), name -> of(workload, feed(workload.feeder()))))
                .toList();
    }

    /** A workload with these rows, whatever its feeder. */
    public Job of(Workload workload, Feed feed) {
        return new Job(
                workload.name(),
                database.retarget(workload.script()),
                workload.verify().map(database::retarget).orElse(null),
                workload.answer(),
                feed,
                database.variables().keySet(),
                database.protocol());
    }

    /** An untimed script. */
    public Job of(String name, Script script, Optional<Feeder> feeder, Answer answer) {
        return new Job(
                name,
                database.retarget(script),
                null,
                answer,
                feed(feeder),
                database.variables().keySet(),
                database.protocol());
    }

    public Feed feed(Optional<Feeder> feeder) {
        feeder.ifPresent(present -> database.doing("reading " + present.source()));
        return feeder.map(feeders::read).orElse(Feed.NONE);
    }

    /** Feeders must be read again, as the data has changed. */
    void forget() {
        kept.clear();
    }
}
