package org.permbench.cli;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.permbench.input.Folders;
import org.permbench.input.SetupException;
import org.permbench.input.Suggestions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "init",
        description = "Writes a small working suite, to be made into your own. It overwrites nothing.",
        footer = {"  permbench init my-suite", "  permbench init bench --template supabase"})
@SuppressWarnings("NullAway.Init")
final class InitCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Parameters(paramLabel = "DIR", description = "The suite's folder, which is made if need be.")
    private String folder;

    @Option(
            names = "--template",
            paramLabel = "NAME",
            defaultValue = "basic",
            description = "basic, or supabase for a Supabase project. Default: basic.")
    private String template;

    @Override
    public Integer call() {
        Path target = Folders.resolve(Folders.cwd(), folder);
        try {
            Path source = source();
            for (String name : names(source)) {
                if (Files.exists(target.resolve(name), LinkOption.NOFOLLOW_LINKS)) {
                    throw new SetupException(Folders.shortName(target.resolve(name))
                            + " exists already, and init overwrites nothing. Name a new folder.");
                }
            }
            copy(source, target);
        } catch (AccessDeniedException e) {
            throw new SetupException("cannot write " + e.getFile() + ": permission denied.", e);
        } catch (FileAlreadyExistsException e) {
            throw new SetupException(e.getFile() + " is a file, and init needs a folder.", e);
        } catch (IOException e) {
            throw new SetupException("cannot write a suite to " + folder + ": " + e.getMessage(), e);
        }
        String quoted = folder.matches("[\\w./-]+") ? folder : "'" + folder.replace("'", "'\\''") + "'";
        command.commandLine()
                .getOut()
                .println("Wrote a suite to " + folder + ". Its suite.conf says what to change. Try it as it is:"
                        + System.lineSeparator() + "  permbench run " + quoted);
        return 0;
    }

    private Path source() throws IOException {
        Path templates = Folders.home().resolve("templates");
        List<String> names = names(templates);
        if (!names.contains(template)) {
            throw new SetupException(Suggestions.unknown("template", template, names));
        }
        return templates.resolve(template);
    }

    /** Copies contents alone, as an installed template may be read-only. */
    private static void copy(Path source, Path target) throws IOException {
        if (Files.isDirectory(source)) {
            Files.createDirectories(target);
            for (String name : names(source)) {
                copy(source.resolve(name), target.resolve(name));
            }
        } else {
            Files.write(target, Files.readAllBytes(source));
        }
    }

    private static List<String> names(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.map(entry -> String.valueOf(entry.getFileName()))
                    .sorted()
                    .toList();
        }
    }
}
