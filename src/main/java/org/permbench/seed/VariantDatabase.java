package org.permbench.seed;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.permbench.cleanup.Token;
import org.permbench.client.Client;
import org.permbench.client.ClientLogin;
import org.permbench.client.Session;
import org.permbench.client.Sessions;
import org.permbench.endpoint.Endpoint;
import org.permbench.input.SetupException;
import org.permbench.plan.Variant;
import org.permbench.pooler.Pooler;
import org.permbench.pooler.PoolerSpec;
import org.permbench.script.Script;
import org.permbench.server.Database;
import org.permbench.server.DatabaseRequest;
import org.permbench.server.ServerSpec;
import org.permbench.server.Servers;
import org.permbench.settings.Protocol;
import org.permbench.settings.Settings;
import org.permbench.suite.Access;
import org.permbench.verdict.Figures;

/** One variant's database for one round: it hands out connections, under the run's timeouts and safeguards. */
public final class VariantDatabase implements AutoCloseable {
    /** Beside the clients: the monitor, and whatever runs between steps. */
    private static final int OWN_CONNECTIONS = 2;

    /** Feeders, vacuums and checksums grow with the data, so they may take this many timeouts. */
    private static final int PATIENCE = 10;

    private final Variant variant;
    private final Settings settings;
    private final Sessions sessions;
    private final Database database;
    private final Safeguards safeguards;
    private final SqlRunner runner;
    private final Jobs jobs;
    private final Map<String, String> variables;
    private final Optional<PoolerSpec> poolerSpec;
    private final int clients;
    private final String application = "permbench-" + Token.unique();
    private Optional<Pooler> pooler = Optional.empty();
    private Optional<RoleAlias> alias = Optional.empty();

    /** Starts or reaches the server. {@link SuiteInstaller} comes next. */
    public VariantDatabase(Variant variant, Settings settings, int clients, Sessions sessions, FeederSource feeders) {
        this.variant = variant;
        this.settings = settings;
        this.sessions = sessions;
        this.safeguards = new Safeguards(variant, settings);
        this.runner = new SqlRunner(this, safeguards::vet);
        this.jobs = new Jobs(this, feeders);
        this.variables = new HashMap<>(variant.variables());
        this.clients = clients;
        this.poolerSpec = settings.pooling().spec(variant.choice().pooler(), clients);
        this.database = Servers.open(
                variant.choice().server(),
                new DatabaseRequest(
                        serverSettings(),
                        poolerSpec
                                        .map(pool -> Math.min(clients, pool.size()) + OWN_CONNECTIONS)
                                        .orElse(clients)
                                + OWN_CONNECTIONS,
                        variant.suite().existingDatabase(),
                        settings.output().keep()));
        if (poolerSpec.isPresent() && database.isBehindPooler()) {
            database.close();
            throw new SetupException("pooler: url is a pooler already. Leave out pooler, or name the server itself.");
        }
        if (settings.calibrate() && readOnly() && database.isBehindPooler()) {
            database.close();
            throw new SetupException(
                    "calibrate: pgbench cannot be kept read-only through a pooler. Connect directly, or set allow-writes.");
        }
    }

    /** The same variant on a copy of its database, which closing this one closes. */
    public VariantDatabase(VariantDatabase original, Database copy, FeederSource feeders) {
        this.variant = original.variant;
        this.settings = original.settings;
        this.sessions = original.sessions;
        this.safeguards = original.safeguards;
        this.runner = new SqlRunner(this, safeguards::vet);
        this.jobs = new Jobs(this, feeders);
        this.variables = original.variables;
        this.alias = original.alias;
        this.clients = original.clients;
        this.poolerSpec = Optional.empty();
        this.database = copy;
    }

    /** Creates the tested role if the suite asks for that, and from then on points scripts at its real name. */
    void settleRole() {
        Access access = variant.suite().access();
        String written = access.role().orElse(database.ownerRole());
        String actual = access.createRole() ? database.createRole(written) : written;
        variables.put("role", actual);
        alias = actual.equals(written) ? Optional.empty() : Optional.of(new RoleAlias(written, actual));
    }

    public Variant variant() {
        return variant;
    }

    /** The server's side of it. */
    public Database server() {
        return database;
    }

    public Jobs jobs() {
        return jobs;
    }

    /** The variant's variables, and {@code role}: the tested role's real name. */
    public Map<String, String> variables() {
        return variables;
    }

