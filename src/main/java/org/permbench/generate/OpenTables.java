package org.permbench.generate;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.permbench.access.RlsGuard;
import org.permbench.catalog.Catalog;
import org.permbench.catalog.CatalogPolicy;
import org.permbench.catalog.CatalogTable;
import org.permbench.catalog.CodeFacts;
import org.permbench.catalog.TableCommand;
import org.permbench.script.SqlPhrase;
import org.permbench.script.SqlText;
import org.permbench.synthesize.SeedRequest;
import org.permbench.synthesize.Trials;

/** Finds the tables that policies open to strangers on purpose, and those whose policies fail for them. */
final class OpenTables {
    /** For each table with rows for everyone, the policy or the reason. */
    final Map<String, String> open = new LinkedHashMap<>();

    /** For each table that cannot be read at all, the error. */
    final Map<String, String> broken = new LinkedHashMap<>();

    private final Catalog catalog;

    /** {@code catalog} has the policies of all roles. */
    OpenTables(Trials trials, Catalog catalog, Requests requests, List<CatalogTable> tables) {
        this.catalog = catalog;
        SeedRequest request = requests.request();
        Map<CatalogTable, Boolean> wholly = new LinkedHashMap<>();
        for (CatalogTable table : tables) {
            String count = "select count(*) from " + table.name();
            Trials.Trial stranger = trials.peek(request.logIn() + requests.stranger() + count);
            Trials.Trial nobody = trials.peek(request.logIn() + "set local role " + SqlText.identifier(request.role())
                    + ";" + count + " where ctid = '(0,1)'");
            Trials.Trial anonymous = trials.peek(request.logIn() + (request.supabase() ? SuiteFolder.ANONYMOUS : "")
                    + "set local role anon;" + count);
            Stream.of(stranger, nobody, anonymous)
                    .filter(trial -> trial.failure().isPresent()
                            && !RlsGuard.isRefusal(trial.code())
                            && !trial.code().equals("57014"))
                    .findFirst()
                    .ifPresent(trial -> broken.put(table.name(), trial.reason()));
            long seen = Math.max(rows(stranger), rows(anonymous));
            if (seen > 0 && !broken.containsKey(table.name())) {
                if (seen < trials.count(count)) {
                    open.put(table.name(), "some rows");
                } else {
                    wholly.put(catalog.table(table.name()), rows(stranger) > 0);
                }
            }
        }
        for (int before = -1; before < open.size(); ) {
            before = open.size();
            wholly.forEach((table, signedIn) -> opener(table, signedIn)
                    .ifPresent(policy -> open.put(table.name(), "all rows, by the policy " + policy.name())));
        }
    }

    private static long rows(Trials.Trial count) {
        return count.rows().isEmpty() ? 0 : Long.parseLong(count.rows().get(0).get(0));
    }

    /**
     * A policy that does not try to tell users apart. One that tries and fails is a leak, and so is one that leaves a
     * narrower select policy of the same roles without effect.
     */
    private Optional<CatalogPolicy> opener(CatalogTable table, boolean signedIn) {
        List<CatalogPolicy> policies = table.policies().stream()
                .filter(policy -> policy.permissive() && policy.covers(TableCommand.SELECT))
                .toList();
        Predicate<CatalogPolicy> opens =
                policy -> SqlPhrase.of(policy.condition(TableCommand.SELECT)).operands("or").stream()
                        .map(branch -> CodeFacts.of(catalog, table, List.of(branch.text())))
                        .anyMatch(facts -> facts.inputs().isEmpty()
                                ? open.keySet().containsAll(facts.tablesRead())
                                : signedIn && facts.columns().isEmpty());
        return policies.stream()
                .filter(opens)
                .filter(policy -> policies.stream()
                        .noneMatch(other -> !opens.test(other)
                                && !other.covers(TableCommand.DELETE)
                                && other.roles().equals(policy.roles())))
                .findFirst();
    }
}
