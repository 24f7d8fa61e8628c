package org.permbench.catalog;

import java.util.List;

/**
 * A column. {@code base}, {@code category}, {@code modifier} and {@code labels} describe its type behind any domains, and of
 * an array its elements.
 *
 * @param sql its name as SQL needs it
 * @param category as in {@code pg_type.typcategory}
 * @param labels of an enum
 * @param domainChecks conditions on {@code VALUE}
 * @param defaultSql empty if there is none; of a generated column, its expression
 * @param sequence empty if none feeds it
 */
public record CatalogColumn(
        String name,
        String sql,
        String type,
        String base,
        char category,
        boolean array,
        boolean notNull,
        int modifier,
        List<String> labels,
        List<String> domainChecks,
        String defaultSql,
        boolean generated,
        boolean alwaysIdentity,
        String sequence) {
    /** The bytes of a length word, which the modifier of a string type includes. */
    private static final int HEADER = 4;

    /** A column of no table, with this one's type. */
    public CatalogColumn asKey() {
        return new CatalogColumn(
                name,
                sql,
                array ? base : type,
                base,
                category,
                false,
                true,
                modifier,
                labels,
                domainChecks,
                "",
                false,
                false,
                "");
    }

    /** A column of no table, of type {@code uuid}, {@code text} or {@code int8}. */
    public static CatalogColumn key(String type) {
        char category = type.equals("uuid") ? 'U' : type.equals("text") ? 'S' : 'N';
        return new CatalogColumn(
                "id", "id", type, type, category, false, true, -1, List.of(), List.of(), "", false, false, "");
    }

    public boolean isText() {
        return category == 'S' || base.equals("citext");
    }

    public boolean isNumber() {
        return category == 'N';
    }

    public boolean isBoolean() {
        return category == 'B';
    }

    public boolean isTime() {
        return category == 'D';
    }

    public boolean isJson() {
        return base.startsWith("json");
    }

    public boolean isEnum() {
        return category == 'E';
    }

    /** Whether an insert may leave it out and still give it a value. */
    public boolean hasDefault() {
        return !defaultSql.isEmpty() || !sequence.isEmpty();
    }

    /** The most characters that it takes. */
    public int maxLength() {
        return isText() && modifier > HEADER ? modifier - HEADER : Integer.MAX_VALUE;
    }
}
