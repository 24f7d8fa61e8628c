package org.permbench.catalog;

import java.util.List;

/** A function in SQL or PL/pgSQL, or a view. A parameter without a name has an empty one. */
record Routine(String schema, String bareName, boolean view, List<String> parameters, String body)
        implements CatalogObjects.InSchema {}
