package org.permbench.seed;

import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.permbench.input.Resources;
import org.permbench.input.SetupException;
import org.permbench.input.SourceFile;
import org.permbench.jdbc.Queries;
import org.permbench.plan.Step;
import org.permbench.plan.Task;
import org.permbench.plan.Variant;
import org.permbench.script.PsqlVariables;
import org.permbench.script.Script;
import org.permbench.suite.Checksum;
import org.permbench.suite.Installation;

/**
 * The functions that an {@code impl} must have: those that the suite's own engine defines and that the run calls, itself
 * or through the suite's own functions. A run of some workloads therefore needs only their part of the engine.
 */
final class EngineFunctions {
    private static final String MISSING = Resources.text(EngineFunctions.class, "missing-functions.sql");
    private static final String NAME = "\"?(\\w++)\"?\\.\"?(\\w++)\"?\\s*+\\(";
    private static final Pattern CALL = Pattern.compile("\\b" + NAME);
    private static final Pattern DEFINITION =
            Pattern.compile("(?i)\\bcreate\\s+(?:or\\s+replace\\s+)?(?:function|procedure)\\s+" + NAME);
    private static final Pattern REMARK = Pattern.compile("(?m)^\\h*--.*$");

    private EngineFunctions() {}

    static void require(Variant variant, List<Task> tasks, Queries queries) throws SQLException {
        Optional<Variant.Sql> impl = variant.choice().impl();
        if (impl.isEmpty()) {
            return;
        }
        List<String> missing = queries.query(MISSING, row -> row.getString(1), needed(variant, tasks));
        if (!missing.isEmpty()) {
            throw new SetupException("impl " + impl.get().name() + " lacks functions that design "
                    + variant.suite().name() + " calls: " + String.join(", ", missing)
                    + ". Add them, name its own design with design, or choose other workloads with only.");
        }
    }

    private static Set<String> needed(Variant variant, List<Task> tasks) {
        Installation installation = variant.suite().installation();
        Deque<String> unread = new ArrayDeque<>();
        Map<String, String> ownFunctions = new HashMap<>();
        Stream.of(
                        installation.setup().stream().flatMap(migrations -> migrations.files().stream()),
                        installation.prepare().stream())
                .flatMap(files -> files)
                .forEach(file -> sort(variant, file, ownFunctions, unread));
        for (Task task : tasks.stream()
                .filter(task -> task.variant().equals(variant) && task.round() == 1)
                .toList()) {
            if (task instanceof Task.Seed seed) {
                seed.phase().seed().forEach(file -> sort(variant, file, ownFunctions, unread));
            }
            scripts(task)
                    .forEach(script -> variant.suite().files().stream()
                            .filter(file -> file.name().equals(script.source()))
                            .forEach(file -> unread.add(file.text())));
        }
        Set<String> called = new TreeSet<>();
        while (!unread.isEmpty()) {
            names(CALL, unread.pop())
                    .filter(called::add)
                    .forEach(name -> unread.add(ownFunctions.getOrDefault(name, "")));
        }
        called.removeAll(ownFunctions.keySet());
        called.retainAll(installation.engine().stream()
                .flatMap(file -> names(DEFINITION, file.text()))
                .toList());
        return called;
    }

    /** Puts each statement among the functions, which count only when called, or among the texts that surely run. */
    private static void sort(Variant variant, SourceFile file, Map<String, String> functions, Deque<String> running) {
        PsqlVariables variables = PsqlVariables.of(variant.variables());
        variables.markIncomplete();
        variant.suite().includes().walk(file, variables, (source, piece) -> {
            if (DEFINITION.matcher(piece.sql()).lookingAt()) {
                functions.merge(names(DEFINITION, piece.sql()).findFirst().orElseThrow(), piece.sql(), String::concat);
            } else {
                running.add(piece.sql());
            }
        });
    }

    private static Stream<Script> scripts(Task task) {
        if (task instanceof Step step) {
            return step.subject().workloads().stream()
                    .flatMap(workload -> Stream.concat(Stream.of(workload.script()), workload.verify().stream()));
        }
        if (task instanceof Task.Seed seed) {
            return seed.phase().checksum().stream().map(Checksum::script);
        }
        return task instanceof Task.RunProbe probe ? Stream.of(probe.probe().script()) : Stream.of();
    }

    private static Stream<String> names(Pattern pattern, String sql) {
        return pattern.matcher(REMARK.matcher(sql).replaceAll(""))
                .results()
                .map(found -> (found.group(1) + "." + found.group(2)).toLowerCase(Locale.ROOT));
    }
}