    /** Where the load logs in. The first call starts the variant's pooler, if it has one. */
    public synchronized Endpoint loadEndpoint() {
        Endpoint direct = guarded(login());
        if (pooler.isEmpty() && poolerSpec.isPresent()) {
            pooler = Optional.of(new Pooler(
                    poolerSpec.get(),
                    direct,
                    settings.serverSettings().keySet(),
                    clients,
                    protocol().prepares()));
        }
        return isPooled() ? pooler.map(Pooler::endpoint).orElse(direct).named(application) : direct;
    }

    /** How the load's clients connect, with this random seed. */
    public ClientLogin loadLogin(long seed) {
        return new ClientLogin(
                loadEndpoint(),
                protocol(),
                timeout(),
                new Client.Setup(variables, seed, settings.traffic().maxTries()));
    }

    /** A client of the load, on a new connection. */
    public Client loadClient(long seed, int id) {
        return loadLogin(seed).connect(sessions, id);
    }

    /** How many connections untimed work may use at once: those that the server has for the load, up to one a CPU. */
    int spareConnections() {
        int ofLoad = poolerSpec.isPresent() ? 1 : clients;
        return Math.max(1, Math.min(ofLoad, Runtime.getRuntime().availableProcessors()));
    }

    /** Whether the load goes through a pooler: the variant's own, or the one at {@code url}. */
    public boolean isPooled() {
        return poolerSpec.isPresent() || database.isBehindPooler();
    }

    /** The variant's own pooler, once the load has connected. */
    public synchronized Optional<Pooler> pooler() {
        return pooler;
    }

    /** A failure's message, and then why the server or the pooler died, if one did. */
    public String withCauseOfDeath(String message) {
        return database.causeOfDeath()
                .or(() -> pooler().flatMap(Pooler::causeOfDeath))
                .map(cause -> Figures.sentence(message) + " " + cause)
                .orElse(message);
    }

    /** A client that logs in as the load does, for untimed work. It does not go through the variant's own pooler. */
    public Client client(Protocol protocol, long seed, int id) {
        return client(protocol, seed, id, timeout());
    }

    /** A client that logs in as the owner. */
    public Client ownersClient(Protocol protocol, long seed, int id, Duration timeout) {
        return client(owner(), protocol, seed, id, timeout);
    }

    /** A new connection as the owner. */
    public Session asOwner(Protocol protocol, Duration timeout) {
        return connect(owner(), protocol, timeout);
    }

    public Protocol protocol() {
        return variant.choice().protocol();
    }

    public Duration timeout() {
        return settings.traffic().timeout();
    }

    /** Whether the run has variants whose access must be compared with this one's. */
    public boolean isCompared() {
        return settings.subjects().patches().size() > 1
                || settings.subjects().impls().size() > 1;
    }

    /** Whether every connection must be read-only. */
    public boolean readOnly() {
        return safeguards.readOnly();
    }

    /** A script's text, with the tested role under its real name. */
    public String retarget(String script) {
        return alias.map(present -> present.apply(script)).orElse(script);
    }

    /** Safe to ask from any thread. */
    public Activity activity() {
        return runner.activity();
    }

    public void doing(String what) {
        runner.doing(what);
    }

    @Override
    public void close() {
        pooler().ifPresent(Pooler::close);
        database.close();
    }

    /** Every script that runs passes through here. */
    Script retarget(Script script) {
        safeguards.vet(script);
        return alias.map(present -> present.apply(script)).orElse(script);
    }

    Safeguards safeguards() {
        return safeguards;
    }

    Endpoint owner() {
        return database.owner();
    }

    Client client(Protocol protocol, long seed, int id, Duration timeout) {
        return client(login(), protocol, seed, id, timeout);
    }

    private Client client(Endpoint endpoint, Protocol protocol, long seed, int id, Duration timeout) {
        return new Client(
                connect(endpoint, protocol, timeout),
                new Client.Setup(variables, seed, settings.traffic().maxTries()),
                id);
    }

    Duration patience() {
        return timeout().multipliedBy(PATIENCE);
    }

    private Endpoint login() {
        return variant.suite().access().login().map(database::login).orElseGet(database::defaultLogin);
    }

    private Endpoint guarded(Endpoint endpoint) {
        return readOnly() ? endpoint.readOnly() : endpoint;
    }

    private Session connect(Endpoint endpoint, Protocol protocol, Duration timeout) {
        return sessions.connect(guarded(endpoint), protocol, timeout);
    }

    private Map<String, String> serverSettings() {
        Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        if (!(variant.choice().server() instanceof ServerSpec.External)) {
            if (settings.diagnose()) {
                all.put("shared_preload_libraries", "pg_stat_statements");
                all.put("pg_stat_statements.track", "all");
            }
            all.putAll(variant.suite().server().settings(variant.variables()));
        }
        all.putAll(settings.serverSettings());
        return all;
    }

    SqlRunner runner() {
        return runner;
    }
}
