package org.permbench.script;

import java.util.ArrayList;
import java.util.List;

/** A script's request, cut at its variables. It has no final {@code ;}, and never ends in a comment. */
public record SqlTemplate(List<Part> parts) {
    /** Where a part stands. {@code QUOTED} covers strings, quoted identifiers and dollar quotes. */
    public enum Context {
        CODE,
        QUOTED,
        COMMENT
    }

    /** A stretch of the request. */
    public sealed interface Part {
        Context context();
    }

    /** Text that is sent as it is. */
    public record Text(String sql, Context context) implements Part {}

    /** A {@code :name}. As in pgbench, these are found in quotes and comments too. */
    public record Variable(String name, Context context) implements Part {}

    public SqlTemplate {
        parts = List.copyOf(parts);
    }

    static SqlTemplate of(String sql) {
        List<Part> parts = new ArrayList<>();
        SqlLexer lexer = new SqlLexer(sql);
        int code = 0;
        while (lexer.advance()) {
            if (lexer.context() != Context.CODE) {
                cut(sql.substring(code, lexer.start()), Context.CODE, parts);
                cut(lexer.token(), lexer.context(), parts);
                code = lexer.end();
            }
        }
        cut(sql.substring(code), Context.CODE, parts);
        return new SqlTemplate(parts);
    }

    /** The request as written, with its variables' names. */
    public String text() {
        StringBuilder text = new StringBuilder();
        for (Part part : parts) {
            text.append(part instanceof Variable variable ? ":" + variable.name() : ((Text) part).sql());
        }
        return text.toString();
    }

    /** How many statements {@code \;} joined into this request. */
    public int statements() {
        SqlLexer lexer = new SqlLexer(text());
        Nesting nesting = new Nesting();
        int count = 1;
        while (lexer.advance()) {
            if (nesting.endsStatement(lexer)) {
                count++;
                nesting = new Nesting();
            }
        }
        return count;
    }

    private static void cut(String text, Context context, List<Part> parts) {
        int taken = 0;
        for (int colon = text.indexOf(':'); colon >= 0; colon = text.indexOf(':', colon + 1)) {
            boolean cast = colon > 0 && text.charAt(colon - 1) == ':';
            if (!cast && colon + 1 < text.length() && Names.isStart(text.charAt(colon + 1))) {
                if (colon > taken) {
                    parts.add(new Text(text.substring(taken, colon), context));
                }
                taken = Names.end(text, colon + 1);
                parts.add(new Variable(text.substring(colon + 1, taken), context));
            }
        }
        if (taken < text.length()) {
            parts.add(new Text(text.substring(taken), context));
        }
    }
}
