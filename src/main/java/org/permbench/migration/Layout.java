package org.permbench.migration;

import java.nio.file.Path;
import java.util.List;

/**
 * How one tool reads a folder.
 *
 * @param order the files that it runs
 * @param whyNot why it leaves out any other SQL file
 */
record Layout(MigrationTool tool, List<Path> order, String whyNot) {}
