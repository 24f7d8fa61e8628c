package org.permbench.cli;

import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.permbench.generate.GeneratedSuite;
import org.permbench.generate.InitRequest;
import org.permbench.generate.SuiteGenerator;
import org.permbench.input.Folders;
import org.permbench.input.SetupException;
import org.permbench.input.SourceFile;
import org.permbench.input.Suggestions;
import org.permbench.synthesize.IdentityChoice;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "init",
        description = "Writes a suite for your schema, or a small sample suite. It overwrites nothing.",
        footer = {
            "  permbench init bench --from supabase/migrations",
            "  permbench init bench --from postgres://me@localhost/shop --role app_user --identity app.tenant_id",
            "  permbench init my-suite --template supabase"
        })
@SuppressWarnings("NullAway.Init")
final class InitCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Parameters(paramLabel = "DIR", description = "The suite's folder, which is made if need be.")
    private String folder;

    @Option(
            names = "--from",
            paramLabel = "SOURCE",
            description = "Migrations or a dump, of which several may be given, or a URL whose catalog is read.")
    private List<String> sources = new ArrayList<>();

    @Option(
            names = "--role",
            paramLabel = "NAME",
            description = "The role under test. Default: the one that the policies bind.")
    private @Nullable String role;

    @Option(
            names = "--identity",
            paramLabel = "INPUT[=VALUE]",
            description =
                    "What a caller sets: a setting, claim:NAME or role, with a TABLE.COLUMN or a 'constant' if need be. Repeat it for several."
                            + " Default: all that the policies read.")
    private List<String> identities = new ArrayList<>();

    @Option(names = "--var", paramLabel = "NAME=VALUE", description = "The value of a placeholder in the migrations.")
    private Map<String, String> variables = new LinkedHashMap<>();

    @Option(
            names = "--pg",
            paramLabel = "MAJOR",
            description = "The version of the server that the schema is tried on.")
    private @Nullable String pg;

    @Option(
            names = "--image",
            paramLabel = "IMAGE",
            description = "A container image to try it on, such as one with an extension.")
    private @Nullable String image;

    @Option(names = "--bindir", paramLabel = "DIR", description = "The bin folder of a local build to try it on.")
    private @Nullable String bindir;

    @Option(
            names = "--template",
            paramLabel = "NAME",
            description = "Without --from: the sample suite, basic or supabase. Default: basic.")
    private @Nullable String template;

    @Override
    public Integer call() {
        Path target = Folders.resolve(Folders.cwd(), folder);
        PrintWriter out = command.commandLine().getOut();
        String run = System.lineSeparator() + "  permbench run " + quoted(folder);
        if (sources.isEmpty()) {
            if (role != null || !identities.isEmpty() || !variables.isEmpty() || !server().isEmpty()) {
                throw new SetupException("these options are about a schema. Name it with --from.");
            }
            NewFolder.write(target, template());
            out.println("Wrote a suite to " + folder + ". Its suite.conf says what to change. Try it as it is:" + run);
            return 0;
        }
        if (template != null) {
            throw new SetupException("give either --from or --template.");
        }
        NewFolder.requireFree(target, List.of("suite.conf", "seed", "workloads", "feeders", "stranger.sql"));
        Map<String, String> settings = new HashMap<>(server());
        variables.forEach((name, value) -> settings.put("var." + name, value));
        GeneratedSuite suite = SuiteGenerator.generate(
                new InitRequest(
                        target,
                        sources,
                        Optional.ofNullable(role),
                        identities.stream().map(IdentityChoice::parse).toList(),
                        settings),
                line -> {
                    out.println(line);
                    out.flush();
                });
        NewFolder.write(target, suite.files());
        out.println();
        suite.summary().forEach(out::println);
        out.println("Wrote a suite to " + folder
                + (suite.runs() ? ". Run it:" : ". It has no workload that works yet. Once it has, run it:") + run
                + server().entrySet().stream()
                        .map(option -> " --" + option.getKey() + " " + quoted(option.getValue()))
                        .collect(Collectors.joining()));
        return suite.runs() ? 0 : 2;
    }

    private Map<String, String> server() {
        Map<String, String> options = new TreeMap<>();
        Optional.ofNullable(pg).ifPresent(value -> options.put("pg", value));
        Optional.ofNullable(image).ifPresent(value -> options.put("image", value));
        Optional.ofNullable(bindir).ifPresent(value -> options.put("bindir", value));
        return options;
    }

    private Map<String, String> template() {
        Path templates = Folders.home().resolve("templates");
        List<String> names = Folders.entries(templates).stream()
                .map(entry -> String.valueOf(entry.getFileName()))
                .toList();
        String name = Objects.requireNonNullElse(template, "basic");
        if (!names.contains(name)) {
            throw new SetupException(Suggestions.unknown("template", name, names));
        }
        Path source = templates.resolve(name);
        return files(source)
                .collect(Collectors.toMap(
                        file -> source.relativize(file).toString(),
                        file -> SourceFile.read(file).text()));
    }

    private static Stream<Path> files(Path path) {
        return Files.isDirectory(path) ? Folders.entries(path).stream().flatMap(InitCommand::files) : Stream.of(path);
    }

    private static String quoted(String argument) {
        return argument.matches("[\\w./:-]+") ? argument : "'" + argument.replace("'", "'\\''") + "'";
    }
}
