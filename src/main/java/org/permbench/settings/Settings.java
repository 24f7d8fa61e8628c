package org.permbench.settings;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.permbench.server.ServerSpec;

/** The settings of one run. Once loaded, every value is well formed and every input path exists. */
public final class Settings {
    private final Entries entries;
    private final Subjects subjects;
    private final Traffic traffic;
    private final Gates gates;
    private final Output output;
    private final List<ServerSpec> servers;
    private final Pooling pooling;
    private final Optional<InjectorSettings> injectors;
    private final boolean allowWrites;
    private final boolean allowRoles;
    private final boolean diagnose;
    private final boolean calibrate;
    private final boolean dryRun;

    private Settings(Entries entries) {
        this.entries = entries;
        subjects = Subjects.read(entries);
        traffic = Traffic.read(entries);
        gates = Gates.read(entries);
        output = Output.read(entries);
        servers = ServerChoice.read(entries);
        pooling = Pooling.read(entries);
        injectors = InjectorSettings.read(entries, servers, pooling);
        allowWrites = entries.flag(Setting.ALLOW_WRITES);
        allowRoles = entries.flag(Setting.ALLOW_ROLES);
        entries.flag(Setting.ALLOW_ACCESS_CHANGE); // Only checked here: the verdict reads it from the result file.
        entries.flag(Setting.RLS_COST);
        diagnose = entries.flag(Setting.DIAGNOSE);
        calibrate = entries.flag(Setting.CALIBRATE);
        dryRun = entries.flag(Setting.DRY_RUN);
    }

    /**
     * Reads and validates the settings.
     *
     * @param defaults a simulation's own, which {@code application.conf} or the file named by {@code config} overrides
     * @param given from the command, which overrides all else
     */
    public static Settings load(Map<String, String> defaults, Map<String, String> given) {
        return new Settings(new Entries(defaults, given));
    }

    /** As {@link #load}, with the {@code -D} values as the command. */
    public static Settings fromSystemProperties(Map<String, String> defaults) {
        return fromSystemProperties(defaults, Map.of());
    }

    /** As {@link #fromSystemProperties(Map)}, with some values that nothing overrides. */
    public static Settings fromSystemProperties(Map<String, String> defaults, Map<String, String> fixed) {
        Map<String, String> given = new HashMap<>(SystemProperties.settings(System.getProperties()));
        given.putAll(fixed);
        return load(defaults, given);
    }

    /** The same, with a suite's own values in place of the built-in defaults. */
    public Settings withDefaults(Map<String, String> builtIn) {
        return builtIn.isEmpty() ? this : new Settings(new Entries(entries, builtIn));
    }

    public boolean rlsCost() {
        return entries.flag(Setting.RLS_COST);
    }

    public Subjects subjects() {
        return subjects;
    }

    public Traffic traffic() {
        return traffic;
    }

    public Gates gates() {
        return gates;
    }

    public Output output() {
        return output;
    }

    /** Never empty. */
    public List<ServerSpec> servers() {
        return servers;
    }

    public Pooling pooling() {
        return pooling;
    }

    /** Empty if the clients run in this JVM. */
    public Optional<InjectorSettings> injectors() {
        return injectors;
    }

    /** The {@code set.NAME} settings, by name. */
    public Map<String, String> serverSettings() {
        return entries.family(Setting.SET);
    }

    public boolean allowWrites() {
        return allowWrites;
    }

    public boolean allowRoles() {
        return allowRoles;
    }

    public boolean diagnose() {
        return diagnose;
    }

    public boolean calibrate() {
        return calibrate;
    }

    public boolean dryRun() {
        return dryRun;
    }

    /** Whether the user or the simulation set this, rather than leaving it to the built-in default. */
    public boolean isGiven(String name) {
        return entries.isGiven(name);
    }

    /** Whether the command or a file set this, over whatever a simulation says. */
    public boolean isGivenByUser(Setting setting) {
        return entries.layer(setting).compareTo(Entry.Layer.SIMULATION) > 0;
    }

    /** The values in effect, as text, without any password. */
    public Map<String, String> describe() {
        return Collections.unmodifiableMap(entries.describe());
    }

    @Override
    public String toString() {
        return describe().toString();
    }
}
