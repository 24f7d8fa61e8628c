package org.permbench.script;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Finds statements that change roles, which outlive the database. */
final class RoleChanges {
    /** Code in strings in strings beyond this depth is not read, and is taken to change roles. */
    private static final int MAX_DEPTH = 8;

    private static final Set<String> VERBS = Set.of("create", "alter", "drop");
    private static final Set<String> NOUNS = Set.of("role", "user", "group");
    private static final Set<String> BEFORE_PLPGSQL_STATEMENT = Set.of("begin", "then", "else", "loop");

    private final List<String> tokens = new ArrayList<>();
    private final List<String> strings = new ArrayList<>();
    private final int depth;

    private RoleChanges(int depth) {
        this.depth = depth;
    }

    static boolean foundIn(String sql) {
        return foundIn(sql, 0);
    }

    private static boolean foundIn(String code, int depth) {
        if (depth > MAX_DEPTH) {
            return true;
        }
        SqlLexer lexer = new SqlLexer(code);
        RoleChanges statement = new RoleChanges(depth);
        while (lexer.advance()) {
            if (lexer.is(';') || (depth > 0 && BEFORE_PLPGSQL_STATEMENT.stream().anyMatch(lexer::is))) {
                if (statement.changesRoles()) {
                    return true;
                }
                statement = new RoleChanges(depth);
            } else if (!lexer.isBlank() && statement.needsMore()) {
                statement.add(lexer);
            }
        }
        return statement.changesRoles();
    }

    /** Spares the memory that a dump's long INSERT would take. */
    private boolean needsMore() {
        return depth > 0 || !token(0).equals("insert");
    }

    private void add(SqlLexer lexer) {
        String token = lexer.token();
        switch (lexer.kind()) {
            case STRING -> strings.add(inside(token, 1, 1).replace("''", "'"));
            case ESCAPE_STRING ->
                strings.add(inside(token, 2, 1).replaceAll("\\\\[nrt]", "\n").replaceAll("['\\\\](['\\\\])", "$1"));
            case DOLLAR_QUOTE -> {
                int tag = token.indexOf('$', 1) + 1;
                strings.add(inside(token, tag, tag));
            }
            default -> tokens.add(lexer.lowerCaseToken());
        }
    }

    private boolean changesRoles() {
        if (VERBS.contains(token(0)) && NOUNS.contains(token(1))) {
            return !(token(2).equals("mapping") && Set.of("for", "if").contains(token(3)));
        }
        if (token(0).equals("grant") || token(0).equals("revoke")) {
            return !tokens.contains("on") && (tokens.contains("to") || tokens.contains("from"));
        }
        if (token(0).equals("do")) {
            return strings.stream().anyMatch(body -> foundIn(body, depth + 1));
        }
        // A dynamic statement may be built from several strings, and be kept in a variable before it is executed.
        boolean dynamic = tokens.contains("execute")
                || token(1).equals("=")
                || String.join("", tokens).contains(":=");
        return depth > 0 && dynamic && !strings.isEmpty() && foundIn(String.join(" ", strings), depth + 1);
    }

    private String token(int index) {
        return index < tokens.size() ? tokens.get(index) : "";
    }

    private static String inside(String quoted, int opening, int closing) {
        return quoted.substring(opening, Math.max(opening, quoted.length() - closing));
    }
}
