package org.permbench.load;

import com.sun.jna.Function;
import com.sun.jna.NativeLong;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.permbench.cleanup.RunFolder;

/**
 * Keeps each client on a CPU of its own, together with its backends. Left to the scheduler, two clients can end up with
 * each other's backends on their CPUs. Every round trip then crosses between CPUs, and that lasts as long as the connections.
 */
final class CpuPinning {
    private static final int MASK_WORDS = 16;
    private static final int THIS_THREAD = 0;

    private final Function setAffinity = Function.getFunction("c", "sched_setaffinity");
    private final long[] all = new long[MASK_WORDS];
    private final int[] cpus;

    private CpuPinning() {
        call(Function.getFunction("c", "sched_getaffinity"), THIS_THREAD, all);
        cpus = BitSet.valueOf(all).stream().toArray();
    }

    /**
     * Empty unless there is one client for each CPU, on Linux, and the backends are processes here that this user may move.
     * Only then is pinning what the scheduler arrives at by itself, given time.
     */
    static Optional<CpuPinning> of(int clients, List<Integer> backends) {
        if (!System.getProperty("os.name").equals("Linux")
                || clients < 2
                || clients != Runtime.getRuntime().availableProcessors()) {
            return Optional.empty();
        }
        try {
            System.getProperties().putIfAbsent("jna.tmpdir", RunFolder.get().toString());
            CpuPinning pinning = new CpuPinning();
            return pinning.cpus.length == clients
                            && backends.stream().allMatch(pid -> call(pinning.setAffinity, pid, pinning.all))
                    ? Optional.of(pinning)
                    : Optional.empty();
        } catch (LinkageError noNativeCalls) {
            return Optional.empty();
        }
    }

    /** Does a client's work on this thread, with it and its backends on the client's CPU. */
    void run(int client, List<Integer> backends, Runnable work) {
        BitSet one = new BitSet();
        one.set(cpus[client]);
        long[] mask = Arrays.copyOf(one.toLongArray(), MASK_WORDS);
        backends.forEach(pid -> call(setAffinity, pid, mask));
        call(setAffinity, THIS_THREAD, mask);
        try {
            work.run();
        } finally {
            call(setAffinity, THIS_THREAD, all);
        }
    }

    private static boolean call(Function function, int pid, long[] mask) {
        return function.invokeInt(new Object[] {pid, new NativeLong((long) MASK_WORDS * Long.BYTES), mask}) == 0;
    }
}
