package org.permbench.platform;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.permbench.input.Resources;
import org.permbench.jdbc.Queries;
import org.permbench.script.SqlFile;

/** The stand-ins for extensions in one database. */
final class Extensions {
    private static final String REGISTER = Resources.text(Extensions.class, "register-extension.sql");
    private static final String ADOPT = Resources.text(Extensions.class, "adopt-objects.sql");
    private static final String POLICIES = Resources.text(Extensions.class, "policies-using.sql");

    private final Set<ExtensionStandIn> installed = EnumSet.noneOf(ExtensionStandIn.class);
    private final boolean registers;

    /**
     * With {@code registers}, a stand-in gets a row in {@code pg_extension}, so that migrations can look for it, drop it
     * and comment on it. That writes to the catalog, so it is only for a server that is thrown away.
     */
    Extensions(boolean registers) {
        this.registers = registers;
    }

    boolean has(ExtensionStandIn standIn) {
        return installed.contains(standIn);
    }

    /** Those without any object. */
    List<String> empty() {
        return installed.stream()
                .filter(standIn -> !standIn.hasObjects())
                .map(String::valueOf)
                .toList();
    }

    /** An empty schema is the first on the search path. */
    void standIn(Queries queries, ExtensionStandIn standIn, String schema) throws SQLException {
        String home = schema.isEmpty()
                ? queries.run("select coalesce(current_schema(), 'public')").get(0)
                : schema;
        if (registers) {
            queries.query(REGISTER, row -> row.getString(1), standIn, home);
        }
        String objects = standIn.hasObjects() ? Resources.text(Extensions.class, "extensions/" + standIn + ".sql") : "";
        Map<String, String> variables = Map.of("schema", home, "extension", standIn.toString());
        for (SqlFile.Piece piece : SqlFile.split(standIn.toString(), objects + (registers ? ADOPT : ""), variables)) {
            for (String generated : queries.run(piece.sql())) {
                queries.run(generated);
            }
        }
        installed.add(standIn);
    }

    /** Lists the stand-ins, and the policies whose cost rests on one. */
    List<String> notes(Queries queries) throws SQLException {
        List<String> notes = new ArrayList<>();
        for (ExtensionStandIn standIn : installed) {
            List<String> policies = standIn.hasObjects()
                    ? queries.query(POLICIES, row -> row.getString(1), standIn.mention())
                    : List.of();
            notes.add("The extension " + standIn + " is a stand-in" + (standIn.hasObjects() ? " that " : ", and is ")
                    + standIn.behaviour() + "."
                    + (policies.isEmpty()
                            ? ""
                            : " Policies on " + String.join(", ", policies)
                                    + " use it, so their figures may differ with the real one."));
        }
        return notes;
    }
}
