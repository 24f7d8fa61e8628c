package org.permbench.script;

import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** One client's variables and source of randomness. Not thread-safe. */
public final class Variables {
    private final Map<String, Value> values = new HashMap<>();
    private final SplittableRandom random;

    public Variables(SplittableRandom random) {
        this.random = random;
    }

    public @Nullable Value get(String name) {
        return values.get(name);
    }

    public void set(String name, Value value) {
        values.put(name, value);
    }

    /** A copy that later changes do not reach. */
    public Map<String, Value> snapshot() {
        return new HashMap<>(values);
    }

    /** Replaces all variables. The random generator is not rewound. */
    public void restore(Map<String, Value> snapshot) {
        values.clear();
        values.putAll(snapshot);
    }

    public SplittableRandom random() {
        return random;
    }
}
