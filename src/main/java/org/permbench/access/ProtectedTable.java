package org.permbench.access;

/**
 * A table on which RLS binds the tested role.
 *
 * @param name qualified, and quoted for SQL
 * @param open whether the suite says that it has rows for everyone
 */
record ProtectedTable(String name, boolean open) {}
