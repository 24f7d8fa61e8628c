package org.permbench.seed;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.permbench.input.Resources;
import org.permbench.jdbc.Queries;
import org.permbench.script.SqlText;
import org.permbench.script.SqlToken;

/**
 * A protected table that a statement names.
 *
 * @param written its name as the statement has it
 * @param types of the columns that find its rows cheaply, by their names
 */
record NamedTable(String written, String name, List<String> key, Map<String, String> types) {
    private static final Set<String> BEFORE_TABLE = Set.of("from", "join", ",", "into", "update");
    private static final Set<String> NO_ALIAS = Set.of(
            "where",
            "order",
            "group",
            "limit",
            "offset",
            "having",
            "join",
            "left",
            "right",
            "inner",
            "full",
            "cross",
            "natural",
            "on",
            "using",
            "union",
            "intersect",
            "except",
            "for",
            "fetch",
            "window");

    /** Where a name stands, and whether an alias follows it. */
    private record Mention(int start, int end, String last, boolean aliased) {}

    /** Names are read as the session would read them. */
    static List<NamedTable> in(String sql, Queries queries) throws SQLException {
        List<NamedTable> tables = new ArrayList<>();
        for (String written : mentions(sql).stream()
                .map(mention -> sql.substring(mention.start(), mention.end()))
                .distinct()
                .toList()) {
            tables.addAll(queries.query(
                    Resources.text(NamedTable.class, "row-finders.sql"),
                    row -> {
                        Map<String, String> types = new LinkedHashMap<>();
                        List<String> typeNames = Queries.texts(row, "types");
                        Queries.texts(row, "columns").forEach(column -> types.put(column, typeNames.get(types.size())));
                        return new NamedTable(written, row.getString("name"), Queries.texts(row, "key"), types);
                    },
                    written));
        }
        return tables;
    }

    /** The statement with a subquery in the table's place, which has only the rows that meet a condition. */
    String restrict(String sql, String condition) {
        StringBuilder text = new StringBuilder(sql);
        List<Mention> mentions = new ArrayList<>(mentions(sql));
        Collections.reverse(mentions);
        for (Mention mention : mentions) {
            if (sql.substring(mention.start(), mention.end()).equals(written)) {
                text.replace(
                        mention.start(),
                        mention.end(),
                        "(select *" + (sql.contains("ctid") ? ", ctid" : "") + " from " + written + " where "
                                + condition + ")"
                                + (mention.aliased() ? "" : " " + SqlText.identifier(mention.last())));
            }
        }
        return text.toString();
    }

    private static List<Mention> mentions(String sql) {
        List<SqlToken> tokens = SqlToken.of(sql);
        List<Mention> mentions = new ArrayList<>();
        boolean inFrom = false;
        for (int i = 1; i < tokens.size(); i++) {
            SqlToken before = tokens.get(i - 1);
            inFrom = before.is("from")
                    || (inFrom && Stream.of("where", "select", "order", "group").noneMatch(before::is));
            if (BEFORE_TABLE.stream().anyMatch(before::is)
                    && (inFrom || !before.is(","))
                    && tokens.get(i).isName()) {
                int last = i + 2 < tokens.size()
                                && tokens.get(i + 1).is(".")
                                && tokens.get(i + 2).isName()
                        ? i + 2
                        : i;
                boolean aliased = last + 1 < tokens.size()
                        && tokens.get(last + 1).isName()
                        && NO_ALIAS.stream().noneMatch(tokens.get(last + 1)::is);
                mentions.add(new Mention(
                        tokens.get(i).start(),
                        tokens.get(last).end(),
                        tokens.get(last).text(),
                        aliased));
            }
        }
        return mentions;
    }
}
