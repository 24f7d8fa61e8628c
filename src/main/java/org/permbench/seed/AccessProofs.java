package org.permbench.seed;

import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.permbench.access.Identity;
import org.permbench.access.IdentityName;
import org.permbench.access.RlsGuard;
import org.permbench.access.RoleTrace;
import org.permbench.access.SurveyEffort;
import org.permbench.access.SurveyRequest;
import org.permbench.access.Surveyor;
import org.permbench.client.Client;
import org.permbench.client.Feed;
import org.permbench.client.Job;
import org.permbench.client.Session;
import org.permbench.client.Transcript;
import org.permbench.input.SetupException;
import org.permbench.jdbc.SqlErrors;
import org.permbench.result.AccessSurvey;
import org.permbench.script.Script;
import org.permbench.script.Value;
import org.permbench.settings.Protocol;
import org.permbench.suite.Access;
import org.permbench.suite.Answer;
import org.permbench.suite.Workload;

/** Proves RLS on one database as it stands after a seed, and takes its access survey. */
public final class AccessProofs {
    /** The same in every run, so that the surveys of different runs have the same identities. */
    private static final long SEED = 1;

    /** Feeder rows that are tried for each identity wanted, as several may stand for the same one. */
    private static final int TRIES_FOR_IDENTITY = 3;

    /** Feeder rows that are followed through a script, in search of its branches. */
    private static final int ROWS_FOR_BRANCHES = 12;

    /** No further workload's feeder is read for identities after this long, once there are some. */
    private static final Duration FEEDER_TIME = Duration.ofMillis(500);

    private final VariantDatabase database;
    private final Access access;
    private final String role;
    private final RlsGuard guard;
    private final Optional<Transcript> stranger;
    private final Map<String, RoleTrace> traces = new HashMap<>();

    /** Proves from the catalog that RLS binds the role. The suite must have protected tables. */
    public AccessProofs(VariantDatabase database) {
        this(database, database.variant().suite().access());
    }

    /** For other protected tables than the suite's. */
    public AccessProofs(VariantDatabase database, Access access) {
        this.database = database;
        this.access = access;
        this.role = database.variables().getOrDefault("role", "");
        try (Session owner = database.asOwner(Protocol.EXTENDED, database.timeout())) {
            guard = owner.watched(() -> RlsGuard.requireBinding(owner.connection(), role, access));
        } catch (SQLException e) {
            throw new SetupException("Cannot read the catalog: " + e.getMessage(), e);
        }
        stranger = access.stranger().map(this::transcript);
    }

    public RlsGuard guard() {
        return guard;
    }

    /** Finds under which role a workload touches the protected tables, on a new client of the simple protocol. */
    public RoleTrace trace(Client client, Workload workload, Job job) throws SQLException {
        RoleTrace known = traces.get(workload.name());
        if (known != null) {
            return known;
        }
        Map<List<Integer>, Transcript> branches = new LinkedHashMap<>();
        for (List<Value> row : spread(job.feed(), job.feed().columns(), ROWS_FOR_BRANCHES)) {
            Transcript transcript = Transcript.of(client, job, row);
            branches.putIfAbsent(
                    transcript.statements().stream().map(Transcript.Sent::line).toList(), transcript);
        }
        RoleTrace trace = client.session()
                .watched(() -> guard.requireTimedUnderRls(
                        client.session().connection(), workload, List.copyOf(branches.values()), stranger));
        traces.put(workload.name(), trace);
        return trace;
    }

