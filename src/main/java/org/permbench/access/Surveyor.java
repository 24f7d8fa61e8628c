package org.permbench.access;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.permbench.catalog.TableCommand;
import org.permbench.client.Transcript;
import org.permbench.input.SetupException;
import org.permbench.jdbc.SqlErrors;
import org.permbench.result.AccessSurvey;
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

    /** No further identity of a workload is begun after this long. */
    static final Duration IDENTITY_TIME = Duration.ofSeconds(15);

    private final SurveyRequest request;
    private final SurveySession owner;
    private final SurveySession used;
    private final Routes routes;
    private final Findings findings;
    private final OwnersWork forOwner;
    private final ReachJudge judge;
    private final WriteSurvey writes;
    private final ReachCounter counter;
    private final boolean readOnly;
    private final List<Sample> samples = new ArrayList<>();
    private final List<IdentityAccess> subjects = new ArrayList<>();
    private final Set<String> settingsInUse = new TreeSet<>();

    private Surveyor(SurveyRequest request, SurveySession owner, SurveySession used) throws SQLException {
        this.request = request;
        this.owner = owner;
        this.used = used;
        readOnly = used.queries.run("show transaction_read_only").contains("on");
        routes = new Routes(owner.queries, request.access());
        findings = new Findings(owner.queries);
        forOwner = new OwnersWork(owner);
        judge = new ReachJudge(findings, new ViewPlans(owner, routes.all()), forOwner);
        writes = new WriteSurvey(owner, routes, findings, forOwner, readOnly);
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
            surveyor.writes.run(surveyor.samples, surveyor.subjects, used, fresh);

            return new AccessSurvey(
                    request.phase(),
                    (System.nanoTime() - start) / 1e9,
                    Stream.concat(TableCommand.REACHING.stream(), Stream.of(TableCommand.INSERT))
                            .filter(command -> !surveyor.readOnly || command == TableCommand.SELECT)
                            .map(TableCommand::toString)
                            .toList(),
                    relations,
                    surveyor.subjects.stream().map(IdentityAccess::recorded).toList(),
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
        Optional<IdentityAccess> none = Optional.empty();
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
            IdentityAccess afterUse = take(used, Identity.none(request.role(), true), false);
            for (Sample sample : samples) {
                judge.compare(none.get(), afterUse, sample.route(), settingsInUse);
            }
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

    private IdentityAccess take(SurveySession session, Identity identity, boolean thorough) throws SQLException {
        session.become(identity, routes.tables());
        return count(session, identity, thorough);
    }

    private IdentityAccess count(SurveySession session, Identity identity, boolean thorough) throws SQLException {
        IdentityAccess subject = new IdentityAccess(identity);
        subjects.add(subject);
        for (Sample sample : samples) {
            Route route = sample.route();
            RelationRows rows = new RelationRows(session, route);
            boolean changeable = !readOnly && route.kind() != SurveyedRelation.Kind.MATERIALIZED_VIEW;
            for (TableCommand command : changeable ? TableCommand.REACHING : List.of(TableCommand.SELECT)) {
                ReachCounter.Found found = counter.find(rows, sample, command, identity, thorough);
                subject.add(route, command, found);
                if (!identity.ofWorkload()) {
                    judge.judge(session, identity, route, command, found.any(), thorough);
                }
            }
            if (identity.ofWorkload() && writes.takesWrites(route)) {
                writes.findOwnRow(subject, rows);
            }
        }
        session.end();
        forOwner.runAll();
        return subject;
    }
}
