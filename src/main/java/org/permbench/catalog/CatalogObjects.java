package org.permbench.catalog;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.permbench.input.Resources;
import org.permbench.jdbc.Queries;

/** A database's objects of one kind, by the names that SQL has for them. */
public final class CatalogObjects<T extends CatalogObjects.InSchema> {
    /** An object's schema and its name there, both without quotes. */
    public interface InSchema {
        String schema();

        String bareName();
    }

    private static final ObjectMapper JSON = new ObjectMapper();

    private final Map<String, List<T>> byBareName;

    public CatalogObjects(List<T> all) {
        byBareName = all.stream().collect(Collectors.groupingBy(InSchema::bareName, TreeMap::new, Collectors.toList()));
    }

    /** Runs a SQL file that lies beside the type, and gives each object as JSON with the names of its components. */
    public static <T> List<T> read(Queries queries, String file, Class<T> type, Object... parameters)
            throws SQLException {
        return queries.query(
                Resources.text(type, file),
                row -> {
                    try {
                        return JSON.readValue(row.getString(1), type);
                    } catch (JsonProcessingException e) {
                        throw new IllegalStateException(e);
                    }
                },
                parameters);
    }

    /** In the order of their bare names. */
    public Stream<T> all() {
        return byBareName.values().stream().flatMap(List::stream);
    }

    /** By the parts of a name. One without a schema stands for the objects of every schema. */
    public Stream<T> named(List<String> name) {
        return name.isEmpty()
                ? Stream.empty()
                : byBareName.getOrDefault(name.get(name.size() - 1), List.of()).stream()
                        .filter(each -> name.size() == 1 || each.schema().equals(name.get(name.size() - 2)));
    }
}
