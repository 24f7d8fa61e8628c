package org.permbench.catalog;

import java.util.ArrayList;
import java.util.List;
import org.permbench.script.SqlToken;

/** Takes apart a condition as the server prints it, with brackets around every operation. */
public final class BooleanParts {
    private BooleanParts() {}

    /** The operands of its outermost {@code and} or {@code or}, or else the condition itself. */
    public static List<String> of(String condition, String operator) {
        List<SqlToken> tokens = SqlToken.of(condition);
        List<String> parts = new ArrayList<>();
        int depth = 0;
        int start = 1;
        for (SqlToken token : tokens) {
            depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
            if ((depth == 0 && token.end() < condition.length())
                    || (depth == 1 && (token.is("select") || token.is("case")))) {
                return List.of(condition);
            }
            if (depth == 1 && token.is(operator)) {
                parts.addAll(of(condition.substring(start, token.start()).strip(), operator));
                start = token.end();
            }
        }
        if (parts.isEmpty()) {
            return List.of(condition);
        }
        parts.addAll(of(condition.substring(start, condition.length() - 1).strip(), operator));
        return parts;
    }
}
