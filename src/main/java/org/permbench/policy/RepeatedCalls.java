package org.permbench.policy;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.permbench.script.SqlPhrase;

/** The calls that a condition makes anew for each row. */
public final class RepeatedCalls {
    /** Built-in functions that policies ask who the user is. */
    private static final Set<String> IDENTITY_FUNCTIONS = Set.of("current_setting", "pg_has_role");

    private RepeatedCalls() {}

    /** Whether a call is worth making only once. */
    public static boolean isCostly(SqlPhrase.Call call, PolicyCatalog catalog) {
        return IDENTITY_FUNCTIONS.contains(call.function().bareName())
                || catalog.targets(call).stream()
                        .anyMatch(function -> function.holdsStatements()
                                || !function.volatility().equals("immutable"));
    }

    /** The costly calls outside the subqueries that do not depend on the row. */
    public static List<SqlPhrase.Call> in(SqlPhrase condition, RowScope row, PolicyCatalog catalog) {
        List<SqlPhrase.Call> calls = new ArrayList<>();
        for (int i = 0; i < condition.size(); i++) {
            condition
                    .slice(i, i + 2)
                    .call()
                    .filter(call -> isCostly(call, catalog))
                    .ifPresent(calls::add);
            SqlPhrase inner = condition.get(i).inner();
            if (!inner.isQuery() || row.isIn(inner)) {
                calls.addAll(in(inner, row, catalog));
            }
        }
        return calls.stream().distinct().toList();
    }
}
