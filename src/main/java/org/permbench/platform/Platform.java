package org.permbench.platform;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.permbench.input.Resources;
import org.permbench.jdbc.Queries;
import org.permbench.migration.MigrationTool;
import org.permbench.migration.Migrations;

/** A hosted platform whose roles, schemas and functions a project's migrations take for granted. */
public enum Platform {
    SUPABASE;

    private static final List<String> FILES = List.of(
            "10-roles",
            "20-schemas",
            "30-auth-users",
            "31-auth-sessions",
            "32-auth-functions",
            "40-storage",
            "50-realtime",
            "60-webhooks",
            "70-claims");

    /** What every new project has. These are stand-ins on any server, so that no webhook of a seed is really sent. */
    private static final List<ExtensionStandIn> EXTENSIONS =
            List.of(ExtensionStandIn.PG_GRAPHQL, ExtensionStandIn.PG_NET, ExtensionStandIn.SUPABASE_VAULT);

    private static final Pattern USE = Pattern.compile(
            "(?i)\\b(auth\"?\\.\"?(users\\b|(uid|jwt|role)\"?\\()|storage\"?\\.\"?(objects|buckets)\\b|supabase_[a-z]|service_role\\b)");
    private static final Pattern OWN_AUTH = Pattern.compile(
            "(?i)\\bcreate\\s+(table\\s+\"?auth\"?\\.\"?users|schema\\s+\"?auth|role\\s+\"?service_role)\\b");

    /** The platform that these migrations need. A full dump, which creates the platform's objects itself, needs none. */
    public static Optional<Platform> neededBy(Migrations migrations) {
        Predicate<Pattern> found = pattern -> migrations.files().stream()
                .anyMatch(file -> pattern.matcher(file.text()).find());
        boolean needed = migrations.tool() == MigrationTool.SUPABASE_CLI || (found.test(USE) && !found.test(OWN_AUTH));
        return needed ? Optional.of(SUPABASE) : Optional.empty();
    }

    /** The extensions for which a stand-in is used where the server lacks them. */
    public static List<String> extensionsWithStandIn() {
        return Stream.of(ExtensionStandIn.values())
                .map(ExtensionStandIn::toString)
                .toList();
    }

    /** Needs a superuser, and a server that is thrown away afterwards. */
    void install(Queries queries, Extensions extensions) throws SQLException {
        for (String file : FILES) {
            queries.run(Resources.text(Platform.class, "supabase/" + file + ".sql"));
        }
        for (ExtensionStandIn standIn : EXTENSIONS) {
            extensions.standIn(queries, standIn, "extensions");
        }
        queries.run(Resources.text(Platform.class, "supabase/90-extension-privileges.sql"));
    }
}
