package org.permbench.result;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How a step ended, from best to worst. */
public enum Status {
    OK,
    UNBUDGETED,
    OVER,
    SKIPPED,
    ERROR,
    WRONG;

    static Status of(@Nullable Double p95Ms, @Nullable Double budgetMs) {
        if (p95Ms == null) {
            return ERROR;
        }
        if (budgetMs == null) {
            return UNBUDGETED;
        }
        return p95Ms <= budgetMs ? OK : OVER;
    }

    /** The name in result files. */
    @JsonValue
    public String text() {
        return name().toLowerCase(Locale.ROOT);
    }
}
