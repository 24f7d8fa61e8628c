package org.permbench.settings;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Every setting. Validation, the command line's options and the reference in the docs all follow this table. */
public enum Setting {
    DESIGN(Form.LIST, "NAME", "d", "A bundled suite."),
    SUITE(Form.LIST, "DIR", "", "A suite's folder, in place of a design."),
    FILE(Form.LIST, "FILE[@WEIGHT]", "", "pgbench scripts to run with no suite. Several make a mix."),
    IMPL(Form.LIST, "PATH", "bundled", "A SQL file or folder to install in place of the suite's engine."),
    PATCH(Form.LIST, "PATH", "none", "A SQL file to apply after the first seed, such as a rewritten policy."),
    SCALE(Form.LIST, "NAME", "", "A size that the suite names: small, or else its first, unless given."),
    SHAPE(Form.LIST, "NAME", "", "A shape that the suite names: default, or else its first, unless given."),
    VAR(
            Form.FAMILY,
            "NAME=VALUE",
            "",
            "Overrides one variable. If that changes its value, the suite's budgets do not apply."),
    ONLY(Form.LIST, "TEXT", "", "Runs the workloads whose names contain this. Later phases are not seeded."),

    CLIENTS(Form.LIST, "N", "", "Concurrent clients: one for each CPU, at most 4, unless given. A list is a sweep."),
    RATE(Form.LIST, "TPS", "", "Transactions a second, open loop. find seeks the highest rate within budget."),
    DURATION(Form.ONE, "TIME", "10s", "The measured window of each step."),
    TRANSACTIONS(Form.ONE, "N", "", "Transactions for each client, in place of a duration."),
    WARMUP(Form.ONE, "TIME", "2s", "Untimed load before each window."),
    ROUNDS(Form.ONE, "N", "1", "Passes over fresh servers and seeds. More of them narrow a comparison."),
    COMPARE(
            Form.ONE,
            "METHOD",
            "slices",
            "How variants share the host: slices of milliseconds in turn, or whole steps."),
    PIN(Form.FLAG, "", "true", "In slices with one client for each CPU, keeps each on a CPU with its backends."),
    PRECISION(
            Form.ONE,
            "PERCENT",
            "",
            "Goes on in slices until each p50 interval's half-width is within this, for up to 10 times duration."),
    PROTOCOL(Form.LIST, "NAME", "simple", "simple, extended, prepared or pipeline."),
    DRAW(Form.ONE, "NAME", "", "How feeder rows are drawn: uniform, sequence or zipf. Wins over the suite."),
    ZIPF_EXPONENT(Form.ONE, "NUMBER", "1.1", "The skew of zipf."),
    TIMEOUT(
            Form.ONE,
            "TIME",
            "60s",
            "The longest wait for the server. Feeders, vacuums and checksums get ten times as long, and seeds have no limit."),
    MAX_TRIES(Form.ONE, "N", "1", "Tries for a transaction that meets a serialization failure or a deadlock."),
    SEED(Form.ONE, "N", "", "The random seed: a new one, which is recorded, unless given."),

    SERVER(Form.ONE, "KIND", "embedded", "embedded, container, local or external. Implied by image, bindir or url."),
    PG(Form.LIST, "MAJOR", "18", "The major version of an embedded server, or of the stock container image."),
    IMAGE(Form.LIST, "IMAGE", "", "A container image."),
    CPUS(Form.ONE, "NUMBER", "4", "A container's CPUs, capped at the host's."),
    MEMORY(Form.ONE, "SIZE", "6g", "A container's memory, capped at the host's."),
    BINDIR(Form.LIST, "DIR", "", "The bin folder of a local build."),
    URL(Form.ONE, "URL", "", "An external server, as a postgres:// or JDBC URL."),
    ADMIN_URL(Form.ONE, "URL", "", "Where url is a pooler: the server itself, for seeding and monitoring."),
    POOLER(Form.LIST, "MODE", "none", "none, transaction or session: puts a PgBouncer in front of the server."),
    POOL_SIZE(
            Form.ONE,
            "N",
            "",
            "The pool's server connections: 20 unless given, and in session mode at least one for each client."),
    PGBOUNCER(Form.ONE, "PATH", "", "The PgBouncer program: the one on PATH, unless given."),
    PGBOUNCER_IMAGE(Form.ONE, "IMAGE", "", "A container image with PgBouncer, in place of the program."),
    INJECTORS(Form.ONE, "N", "", "Divides each step's clients among this many injectors. Needs url."),
    INJECTORS_ON(
            Form.ONE,
            "PLACE",
            "kubernetes",
            "Where injectors run: kubernetes, or local for processes on this machine."),
    INJECTOR_IMAGE(Form.ONE, "IMAGE", "", "The injectors' image: permbench-injector:VERSION, unless given."),
    INJECTOR_NAMESPACE(Form.ONE, "NAME", "", "The injectors' namespace: that of kubectl's context, unless given."),
    INJECTOR_CPUS(Form.ONE, "NUMBER", "1", "The CPUs that each injector's pod requests."),
    INJECTOR_MEMORY(Form.ONE, "SIZE", "1g", "The memory of each injector."),
    INJECTOR_TEMPLATE(
            Form.ONE, "FILE", "", "A pod template in YAML or JSON, which is merged into the injectors' pods."),
    SET(Form.FAMILY, "NAME=VALUE", "", "A server setting."),
    ALLOW_WRITES(Form.FLAG, "", "false", "Lets a suite write to an existing database."),
    ALLOW_ROLES(Form.FLAG, "", "false", "Lets a set-up create or alter roles on an external server."),

