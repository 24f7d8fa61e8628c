package org.permbench.generate;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.permbench.client.Session;
import org.permbench.client.Sessions;
import org.permbench.input.SetupException;
import org.permbench.plan.Plan;
import org.permbench.seed.Preflight;
import org.permbench.seed.SuiteInstaller;
import org.permbench.seed.VariantDatabase;
import org.permbench.server.Servers;
import org.permbench.settings.Protocol;
import org.permbench.settings.Settings;

/** A schema on a server of its own, which is thrown away. */
final class ScratchDatabase implements AutoCloseable {
    private final Sessions sessions = new Sessions();
    private final VariantDatabase database;

    /** Starts the server. */
    ScratchDatabase(SchemaSource source, Map<String, String> given) {
        Plan plan = plan(source, given);
        plan.settings().servers().forEach(Servers::validate);
        Preflight.validate(plan);
        database = new VariantDatabase(
                plan.variants().get(0), plan.settings(), 2, sessions, (url, user, password, sql) -> List.of());
    }

    /** Gives the notes on what differs from the project's real database. */
    List<String> install() {
        return new SuiteInstaller(database).install();
    }

    Session connect() {
        return database.asOwner(Protocol.SIMPLE, Duration.ZERO);
    }

    @Override
    public void close() {
        sessions.close();
        database.close();
    }

    /** The schema is installed as a run will do it: as a suite's set-up. */
    private static Plan plan(SchemaSource source, Map<String, String> given) {
        try {
            Path folder = Files.createTempDirectory("permbench-init");
            Map<String, String> files = Map.of(
                    SchemaSource.DUMP_FILE,
                    source.dump().orElse(""),
                    "nothing.sql",
                    "select;",
                    "suite.conf",
                    source.keys(folder)
                            + "phases = [{ name = init, workloads = [{ name = nothing, script = nothing.sql }] }]");
            try {
                for (Map.Entry<String, String> file : files.entrySet()) {
                    Files.writeString(folder.resolve(file.getKey()), file.getValue());
                }
                Map<String, String> settings = new HashMap<>(given);
                settings.put("suite", folder.toString());
                return Plan.of(Settings.load(Map.of(), settings));
            } finally {
                for (String name : files.keySet()) {
                    Files.deleteIfExists(folder.resolve(name));
                }
                Files.delete(folder);
            }
        } catch (IOException e) {
            throw new SetupException("cannot write to the temporary folder: " + e.getMessage(), e);
        }
    }
}
