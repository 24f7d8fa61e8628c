package org.permbench.access;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.permbench.client.Transcript;
import org.permbench.input.SetupException;
import org.permbench.jdbc.SqlErrors;
import org.permbench.result.AccessSurvey;
import org.permbench.result.SurveyedIdentity;
import org.permbench.result.SurveyedRelation;

/**
 * Takes an access survey: asks the server, in transactions that are rolled back, what each identity can do to the
 * protected rows. A leak is a finding, not an exception.
 */
public final class Surveyor {
    /** Opens a new connection in autocommit, which the survey closes. */
    @FunctionalInterface
    public interface Connector {
        Connection connect() throws SQLException;
    }

    /** The ways in which a table refuses someone: no privilege, an identity setting that is missing or does not convert, and an exception that a policy's function raises. */
    static final Pattern REFUSED = Pattern.compile("42501|42704|22...|28...|P0...|PT40.");

    /** No further identity of a workload is begun after this long. */
    private static final Duration IDENTITY_TIME = Duration.ofSeconds(15);

    /** An identity, and what has been found of it so far. */
    private record Subject(
            Identity identity,
            Map<List<Object>, ReachCounter.Found> found,
            Map<Route, OwnRow> ownRows,
            List<SurveyedIdentity.Write> writes) {
        Subject(Identity identity) {
            this(identity, new LinkedHashMap<>(), new HashMap<>(), new ArrayList<>());
        }

        SurveyedIdentity recorded() {
            return new SurveyedIdentity(
                    identity.name(),
                    identity.kind(),
                    found.values().stream().map(ReachCounter.Found::reach).toList(),
                    writes);
        }
    }

    private interface OwnersWork {
        void run() throws SQLException;
    }

    private final SurveyRequest request;
    private final SurveySession owner;
    private final SurveySession used;
    private final Routes routes;
    private final Findings findings;
    private final ViewPlans viewPlans;
    private final ReachCounter counter;
    private final boolean readOnly;
    private final List<Sample> samples = new ArrayList<>();
    private final List<Subject> subjects = new ArrayList<>();
    /** For the owner, once an identity's transaction has ended: a pooler may have only one backend to give. */
    private final List<OwnersWork> forOwner = new ArrayList<>();

    private final Set<String> settingsInUse = new TreeSet<>();

    private Surveyor(SurveyRequest request, SurveySession owner, SurveySession used) throws SQLException {
        this.request = request;
        this.owner = owner;
        this.used = used;
        readOnly = used.queries.run("show transaction_read_only").contains("on");
        routes = new Routes(owner.queries, request.access());
        findings = new Findings(owner.queries);
        viewPlans = new ViewPlans(owner, routes.all());
        counter = new ReachCounter(request.effort());
    }

    /**
     * Surveys a database whose protected tables have passed {@link RlsGuard#requireBinding}.
     *
     * @param asLogin logs in as the load does, since policies may depend on the login
     * @throws SetupException if the survey cannot be taken
     */
    public static AccessSurvey survey(SurveyRequest request, Connector asOwner, Connector asLogin) {
        long start = System.nanoTime();
        try (SurveySession owner = new SurveySession(asOwner.connect(), request.timeout());
                SurveySession used = new SurveySession(asLogin.connect(), request.timeout());
                SurveySession fresh = new SurveySession(asLogin.connect(), request.timeout())) {
            Surveyor surveyor = new Surveyor(request, owner, used);
            List<SurveyedRelation> relations = surveyor.drawSamples();
            surveyor.countReaches(fresh);
            surveyor.tryWrites(fresh);

            return new AccessSurvey(
                    request.phase(),
                    (System.nanoTime() - start) / 1e9,
                    Stream.of(RowCommand.values())
                            .filter(command -> !surveyor.readOnly || command == RowCommand.SELECT)
                            .map(RowCommand::text)
                            .toList(),
                    relations,
                    surveyor.subjects.stream().map(Subject::recorded).toList(),
                    surveyor.findings.all());
        } catch (SQLException e) {
            throw new SetupException(
                    "Could not survey the access of role " + request.role() + ": " + SqlErrors.reason(e), e);
        }
    }

    private List<SurveyedRelation> drawSamples() throws SQLException {
        List<SurveyedRelation> relations = new ArrayList<>();
        owner.begin();
        for (Route route : routes.all()) {
            Sample sample = Sample.draw(owner, route, request.effort().wholeTables());
            samples.add(sample);
            relations.add(sample.recorded());
            if (sample.empty() && route.kind() == SurveyedRelation.Kind.PROTECTED_TABLE) {
                findings.empty(route, request.phase());
            }
        }
        for (Route input : routes.policyInputs()) {
            relations.add(
                    Sample.draw(owner, input, request.effort().wholeTables()).recorded());
        }
        owner.end();
        return relations;
    }

