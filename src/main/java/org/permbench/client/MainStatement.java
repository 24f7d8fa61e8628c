package org.permbench.client;

import java.util.List;
import java.util.Optional;
import org.permbench.script.SqlText;
import org.permbench.script.Variables;

/**
 * The statement that gives a workload's answer, for one feeder row.
 *
 * @param text with its values pasted in
 * @param template with {@code ?} for each value, and {@code ??} for a question mark
 * @param values as literals
 */
public record MainStatement(String text, String template, List<String> values) {
    static MainStatement of(Request request, String text, Variables variables) {
        return new MainStatement(
                text,
                request.jdbcSql(),
                request.parameters().stream()
                        .map(name -> Optional.ofNullable(StatementSender.Bound.text(variables.get(name)))
                                .map(SqlText::literal)
                                .orElse("null"))
                        .toList());
    }
}
