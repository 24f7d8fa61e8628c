package org.permbench.result;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds what JSON binding lets through: a missing value, an infinite figure, a histogram that does not decode. */
final class ResultValidator {
    private ResultValidator() {}

    /** Throws {@link IllegalArgumentException} with the place of the first flaw. */
    static void require(RunResult result) {
        require(result, "");
    }

    private static void require(@Nullable Object value, String path) {
        if (value == null) {
            throw new IllegalArgumentException(path + " is missing");
        } else if (value instanceof Double figure && !Double.isFinite(figure)) {
            throw new IllegalArgumentException(path + " is not a finite number");
        } else if (value instanceof List<?> list) {
            for (int i = 0; i < list.size(); i++) {
                require(list.get(i), path + "[" + i + "]");
            }
        } else if (value instanceof Map<?, ?> map) {
            map.forEach((key, entry) -> require(entry, path + "." + key));
        } else if (value instanceof Record fields) {
            requireFields(fields, path);
        }
    }

    private static void requireFields(Record fields, String path) {
        try {
            for (RecordComponent component : fields.getClass().getRecordComponents()) {
                Object value = component.getAccessor().invoke(fields);
                if (value != null || !component.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
                    boolean unwrapped = component.getAccessor().isAnnotationPresent(JsonUnwrapped.class);
                    String name =
                            component.getName().replaceAll("([A-Z])", "_$1").toLowerCase(Locale.ROOT);
                    require(value, unwrapped ? path : path.isEmpty() ? name : path + "." + name);
                }
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
        if (fields instanceof Latency latency) {
            try {
                latency.decode();
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(path + ".histogram cannot be decoded", e);
            }
        }
    }
}