    /** Those who must reach nothing come first, as the time for whole relations is shared. */
    private void countReaches(SurveySession fresh) throws SQLException {
        boolean roleIsIdentity = false;
        if (request.stranger().isPresent()) {
            take(used, Identity.stranger(request.role(), request.stranger().get()), true);
            // A stranger who needs another role shows that policies tell people apart by their roles.
            roleIsIdentity = !used.role().equals(request.role());
        }
        Optional<Subject> none = Optional.empty();
        if (!roleIsIdentity) {
            none = Optional.of(take(
                    fresh,
                    Identity.none(request.role(), false),
                    request.stranger().isEmpty()));
        }
        Optional<String> anonymous = AnonymousRole.find(used.queries, request);
        if (anonymous.isPresent()) {
            take(fresh, Identity.anonymous(anonymous.get(), request.anonymous()), true);
        }
        takeWorkloadIdentities();
        if (none.isPresent()) {
            compare(none.get(), take(used, Identity.none(request.role(), true), false));
        }
    }

    private void takeWorkloadIdentities() throws SQLException {
        long deadline = System.nanoTime() + IDENTITY_TIME.toNanos();
        List<String> scripts = request.identities().stream()
                .flatMap(identity -> identity.statements().stream())
                .map(Transcript.Sent::sql)
                .toList();
        List<String> names = new IdentitySettings(owner.queries)
                .among(IdentityLeak.settingsNamedIn(String.join("\n", scripts)), request.stranger());
        SessionState unset = SessionState.read(used.queries, List.of(), names);
        Set<Object> seen = new HashSet<>();
        for (Identity identity : request.identities()) {
            if (seen.size() == request.effort().identities() || System.nanoTime() - deadline > 0) {
                break;
            }
            try {
                used.become(identity, routes.tables());
            } catch (SQLException e) {
                continue; // The load will report it. If the connection is lost, the next statement does.
            }
            SessionState state = SessionState.read(used.queries, List.of(), names);
            List<String> set = state.changedSince(unset);
            settingsInUse.addAll(set);
            if (seen.add(set.isEmpty() ? identity.statements() : List.of(state.role(), state.settings()))) {
                count(used, identity, false);
            }
        }
        used.end();
    }

    private Subject take(SurveySession session, Identity identity, boolean thorough) throws SQLException {
        session.become(identity, routes.tables());
        return count(session, identity, thorough);
    }

    private Subject count(SurveySession session, Identity identity, boolean thorough) throws SQLException {
        Subject subject = new Subject(identity);
        subjects.add(subject);
        for (Sample sample : samples) {
            Route route = sample.route();
            RelationRows rows = new RelationRows(session, route);
            boolean changeable = !readOnly && route.kind() != SurveyedRelation.Kind.MATERIALIZED_VIEW;
            for (RowCommand command : changeable ? RowCommand.REACHING : List.of(RowCommand.SELECT)) {
                ReachCounter.Found found = counter.find(rows, sample, command, identity, thorough);
                subject.found().put(List.of(route.oid(), command), found);
                if (!identity.ofWorkload()) {
                    judge(session, identity, route, command, found.any(), thorough);
                }
            }
            if (identity.ofWorkload() && takesWrites(route)) {
                findOwnRow(subject, rows);
            }
        }
        session.end();
        if (!forOwner.isEmpty()) {
            owner.begin();
            for (OwnersWork work : forOwner) {
                work.run();
            }
            forOwner.clear();
            owner.end();
        }
        return subject;
    }

