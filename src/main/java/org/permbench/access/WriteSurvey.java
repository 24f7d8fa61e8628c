package org.permbench.access;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.permbench.catalog.TableCommand;
import org.permbench.result.SurveyedIdentity;
import org.permbench.result.SurveyedRelation;

/** The part of a survey that finds each identity a row of its own, and then has it try writes with that and with others'. */
record WriteSurvey(SurveySession owner, Routes routes, Findings findings, OwnersWork forOwner, boolean readOnly) {
    /** A view that applies the table's policies allows what the table does. */
    boolean takesWrites(Route route) {
        return !readOnly
                && route.kind() != SurveyedRelation.Kind.MATERIALIZED_VIEW
                && route.kind() != SurveyedRelation.Kind.PARENT_TABLE
                && route.ways().stream().anyMatch(way -> way.bypass() != null);
    }

    /** Within the identity's transaction, once its reaches have been counted. */
    void findOwnRow(IdentityAccess subject, RelationRows rows) throws SQLException {
        ReachCounter.Found updates =
                subject.found(rows.route, TableCommand.UPDATE).orElseThrow();
        ReachCounter.Found reads =
                subject.found(rows.route, TableCommand.SELECT).orElseThrow();
        Optional<String> position = updates.first().or(reads::first);
        if (position.isPresent()) {
            String filter = rows.at(position.get());
            boolean updatable = updates.first().isPresent()
                    || (!rows.route.isTable() && updates.any().value().orElse(false));
            Consumer<Map<String, String>> keep =
                    values -> subject.ownRows.put(rows.route, new OwnRow(position.get(), updatable, values));
            rows.values(filter, ReachCounter.LIMIT)
                    .ifPresentOrElse(
                            keep,
                            () -> forOwner.add(later -> new RelationRows(later, rows.route)
                                    .values(filter, ReachCounter.LIMIT)
                                    .ifPresent(keep)));
        }
    }

    void run(List<Sample> samples, List<IdentityAccess> subjects, SurveySession used, SurveySession fresh)
            throws SQLException {
        Map<Route, List<OwnRow>> rows = new LinkedHashMap<>();
        owner.begin();
        for (Sample sample : samples) {
            if (takesWrites(sample.route())) {
                rows.put(sample.route(), knownRows(sample, subjects));
            }
        }
        owner.end();
        long deadline = System.nanoTime() + Surveyor.IDENTITY_TIME.toNanos();
        for (IdentityAccess subject : subjects) {
            Identity identity = subject.identity;
            if (!rows.isEmpty()
                    && identity.kind() != SurveyedIdentity.Kind.NONE_AFTER_USE
                    && System.nanoTime() - deadline < 0) {
                SurveySession session =
                        identity.ofWorkload() || identity.kind() == SurveyedIdentity.Kind.STRANGER ? used : fresh;
                session.become(identity, routes.tables());
                for (Map.Entry<Route, List<OwnRow>> route : rows.entrySet()) {
                    subject.writes.addAll(new WriteTrials(session, route.getKey(), findings)
                            .run(identity, Optional.ofNullable(subject.ownRows.get(route.getKey())), route.getValue()));
                }
                session.end();
            }
        }
    }

    /** The identities' own rows. Where there are too few for each to have another's, the owner adds some of the sample. */
    private List<OwnRow> knownRows(Sample sample, List<IdentityAccess> subjects) throws SQLException {
        List<OwnRow> known = new ArrayList<>(subjects.stream()
                .flatMap(subject -> Stream.ofNullable(subject.ownRows.get(sample.route())))
                .distinct()
                .toList());
        if (known.size() < 2 && sample.route().isTable()) {
            known.addAll(sample.someRows(owner));
        }
        return known;
    }
}
