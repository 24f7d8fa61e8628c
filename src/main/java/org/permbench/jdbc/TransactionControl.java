package org.permbench.jdbc;

import java.sql.SQLException;
import java.util.List;
import org.permbench.script.SqlText;
import org.postgresql.core.Parser;

/** What a statement does to the transaction block. */
public enum TransactionControl {
    NONE,
    BEGIN,
    COMMIT,
    ROLLBACK,
    /** {@code set transaction}, which must come before any query. */
    MODE;

    public static TransactionControl of(String statement) {
        List<String> words = SqlText.leadingWords(statement, 3);
        return switch (words.isEmpty() ? "" : words.get(0)) {
            case "begin", "start" -> BEGIN;
            case "commit", "end" -> COMMIT;
            case "rollback", "abort" -> words.contains("to") ? NONE : ROLLBACK;
            case "set" -> words.contains("transaction") && !words.contains("to") ? MODE : NONE;
            default -> NONE;
        };
    }

    /** Whether a commit or a rollback opens the next block at once. */
    public static boolean chains(String statement) {
        return String.join(" ", SqlText.leadingWords(statement, 5)).endsWith(" and chain");
    }

    /** The statements of one request, without their semicolons. */
    public static List<String> split(String request) throws SQLException {
        return Parser.parseJdbcSql(request, true, false, true, false, false).stream()
                .map(query -> query.nativeSql)
                .filter(sql -> !sql.isBlank())
                .toList();
    }

    public boolean ends() {
        return this == COMMIT || this == ROLLBACK;
    }
}
