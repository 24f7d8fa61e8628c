package org.permbench.generate;

import com.typesafe.config.ConfigUtil;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.permbench.input.Folders;
import org.permbench.input.Passwords;
import org.permbench.input.SetupException;
import org.permbench.migration.Migrations;
import org.permbench.platform.Platform;

/**
 * Where a suite's schema comes from.
 *
 * @param setup files and folders
 * @param dump the schema of a URL, which the suite keeps as a file of its own
 * @param variables the values of the set-up's placeholders
 */
record SchemaSource(
        List<Path> setup,
        Optional<String> dump,
        boolean supabase,
        Map<String, String> variables,
        List<String> guesses) {
    static final String DUMP_FILE = "schema.sql";

    static SchemaSource of(InitRequest request) {
        Map<String, String> variables = new TreeMap<>();
        request.settings().forEach((name, value) -> {
            if (name.startsWith("var.")) {
                variables.put(name.substring("var.".length()), value);
            }
        });
        if (request.sources().stream().anyMatch(source -> source.contains("://"))) {
            if (request.sources().size() > 1) {
                throw new SetupException("--from: a URL has the whole schema, so give it alone.");
            }
            SchemaDump dump = SchemaDump.of(request.sources().get(0));
            return new SchemaSource(List.of(), Optional.of(dump.sql()), dump.supabase(), variables, List.of());
        }
        List<Path> setup = request.sources().stream()
                .map(source -> Folders.resolve(Folders.cwd(), source))
                .toList();
        for (Path path : setup) {
            if (!Files.exists(path)) {
                throw new SetupException("--from: there is no file or folder "
                        + Passwords.hide(request.sources().get(setup.indexOf(path)))
                        + ". Give migrations, a dump or a postgres:// URL.");
            }
        }
        List<Migrations> migrations = setup.stream().map(Migrations::find).toList();
        List<String> guesses = new ArrayList<>();
        for (String name : migrations.stream()
                .flatMap(each -> each.placeholders().stream())
                .distinct()
                .toList()) {
            if (variables.keySet().stream().noneMatch(name::equalsIgnoreCase)) {
                variables.put(name, name.toLowerCase(Locale.ROOT));
                guesses.add("The placeholder " + name + " stands for its own name. --var " + name + "=VALUE decides.");
            }
        }
        return new SchemaSource(
                setup,
                Optional.empty(),
                migrations.stream().anyMatch(each -> Platform.neededBy(each).isPresent()),
                variables,
                guesses);
    }

    /** The keys that install the schema, for a {@code suite.conf} in this folder. */
    String keys(Path folder) {
        List<String> paths = dump.isPresent()
                ? List.of(DUMP_FILE)
                : setup.stream()
                        .map(path -> folder.relativize(path).toString())
                        .map(path -> path.isEmpty() ? "." : path)
                        .toList();
        return (supabase ? "platform = supabase\n" : "")
                + "setup = " + Hocon.list(paths) + "\n"
                + (variables.isEmpty()
                        ? ""
                        : variables.entrySet().stream()
                                .map(entry -> entry.getKey() + " = " + ConfigUtil.quoteString(entry.getValue()))
                                .collect(Collectors.joining(", ", "variables { ", " }\n")));
    }
}
