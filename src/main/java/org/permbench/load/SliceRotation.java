package org.permbench.load;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.Phaser;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.permbench.client.Clock;
import org.permbench.plan.Pace;

/**
 * Gives a group's targets their slices, in a new random order each time round. A slice begins only when every client has
 * finished the one before, so no transaction of one target ever overlaps one of another.
 */
final class SliceRotation extends Phaser {
    /** One target's turn. */
    record Slice(TargetClients target, Window window) {}

    private final List<TargetClients> targets;
    private final WindowRequest request;
    private final WindowRequest.Slicing slicing;
    private final Clock clock;
    private final Random random;
    private final Deque<Integer> waiting = new ArrayDeque<>();
    private final long[] timedNanos;
    private final long warmupEnd;
    private boolean warmingUp;
    private volatile @Nullable Slice current;

    SliceRotation(
            List<TargetClients> targets,
            int clients,
            WindowRequest request,
            WindowRequest.Slicing slicing,
            Clock clock) {
        super(clients);
        this.targets = targets;
        this.request = request;
        this.slicing = slicing;
        this.clock = clock;
        this.random = new Random(new SplittableRandom(request.seed()).nextLong());
        this.timedNanos = new long[targets.size()];
        this.warmupEnd = clock.now() + request.pace().warmupNanos() * targets.size();
    }

    /** One client's whole part. */
    void takePart(int id) {
        arriveAndAwaitAdvance();
        for (Slice slice = current; slice != null; slice = current) {
            slice.target().run(id, slice.window());
            arriveAndAwaitAdvance();
        }
    }

    /** Whether the target's slice is under way. Any thread may ask. */
    boolean isTurnOf(TargetClients target) {
        Slice slice = current;
        return slice != null && slice.target() == target;
    }

    long timedNanos(int target) {
        return timedNanos[target];
    }

    /** Runs on the last client to finish a slice, while the others wait. */
    @Override
    protected boolean onAdvance(int phase, int clients) {
        long now = clock.now();
        Slice finished = current;
        if (finished != null && !warmingUp) {
            timedNanos[targets.indexOf(finished.target())] +=
                    Math.max(0, now - finished.window().start());
        }
        if (waiting.isEmpty()) {
            warmingUp = now < warmupEnd;
            List<Integer> order = new ArrayList<>(IntStream.range(0, targets.size())
                    .filter(this::wantsMore)
                    .boxed()
                    .toList());
            Collections.shuffle(order, random);
            waiting.addAll(order);
        }
        Integer next = waiting.poll();
        current = next == null ? null : slice(next, now);
        return next == null;
    }

    private boolean wantsMore(int index) {
        Pace pace = request.pace();
        if (!targets.get(index).isLive()) {
            return false;
        }
        return pace.transactions() != null
                ? !targets.get(index).allHaveTimed(pace.mostTransactions())
                : timedNanos[index] == 0
                        || timedNanos[index]
                                < pace.duration()
                                        .minus(slicing.length().dividedBy(2))
                                        .toNanos();
    }

    private Slice slice(int index, long now) {
        long end = now + slicing.leadIn().plus(slicing.length()).toNanos();
        long start = warmingUp ? end : now + slicing.leadIn().toNanos();
        long origin = start - request.elapsedNanos().get(index) - timedNanos[index];
        return new Slice(
                targets.get(index),
                new Window(now, start, end, origin, request.pace().mostTransactions(), null));
    }
}
