package org.permbench.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.permbench.cleanup.RunFolder;
import org.permbench.cleanup.Token;
import org.permbench.input.SetupException;

/** PostgreSQL's programs in one folder. A JVM runs their {@code initdb} once, and each server copies the result. */
record Build(Path bindir, Account account, Path template, String password) {
    private static final Map<Path, Build> INITIALISED = new HashMap<>();

    static void validate(Path bindir) {
        for (String program : List.of("postgres", "initdb", "pg_ctl")) {
            if (!Files.isExecutable(bindir.resolve(program))) {
                String hint = Files.isExecutable(bindir.resolve("bin/postgres"))
                        ? "Did you mean " + bindir.resolve("bin") + "?"
                        : "Name the folder that `pg_config --bindir` prints.";
                throw new SetupException("bindir " + bindir + ": it has no program " + program + ". " + hint);
            }
        }
    }

    static synchronized Build of(Path bindir) throws IOException {
        Path real = bindir.toRealPath();
        Build build = INITIALISED.get(real);
        if (build == null) {
            build = initialise(real);
            INITIALISED.put(real, build);
        }
        return build;
    }

    FinishedProcess run(String program, String... arguments) throws IOException {
        List<String> words = new ArrayList<>(List.of(arguments));
        words.add(0, bindir.resolve(program).toString());
        return account.run(words);
    }

    private static Build initialise(Path bindir) throws IOException {
        Account account = Account.toRun(bindir.resolve("postgres"));
        Path folder = account.own(Files.createTempDirectory(RunFolder.get(), "template-"));
        Build build = new Build(bindir, account, folder.resolve("data"), Token.password());
        Path passwordFile = account.own(Files.writeString(folder.resolve("password"), build.password));
        List<String> arguments = new ArrayList<>(ManagedSettings.INITDB);
        arguments.addAll(List.of(
                "--pgdata=" + build.template,
                "--username=" + ManagedDatabase.OWNER,
                "--pwfile=" + passwordFile,
                // The server checks it against a SCRAM hash. That spares a cold JVM the work, on loopback alone.
                "--auth=password",
                "--no-sync"));
        FinishedProcess initdb = build.run("initdb", arguments.toArray(String[]::new));
        if (!initdb.succeeded()) {
            throw new SetupException(bindir.resolve("initdb") + " failed:\n" + ServerLog.excerpt(initdb.output()));
        }
        return build;
    }

    /** Makes a data folder. The library's own copy of a tree would give its folders another owner and other permissions. */
    void copyTemplate(Path data) throws IOException {
        try (Stream<Path> files = Files.walk(template)) {
            for (Path file : files.toList()) {
                Files.copy(file, data.resolve(template.relativize(file)), StandardCopyOption.COPY_ATTRIBUTES);
            }
        }
    }
}
