package org.permbench.synthesize;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** The ways in which one part of an insert can be written, and the one that is in use. */
final class Alternatives<T> {
    /** The columns whose values it decides. */
    final List<String> columns;

    private final List<T> all;
    private int chosen;

    Alternatives(List<String> columns, List<T> all) {
        this.columns = columns;
        this.all = new ArrayList<>(all);
    }

    T get() {
        return all.get(chosen);
    }

    int size() {
        return all.size();
    }

    int index() {
        return chosen;
    }

    void choose(int index) {
        chosen = index;
    }

    /** Does nothing if the value is not among them. */
    void prefer(T value) {
        chosen = all.contains(value) ? all.indexOf(value) : chosen;
    }

    /** Keeps those for which the test holds while they are chosen, or else all, and chooses the first. */
    void retain(BooleanSupplier holds) {
        List<T> kept = new ArrayList<>();
        for (chosen = 0; chosen < all.size(); chosen++) {
            if (holds.getAsBoolean()) {
                kept.add(get());
            }
        }
        if (!kept.isEmpty()) {
            all.retainAll(kept);
        }
        chosen = 0;
    }
}