    private void judge(
            SurveySession session,
            Identity identity,
            Route route,
            RowCommand command,
            Tried<Boolean> any,
            boolean thorough)
            throws SQLException {
        if (route.closedWay(command).isEmpty() || findings.has(route, command)) {
            return;
        }
        boolean reads = command == RowCommand.SELECT;
        if (any.timedOut()) {
            if (thorough && reads) {
                findings.unfinished(route);
            }
        } else if (any.failure().isPresent()) {
            // A policy that is broken for everyone must not pass for one that keeps strangers out.
            if (reads
                    && route.kind() == SurveyedRelation.Kind.PROTECTED_TABLE
                    && !REFUSED.matcher(any.state()).matches()) {
                throw new SQLException(
                        "reading " + route.name() + " failed: "
                                + SqlErrors.reason(any.failure().get()),
                        any.state(),
                        any.failure().get());
            }
        } else if (any.value().orElseThrow()
                && (!reads
                        || route.kind() != SurveyedRelation.Kind.VIEW
                        || viewPlans.readsProtectedRows(session, route))) {
            String who = "role " + session.role() + " (logged in as "
                    + session.queries.run("select session_user").get(0) + ")";
            forOwner.add(() -> {
                if (reads && !route.isTable() && viewPlans.givesOnlyAggregates(route)) {
                    findings.aggregates(route);
                } else {
                    findings.leak(identity, who, route, command);
                }
            });
        }
    }

    private void compare(Subject onNew, Subject onUsed) {
        for (Sample sample : samples) {
            for (RowCommand command : RowCommand.REACHING) {
                List<Object> key = List.of(sample.route().oid(), command);
                ReachCounter.Found before = onNew.found().get(key);
                ReachCounter.Found after = onUsed.found().get(key);
                if (before != null
                        && after != null
                        && before.any().refusal() == null
                        && after.any().refusal() != null) {
                    findings.failsAfterUse(
                            sample.route(), command, after.any().failure().orElseThrow(), settingsInUse);
                }
            }
        }
    }

    /** A view that applies the table's policies allows what the table does. */
    private boolean takesWrites(Route route) {
        return !readOnly
                && route.kind() != SurveyedRelation.Kind.MATERIALIZED_VIEW
                && route.kind() != SurveyedRelation.Kind.PARENT_TABLE
                && route.ways().stream().anyMatch(way -> way.bypass() != null);
    }

    private void findOwnRow(Subject subject, RelationRows rows) throws SQLException {
        ReachCounter.Found updates =
                Objects.requireNonNull(subject.found().get(List.of(rows.route.oid(), RowCommand.UPDATE)));
        ReachCounter.Found reads =
                Objects.requireNonNull(subject.found().get(List.of(rows.route.oid(), RowCommand.SELECT)));
        Optional<String> position = updates.first().or(reads::first);
        if (position.isPresent()) {
            String filter = rows.at(position.get());
            boolean updatable = updates.first().isPresent()
                    || (!rows.route.isTable() && updates.any().value().orElse(false));
            Consumer<Map<String, String>> keep =
                    values -> subject.ownRows().put(rows.route, new OwnRow(position.get(), updatable, values));
            rows.values(filter, ReachCounter.LIMIT)
                    .ifPresentOrElse(
                            keep,
                            () -> forOwner.add(() -> new RelationRows(owner, rows.route)
                                    .values(filter, ReachCounter.LIMIT)
                                    .ifPresent(keep)));
        }
    }

    private void tryWrites(SurveySession fresh) throws SQLException {
        Map<Route, List<OwnRow>> rows = new LinkedHashMap<>();
        owner.begin();
        for (Sample sample : samples) {
            if (takesWrites(sample.route())) {
                rows.put(sample.route(), knownRows(sample));
            }
        }
        owner.end();
        long deadline = System.nanoTime() + IDENTITY_TIME.toNanos();
        for (Subject subject : subjects) {
            Identity identity = subject.identity();
            if (!rows.isEmpty()
                    && identity.kind() != SurveyedIdentity.Kind.NONE_AFTER_USE
                    && System.nanoTime() - deadline < 0) {
                SurveySession session =
                        identity.ofWorkload() || identity.kind() == SurveyedIdentity.Kind.STRANGER ? used : fresh;
                session.become(identity, routes.tables());
                for (Map.Entry<Route, List<OwnRow>> route : rows.entrySet()) {
                    subject.writes()
                            .addAll(new WriteTrials(session, route.getKey(), findings)
                                    .run(
                                            identity,
                                            Optional.ofNullable(
                                                    subject.ownRows().get(route.getKey())),
                                            route.getValue()));
                }
                session.end();
            }
        }
    }

    /** The identities' own rows. Where there are too few for each to have another's, the owner adds some of the sample. */
    private List<OwnRow> knownRows(Sample sample) throws SQLException {
        List<OwnRow> known = new ArrayList<>(subjects.stream()
                .flatMap(subject -> Stream.ofNullable(subject.ownRows().get(sample.route())))
                .distinct()
                .toList());
        if (known.size() < 2 && sample.route().isTable()) {
            known.addAll(sample.someRows(owner));
        }
        return known;
    }
}
