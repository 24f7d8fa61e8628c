package org.permbench.catalog;

import java.sql.SQLException;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.permbench.jdbc.Queries;

/** A database's tables, functions and views. */
public final class Catalog {
    private final Map<String, CatalogTable> tables = new LinkedHashMap<>();
    private final CatalogObjects<CatalogTable> tablesByName;
    private final CatalogObjects<Routine> routines;

    private Catalog(List<CatalogTable> all, CatalogObjects<Routine> routines) {
        all.forEach(table -> tables.put(table.name(), table));
        this.tablesByName = new CatalogObjects<>(all);
        this.routines = routines;
    }

    /** Needs a connection outside a transaction. Every name in what it reads has its schema. */
    public static Catalog read(Queries queries) throws SQLException {
        queries.run("begin; set local search_path = pg_catalog; set local jit = off");
        Catalog catalog = new Catalog(
                CatalogObjects.read(queries, "tables.sql", CatalogTable.class),
                new CatalogObjects<>(CatalogObjects.read(queries, "routines.sql", Routine.class)));
        queries.run("rollback");
        return catalog;
    }

    /** The same with only the policies that bind someone who has the rights of these roles. */
    public Catalog seenBy(Collection<String> memberships) {
        return new Catalog(
                tables().stream().map(table -> table.seenBy(memberships)).toList(), routines);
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
        return tablesByName
                .named(name)
                .min(Comparator.comparing(
                                (CatalogTable table) -> !table.schema().equals("public"))
                        .thenComparing(table -> !table.schema().equals(nearSchema)));
    }

    Stream<Routine> routinesNamed(List<String> name) {
        return routines.named(name);
    }
}
