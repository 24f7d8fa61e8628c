package org.permbench.answer;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Whether some order of a reply's rows, joined by commas, spells an expected answer. A row may hold commas of its own. */
final class Arrangement {
    /** Rows that overlap in very many ways are given up on, and count as wrong. {@code expect_json} needs no search. */
    private static final int MOST_RETREATS = 10_000;

    private Arrangement() {}

    static boolean exists(String expected, List<String> rows) {
        List<String> items = Arrays.asList(expected.split(",", -1));
        Map<List<String>, Integer> unused = new HashMap<>();
        rows.forEach(row -> unused.merge(Arrays.asList(row.split(",", -1)), 1, Integer::sum));
        if (unused.entrySet().stream()
                        .mapToInt(row -> row.getKey().size() * row.getValue())
                        .sum()
                != items.size()) {
            return false;
        }
        int longest = unused.keySet().stream().mapToInt(List::size).max().orElse(0);
        Deque<Integer> taken = new ArrayDeque<>();
        int position = 0;
        int length = longest;
        int retreats = 0;
        while (position < items.size()) {
            if (length == 0) {
                if (taken.isEmpty() || ++retreats > MOST_RETREATS) {
                    return false;
                }
                length = taken.pop();
                position -= length;
                unused.merge(items.subList(position, position + length), 1, Integer::sum);
                length--;
            } else if (position + length <= items.size()
                    && unused.getOrDefault(items.subList(position, position + length), 0) > 0) {
                unused.merge(items.subList(position, position + length), -1, Integer::sum);
                taken.push(length);
                position += length;
                length = longest;
            } else {
                length--;
            }
        }
        return true;
    }
}
