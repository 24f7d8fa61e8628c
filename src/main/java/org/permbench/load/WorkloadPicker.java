package org.permbench.load;

import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntSupplier;
import org.apache.commons.rng.sampling.distribution.RejectionInversionZipfSampler;
import org.permbench.client.Job;
import org.permbench.settings.Draw;

/** What a step's clients send: which workload comes next, and with which of its feeder's rows. */
public final class WorkloadPicker {
    /** One workload of the step. */
    public record Part(Job job, int weight, Draw draw) {}

    private final List<Part> parts;
    private final boolean alternate;
    private final double zipfExponent;
    private final List<AtomicLong> cursors;
    private final long totalWeight;
    private final int groups;

    /** With {@code alternate}, each client takes the parts in turn, and otherwise at random by weight. */
    public WorkloadPicker(List<Part> parts, boolean alternate, double zipfExponent) {
        this(parts, alternate, zipfExponent, 0, 1);
    }

    /** For one of several groups of clients, which between them go through a sequence. {@code group} counts from 0. */
    public WorkloadPicker(List<Part> parts, boolean alternate, double zipfExponent, int group, int groups) {
        this.groups = groups;
        this.parts = List.copyOf(parts);
        this.alternate = alternate;
        this.zipfExponent = zipfExponent;
        this.cursors = parts.stream().map(part -> new AtomicLong(group)).toList();
        this.totalWeight = parts.stream().mapToLong(Part::weight).sum();
    }

    public List<Part> parts() {
        return parts;
    }

    public boolean alternates() {
        return alternate;
    }

    public double zipfExponent() {
        return zipfExponent;
    }

    public List<Job> jobs() {
        return parts.stream().map(Part::job).toList();
    }

    /** The share of all transactions that a part can expect. */
    public double share(int part) {
        return alternate ? 1.0 / parts.size() : (double) parts.get(part).weight() / totalWeight;
    }

    /** The part for a client's transaction number {@code turn}. */
    int pick(long turn, SplittableRandom random) {
        if (alternate || parts.size() == 1) {
            return (int) (turn % parts.size());
        }
        long ticket = random.nextLong(totalWeight);
        int part = 0;
        while (ticket >= parts.get(part).weight()) {
            ticket -= parts.get(part++).weight();
        }
        return part;
    }

    /** One client's draws of row numbers. A sequence is shared, so the clients go through the rows together. */
    IntSupplier rows(int part, SplittableRandom random) {
        int rows = parts.get(part).job().feed().rows().size();
        AtomicLong cursor = cursors.get(part);
        return switch (parts.get(part).draw()) {
            case UNIFORM -> () -> random.nextInt(rows);
            case SEQUENCE -> () -> (int) (cursor.getAndAdd(groups) % rows);
            case ZIPF -> {
                var zipf = RejectionInversionZipfSampler.of(random::nextLong, rows, zipfExponent);
                yield () -> zipf.sample() - 1;
            }
        };
    }
}
