package org.permbench.catalog;

import java.util.List;

/**
 * Columns that hold the key of another table's row.
 *
 * @param declared false if there is no constraint, and only a policy compares the columns
 */
public record ForeignKey(List<String> columns, String parent, List<String> parentColumns, boolean declared) {}
