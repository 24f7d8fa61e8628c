package org.permbench.catalog;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.permbench.input.Resources;
import org.permbench.jdbc.Queries;

/** A database's tables, functions and views. */
public final class Catalog {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Map<String, CatalogTable> tables = new LinkedHashMap<>();
    private final Map<String, List<CatalogTable>> tablesByName;
    private final Map<String, List<Routine>> routinesByName;

    private Catalog(List<CatalogTable> all, Map<String, List<Routine>> routinesByName) {
        all.forEach(table -> tables.put(table.name(), table));
        this.tablesByName = all.stream().collect(Collectors.groupingBy(CatalogTable::bareName));
        this.routinesByName = routinesByName;
    }

    /** Needs a connection outside a transaction. Every name in what it reads has its schema. */
    public static Catalog read(Queries queries) throws SQLException {
        queries.run("begin; set local search_path = pg_catalog; set local jit = off");
        Catalog catalog = new Catalog(
                rows(queries, "tables.sql", CatalogTable.class),
                rows(queries, "routines.sql", Routine.class).stream().collect(Collectors.groupingBy(Routine::name)));
        queries.run("rollback");
        return catalog;
    }

    /** The same with only the policies that bind someone who has the rights of these roles. */
    public Catalog seenBy(Collection<String> memberships) {
        return new Catalog(
                tables().stream().map(table -> table.seenBy(memberships)).toList(), routinesByName);
    }

    public List<CatalogTable> tables() {
        return List.copyOf(tables.values());
    }

    public Optional<CatalogTable> find(String name) {
        return Optional.ofNullable(tables.get(name));
    }

    public CatalogTable table(String name) {
        return find(name).orElseThrow();
    }

    /** The table that a name in a function's text most likely means. */
    Optional<CatalogTable> tableNamed(List<String> name, String nearSchema) {
        return tablesByName.getOrDefault(name.get(name.size() - 1), List.of()).stream()
                .filter(table -> name.size() == 1 || table.schema().equals(name.get(name.size() - 2)))
                .min(Comparator.comparing(
                                (CatalogTable table) -> !table.schema().equals("public"))
                        .thenComparing(table -> !table.schema().equals(nearSchema)));
    }

    Stream<Routine> routinesNamed(List<String> name) {
        return routinesByName.getOrDefault(name.get(name.size() - 1), List.of()).stream()
                .filter(routine -> name.size() == 1 || routine.schema().equals(name.get(name.size() - 2)));
    }

    private static <T> List<T> rows(Queries queries, String file, Class<T> type) throws SQLException {
        List<T> rows = new ArrayList<>();
        for (String json : queries.run(Resources.text(Catalog.class, file))) {
            try {
                rows.add(JSON.readValue(json, type));
            } catch (JsonProcessingException e) {
                throw new IllegalStateException(e);
            }
        }
        return rows;
    }
}
