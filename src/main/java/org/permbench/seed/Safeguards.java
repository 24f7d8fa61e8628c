package org.permbench.seed;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.permbench.input.SetupException;
import org.permbench.input.SourceFile;
import org.permbench.plan.Variant;
import org.permbench.script.Command;
import org.permbench.script.Script;
import org.permbench.script.SqlFile;
import org.permbench.script.SqlTemplate;
import org.permbench.script.SqlText;
import org.permbench.server.ServerSpec;
import org.permbench.settings.Settings;
import org.permbench.suite.Feeder;
import org.permbench.suite.Phase;
import org.permbench.suite.Probe;
import org.permbench.suite.Suite;
import org.permbench.suite.Workload;

/** Keeps a run from changing, on someone's own server, what it was not asked to. */
final class Safeguards {
    private static final Pattern LEAVES_READ_ONLY =
            Pattern.compile("(?i)\\bread\\s+write\\b|transaction_read_only|\\breset\\s+all\\b|\\bdiscard\\s+all\\b");

    private final boolean refusesRoles;
    private final boolean readOnly;
    private final Suite suite;

    Safeguards(Variant variant, Settings settings) {
        suite = variant.suite();
        refusesRoles = variant.choice().server() instanceof ServerSpec.External && !settings.allowRoles();
        readOnly = variant.suite().kind() == Suite.Kind.EXISTING_DATABASE && !settings.allowWrites();
    }

    boolean readOnly() {
        return readOnly;
    }

    void vet(String sql) {
        if (refusesRoles && SqlText.changesRoles(sql)) {
            throw new SetupException(
                    "this creates or changes a role, which would outlive the database on an external server."
                            + " Set allow-roles to accept that, or use create-role in suite.conf.");
        }
    }

    List<SqlFile.Piece> vet(SourceFile file, List<SqlFile.Piece> pieces) {
        for (SqlFile.Piece piece : pieces) {
            try {
                vet(piece.sql());
            } catch (SetupException e) {
                throw SetupException.at(file.name(), piece.line(), String.valueOf(e.getMessage()));
            }
        }
        return pieces;
    }

    /** A workload with all that runs around it: its own checks, and the suite's. */
    void vet(Workload workload) {
        vet(workload.script());
        workload.verify().ifPresent(this::vet);
        workload.feeder().ifPresent(this::vet);
        workload.probes().forEach(this::vet);
        suite.access().stranger().ifPresent(this::vet);
        suite.access().anonymous().ifPresent(this::vet);
        for (Phase phase : suite.phases()) {
            phase.probes().forEach(this::vet);
            phase.facts().ifPresent(this::vetQuery);
            phase.checksum().ifPresent(checksum -> {
                vet(checksum.script());
                vet(checksum.feeder());
            });
        }
    }

    void vet(Script script) {
        if (readOnly) {
            vet(script.source(), script.commands());
        }
    }

    void vet(Feeder feeder) {
        if (feeder instanceof Feeder.Query query) {
            vetQuery(query.file());
        }
    }

    private void vet(Probe probe) {
        vet(probe.script());
        probe.feeder().ifPresent(this::vet);
    }

    private void vet(String source, List<Command> commands) {
        for (Command command : commands) {
            if (command instanceof Command.If branch) {
                vet(source, branch.then());
                vet(source, branch.otherwise());
            } else if (command instanceof Command.Pipeline pipeline) {
                vet(source, pipeline.body());
            } else if (command instanceof Command.Sql sql) {
                requireReadOnly(
                        source,
                        sql.line(),
                        sql.template().parts().stream()
                                .map(part -> part instanceof SqlTemplate.Text text
                                                && text.context() != SqlTemplate.Context.COMMENT
                                        ? text.sql()
                                        : " ")
                                .collect(Collectors.joining()));
            }
        }
    }

    private void vetQuery(SourceFile file) {
        requireReadOnly(file.name(), 1, file.text().replaceAll("(?m)^[ \\t]*--.*", ""));
    }

    private void requireReadOnly(String source, int line, String sql) {
        Matcher lifts = LEAVES_READ_ONLY.matcher(sql);
        if (readOnly && lifts.find()) {
            throw SetupException.at(
                    source,
                    line
                            + (int) sql.substring(0, lifts.start())
                                    .chars()
                                    .filter(c -> c == '\n')
                                    .count(),
                    "this would lift the read-only mode of an existing database. Set allow-writes to accept that.");
        }
    }
}
