package org.permbench.result;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Which variant this is, beyond the heading's design, scale and shape.
 *
 * @param invocation shared by the variants of one run, which are paired by round; empty in the published format
 * @param position from 0; the lowest of each scale and shape is the reference
 * @param label short, for the head of a column; it need not repeat the scale and shape
 * @param impl null for the suite's own engine
 * @param variables only those that the user overrode
 * @param notes the suite's remarks
 */
public record VariantDescription(
        String invocation,
        int position,
        String label,
        @Nullable String impl,
        @Nullable String patch,
        String server,
        String protocol,
        Map<String, String> variables,
        List<String> notes) {

    public VariantDescription {
        variables = Collections.unmodifiableMap(new TreeMap<>(variables));
        notes = List.copyOf(notes);
    }
}
