package org.permbench.catalog;

import java.util.List;

/**
 * A unique index or an exclusion constraint.
 *
 * @param columns those that it names, in expressions too
 * @param plain whether it is unique on just these columns, over all rows
 */
public record UniqueKey(List<String> columns, boolean primary, boolean plain, boolean deferrable) {}
