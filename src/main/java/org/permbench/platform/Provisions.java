package org.permbench.platform;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.permbench.input.Resources;
import org.permbench.jdbc.Queries;
import org.permbench.jdbc.SqlErrors;
import org.permbench.script.SqlText;

/**
 * Gives one database what a project's set-up takes for granted. Most of that is found by trying a statement and reading
 * the server's refusal, which also covers SQL that a {@code DO} block puts together.
 */
public final class Provisions {
    private static final String NAME = "(\"[^\"]++\"|[\\w$]++)";
    private static final Pattern MISSING_ROLE = Pattern.compile("(?s)role \"(.+)\" does not exist");
    private static final Pattern EXTENSION_EXISTS = Pattern.compile("extension \"(.+)\" already exists");
    private static final Pattern CREATE_EXTENSION = Pattern.compile("(?i)\\b(create\\s+extension\\s+)(?!\\s|if\\s)");
    private static final Pattern EXTENSION_SCHEMA = Pattern.compile("(?i)[^;]*?\\bschema\\s+" + NAME);
    private static final Pattern HISTORY = Pattern.compile(
            "(?:relation|schema) \"(?:public\\.)?(supabase_migrations|_prisma_migrations|flyway_schema_history|goose_db_version"
                    + "|__diesel_schema_migrations|schema_migrations)(?:\\.schema_migrations)?\" does not exist");
    private static final Pattern PROVIDED_SCHEMA = Pattern.compile(
            "schema \"(public|extensions|graphql|graphql_public|vault|net|cron|pgmq|pgsodium|supabase_functions)\" already exists");
    private static final Pattern MISSING_PLATFORM_OBJECT = Pattern.compile(
            "(?s)\\w+ \"?(auth|storage|realtime|extensions|supabase_functions|pgsodium_masks)[.\"].*does not exist");
    private static final Pattern ABOUT_PRIVILEGES =
            Pattern.compile("(?is)(grant|revoke|comment)\\s.*|alter\\s.*\\sowner\\s+to\\s+" + NAME);
    private static final Pattern DATABASE = Pattern.compile(
            "(?i)^((?:alter|(?:grant|revoke|comment)\\b[^'$]*?\\bon|alter\\s+(?:role|user)\\b[^'$]*?\\bin)\\s+database\\s+)"
                    + NAME);
    private static final Pattern DEFAULT_DATABASE =
            Pattern.compile("(?i)\\b((?:alter|on|in)\\s+database\\s+)(postgres\\b|\"postgres\")");

    /** Creates a role, on a connection of its own. */
    @FunctionalInterface
    public interface RoleCreator {
        void create(String role) throws SQLException;
    }

    private final Optional<Platform> platform;
    private final Optional<RoleCreator> roleCreator;
    private final String database;
    private final Extensions extensions;
    private final Set<String> createdRoles = new TreeSet<>();
    private final Set<String> assumedExtensions = new TreeSet<>();
    private final Set<String> historyTables = new TreeSet<>();
    private final List<String> skipped = new ArrayList<>();

    /** {@code roleCreator} is given only for a server that permbench started. */
    public Provisions(Optional<Platform> platform, Optional<RoleCreator> roleCreator, String database) {
        this.platform = platform;
        this.roleCreator = roleCreator;
        this.database = database;
        this.extensions = new Extensions(roleCreator.isPresent());
    }

    public void installPlatform(Queries queries) throws SQLException {
        if (platform.isPresent()) {
            platform.get().install(queries, extensions);
        }
    }

    /** All that differs from the project's real database, for the report. */
    public List<String> notes(Queries queries) throws SQLException {
        List<String> notes = new ArrayList<>();
        platform.ifPresent(present ->
                notes.add("Supabase is a stand-in: its roles and schemas are there, and none of its services runs."));
        notes.addAll(extensions.notes(queries));
        if (!createdRoles.isEmpty()) {
            notes.add("Roles that the set-up names and never creates were created, with no rights of their own: "
                    + String.join(", ", createdRoles) + ".");
        }
        if (!assumedExtensions.isEmpty()) {
            notes.add("Extensions that the set-up uses and never creates were created: "
                    + String.join(", ", assumedExtensions) + ".");
        }
        if (!historyTables.isEmpty()) {
            notes.add("The set-up uses its migration tool's own records, which were created empty: "
                    + String.join(", ", historyTables) + ".");
        }
        if (!skipped.isEmpty()) {
            notes.add("Set-up statements were skipped because they concern parts that a stand-in lacks: "
                    + String.join(", ", skipped.subList(0, Math.min(5, skipped.size())))
                    + (skipped.size() > 5 ? " and " + (skipped.size() - 5) + " more." : "."));
        }
        return notes;
    }

    /** The way out of a failure that {@link #remedy} gave up on, with a space before it, or nothing. */
    public String advice(SQLException failure, int major) {
        boolean couldBeEmpty = !extensions.empty().isEmpty()
                && SqlErrors.reason(failure).matches("(function|schema) .* does not exist");
        return SetupAdvice.of(failure, platform.isPresent(), createdRoles, major)
                + (couldBeEmpty
                        ? " If it belongs to " + String.join(" or ", extensions.empty())
                                + ", whose stand-in is empty, use --image or --bindir with a server that has it."
                        : "");
    }