    /**
     * Surveys the database with identities from these workloads. One whose script or feeder fails gives none.
     *
     * @param loaded the jobs whose feeders have been read already, by name
     */
    public AccessSurvey survey(String phase, List<Workload> workloads, Map<String, Job> loaded, SurveyEffort effort) {
        database.doing("surveying access");
        List<List<Identity>> byWorkload = new ArrayList<>();
        long deadline = System.nanoTime() + FEEDER_TIME.toNanos();
        for (Workload workload : workloads) {
            if (!byWorkload.isEmpty() && (!effort.wholeTables() || System.nanoTime() - deadline > 0)) {
                break;
            }
            List<Identity> identities = identities(
                    workload,
                    Optional.ofNullable(loaded.get(workload.name())),
                    effort.identities() * TRIES_FOR_IDENTITY);
            if (!identities.isEmpty()) {
                byWorkload.add(identities);
            }
        }
        List<Identity> inTurn = IntStream.range(0, effort.identities() * TRIES_FOR_IDENTITY)
                .boxed()
                .flatMap(
                        i -> byWorkload.stream().filter(some -> i < some.size()).map(some -> some.get(i)))
                .toList();
        return Surveyor.survey(
                new SurveyRequest(
                        phase,
                        access,
                        role,
                        stranger,
                        access.anonymous().map(this::transcript),
                        inTurn,
                        effort,
                        database.timeout()),
                () -> database.asOwner(Protocol.SIMPLE, Duration.ZERO).connection(),
                () -> database.client(Protocol.SIMPLE, SEED, 0, Duration.ZERO)
                        .session()
                        .connection());
    }

    private List<Identity> identities(Workload workload, Optional<Job> loaded, int count) {
        Set<Identity> identities = new LinkedHashSet<>();
        try (Client tracing = database.client(Protocol.SIMPLE, SEED, 0);
                Client drawing = database.client(Protocol.SIMPLE, SEED, 0)) {
            Job job = loaded.orElseGet(
                    () -> database.jobs().of(workload, database.jobs().feed(workload.feeder())));
            RoleTrace trace = trace(tracing, workload, job);
            Set<String> inputs = trace.identity(
                            workload.name(),
                            role,
                            Transcript.of(tracing, job, job.feed().rows().get(0)))
                    .map(identity -> identity.inputs().keySet())
                    .orElse(Set.of());
            // An input that the script works out may rest on any column.
            Collection<String> columns =
                    !inputs.isEmpty() && job.feed().columns().containsAll(inputs)
                            ? inputs
                            : job.feed().columns();
            for (List<Value> row : spread(job.feed(), columns, count)) {
                trace.identity(workload.name(), role, Transcript.of(drawing, job, row))
                        .ifPresent(identities::add);
            }
        } catch (SQLException | SetupException reportedWithItsOwnStep) {
            return List.of();
        }
        return List.copyOf(identities);
    }

    private Transcript transcript(Script script) {
        Job job = database.jobs().of(script.source(), script, Optional.empty(), Answer.DEFAULT);
        try (Client client = database.client(Protocol.SIMPLE, SEED, 0)) {
            Transcript transcript = Transcript.of(client, job, List.of());
            if (transcript.failure().isPresent()) {
                throw new SetupException(transcript.failure().get());
            }
            return transcript;
        } catch (SQLException e) {
            throw new SetupException(script.source() + ": " + SqlErrors.describe(e), e);
        }
    }

    /**
     * Rows that differ in these columns, chosen from all over a feeder whatever their order. A short feeder is repeated, as
     * the script may draw the identity itself.
     */
    private static List<List<Value>> spread(Feed feed, Collection<String> columns, int count) {
        List<Integer> inputs = IntStream.range(0, feed.columns().size())
                .filter(i -> columns.contains(feed.columns().get(i))
                        && !Feed.isAnswer(feed.columns().get(i)))
                .boxed()
                .toList();
        TreeMap<Long, List<Value>> chosen = new TreeMap<>();
        for (List<Value> row : feed.rows()) {
            long hash = 0;
            for (int input : inputs) {
                hash = hash * 1_000_003
                        + IdentityName.lasting(row.get(input).text()).hashCode();
            }
            chosen.putIfAbsent(new SplittableRandom(hash).nextLong(), row);
            if (chosen.size() > count) {
                chosen.pollLastEntry();
            }
        }
        List<List<Value>> rows = List.copyOf(chosen.values());
        return IntStream.range(0, count)
                .mapToObj(i -> rows.get(i % rows.size()))
                .toList();
    }
}
