package org.permbench.access;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.permbench.catalog.TableCommand;
import org.permbench.result.SurveyedIdentity;

/** An identity, and what the survey has found of it so far. */
final class IdentityAccess {
    final Identity identity;
    final Map<Route, OwnRow> ownRows = new HashMap<>();
    final List<SurveyedIdentity.Write> writes = new ArrayList<>();

    private final Map<List<Object>, ReachCounter.Found> found = new LinkedHashMap<>();

    IdentityAccess(Identity identity) {
        this.identity = identity;
    }

    void add(Route route, TableCommand command, ReachCounter.Found reach) {
        found.put(List.of(route.oid(), command), reach);
    }

    /** Empty if the command was not tried there. */
    Optional<ReachCounter.Found> found(Route route, TableCommand command) {
        return Optional.ofNullable(found.get(List.of(route.oid(), command)));
    }

    SurveyedIdentity recorded() {
        return new SurveyedIdentity(
                identity.name(),
                identity.kind(),
                found.values().stream().map(ReachCounter.Found::reach).toList(),
                writes);
    }
}