    /** Points a statement about the project's database, whatever its name, at this one. */
    String retarget(String sql) {
        Pattern pattern = SqlText.leadingWords(sql, 1).equals(List.of("do")) ? DEFAULT_DATABASE : DATABASE;
        return pattern.matcher(sql).replaceAll("$1" + Matcher.quoteReplacement(SqlText.identifier(database)));
    }

    /**
     * Supplies what a failed statement lacked.
     *
     * @return the statement to try now, or empty if nothing is left for it to do
     * @throws SQLException the failure itself, if it has no remedy
     */
    Optional<String> remedy(Queries queries, String place, String sql, SQLException failure) throws SQLException {
        String message = SqlErrors.reason(failure);
        Matcher role = MISSING_ROLE.matcher(message);
        if (role.matches() && roleCreator.isPresent() && createdRoles.add(role.group(1))) {
            roleCreator.get().create(role.group(1));
            return Optional.of(sql);
        }
        Optional<ExtensionStandIn> unavailable =
                SetupAdvice.missingExtension(failure).flatMap(ExtensionStandIn::named);
        if (unavailable.isPresent()) {
            return standIn(queries, unavailable.get(), sql, failure);
        }
        Matcher exists = EXTENSION_EXISTS.matcher(message);
        if (exists.matches()
                && platform.isPresent()
                && CREATE_EXTENSION.matcher(sql).find()) {
            return Optional.of(ifNotExists(sql));
        }
        Matcher history = HISTORY.matcher(message);
        if (history.matches() && historyTables.add(history.group(1))) {
            queries.run(Resources.text(Provisions.class, "history/" + history.group(1) + ".sql"));
            return Optional.of(sql);
        }
        Optional<ExtensionStandIn> used =
                ExtensionStandIn.mentionedIn(message).filter(any -> message.endsWith("does not exist"));
        if (used.isPresent() && platform.isPresent() && !extensions.has(used.get())) {
            // On the platform, people switch extensions on in a dashboard.
            extensions.standIn(queries, used.get(), "extensions");
            return Optional.of(sql);
        }
        boolean lacking = used.filter(extensions::has).isPresent()
                || (platform.isPresent()
                        && MISSING_PLATFORM_OBJECT.matcher(message).matches())
                || Arrays.stream(ExtensionStandIn.values())
                        .anyMatch(standIn -> extensions.has(standIn)
                                && message.equals("extension \"" + standIn + "\" does not exist"));
        if ((lacking && ABOUT_PRIVILEGES.matcher(sql).matches())
                || message.equals("security label provider \"pgsodium\" is not loaded")) {
            skipped.add(place);
            return Optional.empty();
        }
        Optional<AssumedExtension> assumed = AssumedExtension.missedIn(message);
        if (assumed.isPresent() && assumedExtensions.add(assumed.get().name())) {
            assumed.get().create(queries, platform.isPresent() ? "extensions" : "public");
            return Optional.of(sql);
        }
        if (changesNothing(sql, message)) {
            return Optional.empty();
        }
        throw failure;
    }

    /** A dump creates schemas that are there already, and a newer pg_dump turns off a timeout that older servers lack. */
    private static boolean changesNothing(String sql, String message) {
        List<String> words = SqlText.leadingWords(sql, 2);
        return (words.equals(List.of("create", "schema"))
                        && PROVIDED_SCHEMA.matcher(message).matches())
                || (words.equals(List.of("set", "transaction_timeout")) && message.startsWith("unrecognized"));
    }

    private Optional<String> standIn(Queries queries, ExtensionStandIn standIn, String sql, SQLException failure)
            throws SQLException {
        List<String> words = SqlText.leadingWords(sql, 2);
        if (words.equals(List.of("alter", "extension"))) {
            return Optional.empty();
        }
        boolean alone = words.equals(List.of("create", "extension"));
        if (roleCreator.isEmpty() && !alone) {
            throw failure;
        }
        if (roleCreator.isPresent() || !extensions.has(standIn)) {
            int named = Math.max(0, sql.toLowerCase(Locale.ROOT).lastIndexOf(standIn.toString()));
            Matcher schema = EXTENSION_SCHEMA.matcher(sql).region(alone ? 0 : named, sql.length());
            extensions.standIn(queries, standIn, schema.lookingAt() ? unquoted(schema.group(1)) : "");
        }
        return alone ? Optional.empty() : Optional.of(ifNotExists(sql));
    }

    private static String ifNotExists(String sql) {
        return CREATE_EXTENSION.matcher(sql).replaceAll("$1if not exists ");
    }

    private static String unquoted(String name) {
        return name.startsWith("\"") ? name.substring(1, name.length() - 1) : name.toLowerCase(Locale.ROOT);
    }
}
