package org.permbench.plan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Merges the passes of one round, so that the same task runs on every variant back to back. */
final class Interleaving {
    private Interleaving() {}

    /** Each pass keeps its own order. Among the same tasks, the passes come as given or, if asked, in reverse. */
    static List<Task> merge(List<List<Task>> passes, boolean reversed) {
        List<Deque<Task>> queues =
                passes.stream().<Deque<Task>>map(ArrayDeque::new).toList();
        Map<List<String>, Integer> remaining = new HashMap<>();
        passes.forEach(pass -> pass.forEach(task -> remaining.merge(task.key(), 1, Integer::sum)));
        List<Task> merged = new ArrayList<>();
        while (queues.stream().anyMatch(queue -> !queue.isEmpty())) {
            List<List<String>> heads = queues.stream()
                    .filter(queue -> !queue.isEmpty())
                    .map(queue -> queue.getFirst().key())
                    .toList();
            // A task waits for the variants that have it further down their lists, unless all are waiting.
            List<String> next = heads.stream()
                    .filter(key -> Collections.frequency(heads, key) == remaining.getOrDefault(key, 0))
                    .findFirst()
                    .orElse(heads.get(0));
            List<Task> same = new ArrayList<>();
            for (Deque<Task> queue : queues) {
                if (!queue.isEmpty() && queue.getFirst().key().equals(next)) {
                    same.add(queue.removeFirst());
                    remaining.merge(next, -1, Integer::sum);
                }
            }
            if (reversed) {
                Collections.reverse(same);
            }
            merged.addAll(same);
        }
        return merged;
    }
}
