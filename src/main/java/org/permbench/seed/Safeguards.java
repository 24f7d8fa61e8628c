package org.permbench.seed;

import java.util.List;
import java.util.regex.Pattern;
import org.permbench.input.SetupException;
import org.permbench.input.SourceFile;
import org.permbench.plan.Variant;
import org.permbench.script.SqlFile;
import org.permbench.script.SqlText;
import org.permbench.server.ServerSpec;
import org.permbench.settings.Settings;
import org.permbench.suite.Suite;
import org.permbench.suite.Workload;

/** Keeps a run from changing, on someone's own server, what it was not asked to. */
final class Safeguards {
    private static final Pattern LEAVES_READ_ONLY =
            Pattern.compile("(?i)\\bread\\s+write\\b|transaction_read_only|\\breset\\s+all\\b|\\bdiscard\\s+all\\b");

    private final boolean refusesRoles;
    private final boolean readOnly;

    Safeguards(Variant variant, Settings settings) {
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

    void vet(Workload workload) {
        List<String> lines = workload.source().text().lines().toList();
        for (int i = 0; readOnly && i < lines.size(); i++) {
            if (!lines.get(i).strip().startsWith("--")
                    && LEAVES_READ_ONLY.matcher(lines.get(i)).find()) {
                throw SetupException.at(
                        workload.source().name(),
                        i + 1,
                        "this would lift the read-only mode of an existing database. Set allow-writes to accept that.");
            }
        }
    }
}
