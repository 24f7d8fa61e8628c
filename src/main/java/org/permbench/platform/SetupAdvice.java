package org.permbench.platform;

import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.permbench.jdbc.SqlErrors;

/** The way out of a set-up statement's failure. */
final class SetupAdvice {
    private static final Pattern MISSING_EXTENSION = Pattern.compile(
            "extension \"(.+)\" is not available|could not open extension control file \".*[/\\\\](.+)\\.control\".*");
    private static final Pattern PLATFORM_OBJECT =
            Pattern.compile("\\w+ \"?(auth|storage|realtime|extensions|vault|supabase_\\w+)[.\"].*does not exist");
    private static final Pattern ROLE = Pattern.compile("(?s)role \"(.+)\" (does not exist|already exists)");

    private SetupAdvice() {}

    static Optional<String> missingExtension(SQLException failure) {
        Matcher missing = MISSING_EXTENSION.matcher(SqlErrors.reason(failure));
        return missing.matches()
                ? Optional.of(Objects.requireNonNullElse(missing.group(1), missing.group(2)))
                : Optional.empty();
    }

    static String of(SQLException failure, boolean onPlatform, Set<String> createdRoles, int major) {
        String message = SqlErrors.reason(failure);
        String state = String.valueOf(failure.getSQLState());
        Optional<String> extension = missingExtension(failure);
        Matcher role = ROLE.matcher(message);
        if (extension.isPresent()) {
            return serverWith(extension.get(), major);
        }
        if (!onPlatform && PLATFORM_OBJECT.matcher(message).matches()) {
            return " For a Supabase project, add to suite.conf: platform = supabase.";
        }
        if (role.matches() && role.group(2).equals("does not exist")) {
            return " permbench creates missing roles only on a server that it starts. Leave out url, or create the role.";
        }
        if (role.matches() && createdRoles.contains(role.group(1))) {
            return " permbench created it, as an earlier statement names it. Create it before its first use.";
        }
        if (message.endsWith("already exists") || state.equals("23505")) {
            return alreadyThere(role.matches(), onPlatform);
        }
        if (state.equals("42601") && message.matches("syntax error at or near \"[:$]\"")) {
            return " If this is a placeholder, give its value under variables in suite.conf.";
        }
        if (message.endsWith("does not exist")) {
            return " If it was made outside the migrations, create it in a file that comes first in setup, or list its"
                    + " extension under extensions. \"permbench validate\" shows the order of the files.";
        }
        return " Correct the statement, or put a pg_dump --schema-only of the working database in setup instead.";
    }

    private static String alreadyThere(boolean isRole, boolean onPlatform) {
        return (isRole ? " If the set-up creates the tested role, remove create-role from suite.conf." : "")
                + (onPlatform
                        ? " If the set-up has Supabase's own objects, as a full dump or a stand-in folder does, remove platform."
                        : "")
                + " If two files create it, \"permbench validate\" shows which files run.";
    }

    private static String serverWith(String extension, int major) {
        String image =
                switch (extension) {
                    case "vector" -> "pgvector/pgvector:pg" + major;
                    case "timescaledb" -> "timescale/timescaledb:latest-pg" + major;
                    default ->
                        extension.startsWith("postgis")
                                ? "postgis/postgis:" + major + (major < 18 ? "-3.5" : "-3.6")
                                : "IMAGE";
                };
        return " A stand-in for " + extension + " could change the figures, so use a server that has it: --image "
                + image + ", or --bindir DIR with the bin folder of such a build.";
    }
}
