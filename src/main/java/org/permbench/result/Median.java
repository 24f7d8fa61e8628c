package org.permbench.result;

import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The middle of some figures, or the mean of the middle two. */
public final class Median {
    private Median() {}

    /** Leaves out the items that lack the figure, and is null if all do. */
    public static <T> @Nullable Double of(Collection<T> items, Function<T, @Nullable Double> figure) {
        List<Double> sorted =
                items.stream().map(figure).filter(Objects::nonNull).sorted().toList();
        if (sorted.isEmpty()) {
            return null;
        }
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }
}
