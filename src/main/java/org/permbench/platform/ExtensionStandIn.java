package org.permbench.platform;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** An extension that plain SQL can replace, because it does its work outside the queries that are measured. */
enum ExtensionStandIn {
    HTTP(
            "answers every request itself, with status 200",
            "(^|[^\\w.]|extensions\\.)http(_(get|post|put|patch|delete|head|header|request|response)[(\"]|\\()"),
    PG_CRON("records jobs and never runs them", "(^|\\W)cron(\"?\\.|\" does not exist)"),
    PG_GRAPHQL("resolves no query", "(^|\\W)graphql(_public)?\"?\\."),
    PG_NET("queues requests and never sends them", "(^|\\W)net\"?\\.\"?_?http"),
    PGJWT(
            "signs and verifies with pgcrypto",
            "(^|[^\\w.]|extensions\\.)(verify|url_(en|de)code)\\(|extensions\\.sign\\("),
    PGMQ("keeps queues in plain tables", "(^|\\W)pgmq(\"?\\.|\" does not exist)"),
    PGSODIUM("encrypts nothing", "(^|\\W)pgsodium(\"?\\.|\" does not exist)"),
    SUPABASE_VAULT("keeps secrets as plain text", "(^|\\W)vault\"?\\."),
    // Projects often switch these on and never call them. A call fails, so an empty stand-in changes no figure.
    ADMINPACK,
    HYPOPG,
    INDEX_ADVISOR,
    PG_PARTMAN,
    PG_REPACK,
    PG_TLE,
    PGTAP,
    PLPGSQL_CHECK,
    WRAPPERS;

    private final String behaviour;
    private final String mention;

    ExtensionStandIn(String behaviour, String mention) {
        this.behaviour = behaviour;
        this.mention = mention;
    }

    ExtensionStandIn() {
        this("empty", "");
    }

    static Optional<ExtensionStandIn> named(String name) {
        return Arrays.stream(values())
                .filter(standIn -> standIn.toString().equals(name))
                .findFirst();
    }

    /** The one whose objects this text names. */
    static Optional<ExtensionStandIn> mentionedIn(String text) {
        return Arrays.stream(values())
                .filter(standIn -> standIn.hasObjects()
                        && Pattern.compile(standIn.mention).matcher(text).find())
                .findFirst();
    }

    boolean hasObjects() {
        return !mention.isEmpty();
    }

    /** Matches a use of its objects, as a regular expression of both Java and PostgreSQL. */
    String mention() {
        return mention;
    }

    String behaviour() {
        return behaviour;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
