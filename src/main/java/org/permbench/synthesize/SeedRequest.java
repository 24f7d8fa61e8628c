package org.permbench.synthesize;

import java.util.List;
import java.util.Set;
import org.permbench.catalog.Catalog;
import org.permbench.catalog.CatalogTable;

/**
 * What a seed is wanted for.
 *
 * @param catalog with only the policies that bind the role
 * @param identities empty to work them out from the policies
 */
public record SeedRequest(Catalog catalog, String role, boolean supabase, List<IdentityChoice> identities) {
    /** The schemas that Supabase and its extensions own. */
    public static final Set<String> PLATFORM_SCHEMAS = Set.of(
            "auth",
            "storage",
            "realtime",
            "supabase_functions",
            "supabase_migrations",
            "extensions",
            "graphql",
            "graphql_public",
            "vault",
            "net",
            "cron",
            "pgmq",
            "pgsodium",
            "pgsodium_masks",
            "pgbouncer",
            "_realtime",
            "_analytics");

    /** Supabase's API logs in as this role. */
    public static final String SUPABASE_LOGIN = "authenticator";

    /** What makes a superuser's transaction that of the load's login, on which policies may depend. */
    public String logIn() {
        return supabase ? "set local session authorization " + SUPABASE_LOGIN + ";" : "";
    }

    /** Whether a table is the platform's, and the project has given it no policy for the role. */
    public boolean isPlatforms(CatalogTable table) {
        return supabase
                && PLATFORM_SCHEMAS.contains(table.schema())
                && table.policies().isEmpty();
    }
}