    BUDGETS(Form.ONE, "FILE", "", "A budgets file, in place of the suite's."),
    CHECK(Form.FLAG, "", "true", "Whether a missed budget or a slower verdict fails the run."),
    ALLOW_MISS(Form.LIST, "[SUITE:]WORKLOAD", "", "Budgets that are reported but do not fail the run."),
    ALLOW_ACCESS_CHANGE(Form.FLAG, "", "false", "Makes it a warning that a patch changes who can do what."),
    ALLOW_REFERENCE_MISS(
            Form.FLAG,
            "",
            "false",
            "Budgets of the first variant, which the others are compared with, do not fail the run."),
    BUDGET_CLIENTS(Form.ONE, "N", "", "In a sweep, the most clients at which a budget fails the run."),
    BASELINE(Form.LIST, "PATH", "", "Stored results to compare with: files or folders."),
    THRESHOLD(Form.ONE, "PERCENT", "5%", "The smallest difference that counts as slower or faster."),

    RLS_COST(Form.FLAG, "", "false", "Also times each workload on the same rows without the policies."),
    DIAGNOSE(Form.FLAG, "", "false", "Also records the diagnostics that cost more than 2%."),
    LOG(Form.FLAG, "", "false", "Writes a line for each timed transaction, in the format of pgbench's log."),
    PROGRESS(Form.ONE, "TIME", "", "Prints throughput and latency this often during a step."),
    REPORT_PER_COMMAND(Form.FLAG, "", "false", "Prints each statement's mean latency after a step."),
    CALIBRATE(Form.FLAG, "", "false", "Compares permbench with the pgbench on PATH."),
    DRY_RUN(Form.FLAG, "", "false", "Prints the plan and its estimated time, and stops."),
    TAG(Form.ONE, "TEXT", "", "A label for the results."),
    OUT(Form.ONE, "DIR", "", "The output folder: a new one in reports/, unless given."),
    KEEP(Form.FLAG, "", "false", "Keeps the database after the run."),
    CONFIG(Form.ONE, "FILE", "", "A HOCON file of settings, in place of application.conf.");

    /** How a setting is written. */
    public enum Form {
        ONE,
        /** Values separated by commas. */
        LIST,
        /** True or false. */
        FLAG,
        /** Any number of settings, such as {@code var.docs}, whose names go on after a dot. */
        FAMILY
    }

    private final Form form;
    private final String label;
    private final String defaultValue;
    private final String meaning;

    Setting(Form form, String label, String defaultValue, String meaning) {
        this.form = form;
        this.label = label;
        this.defaultValue = defaultValue;
        this.meaning = meaning;
    }

    /** The name that users write. */
    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public Form form() {
        return form;
    }

    /** What stands for the value in help. */
    public String label() {
        return label;
    }

    /** Empty if there is none, or if it depends on the machine or the suite. */
    public String defaultValue() {
        return defaultValue;
    }

    public String meaning() {
        return meaning;
    }

    /** The setting that a name such as {@code clients} or {@code var.docs} belongs to. */
    static Optional<Setting> of(String name) {
        return Arrays.stream(values())
                .filter(setting -> setting.form == Form.FAMILY
                        ? name.startsWith(setting.key() + ".") && !name.endsWith(".")
                        : name.equals(setting.key()))
                .findFirst();
    }

    static List<String> keys() {
        return Arrays.stream(values())
                .map(setting -> setting.form == Form.FAMILY ? setting.key() + ".NAME" : setting.key())
                .toList();
    }
}
