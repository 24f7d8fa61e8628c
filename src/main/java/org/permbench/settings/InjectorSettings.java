package org.permbench.settings;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import org.permbench.input.SetupException;
import org.permbench.input.SourceFile;
import org.permbench.input.Words;
import org.permbench.server.ServerSpec;

/**
 * The injectors that run each step's clients in place of this JVM.
 *
 * @param image empty for this version's own
 * @param namespace empty for that of the user's context
 */
public record InjectorSettings(
        int count,
        Place place,
        Optional<String> image,
        Optional<String> namespace,
        double cpus,
        long memoryBytes,
        Optional<SourceFile> template) {
    private static final int MOST = 1_000;

    /** Where injectors run. */
    public enum Place {
        KUBERNETES,
        LOCAL
    }

    /** Empty if the clients run in this JVM. Then the injectors' other settings are dropped, as they describe nothing. */
    static Optional<InjectorSettings> read(Entries entries, List<ServerSpec> servers, Pooling pooling) {
        int count = entries.optional(Setting.INJECTORS, text -> Words.integer(text, 0, MOST))
                .orElse(0);
        if (count == 0) {
            boolean turnedOff = entries.has(Setting.INJECTORS);
            for (Setting setting : EnumSet.range(Setting.INJECTORS, Setting.INJECTOR_TEMPLATE)) {
                if (!turnedOff && entries.layer(setting) == Entry.Layer.COMMAND) {
                    throw entries.error(setting, "there are no injectors. Add injectors=N.");
                }
                entries.remove(setting);
            }
            return Optional.empty();
        }
        if (!(servers.get(0) instanceof ServerSpec.External)) {
            throw entries.error(Setting.INJECTORS, "they need a server that they can reach. Name it with url.");
        }
        refuseIf(
                pooling.isWanted(),
                entries,
                "pooler, which starts PgBouncer on this machine. Give a pooler's address as url, and the server's as admin-url.");
        refuseIf(
                entries.isGiven(Setting.RLS_COST.key()) && entries.flag(Setting.RLS_COST),
                entries,
                "rls-cost, which is measured in slices.");
        refuseIf(entries.flag(Setting.CALIBRATE), entries, "calibrate, as pgbench runs on this machine.");
        refuseIf(
                entries.flag(Setting.LOG) || entries.has(Setting.PROGRESS),
                entries,
                "log or progress, as they report only when a window has ended.");
        refuseIf(
                entries.has(Setting.PRECISION)
                        || (entries.isGiven(Setting.COMPARE.key())
                                && entries.value(Setting.COMPARE, text -> Words.choice(text, CompareMethod.class))
                                        == CompareMethod.SLICES),
                entries,
                "slices or precision. Variants are compared in whole steps: give rounds=3 or more.");
        return Optional.of(new InjectorSettings(
                count,
                entries.value(Setting.INJECTORS_ON, text -> Words.choice(text, Place.class)),
                entries.optional(Setting.INJECTOR_IMAGE, text -> text),
                entries.optional(Setting.INJECTOR_NAMESPACE, InjectorSettings::namespace),
                entries.value(Setting.INJECTOR_CPUS, InjectorSettings::cpus),
                entries.value(Setting.INJECTOR_MEMORY, Quantities::bytes),
                entries.optional(Setting.INJECTOR_TEMPLATE, text -> SourceFile.read(Quantities.existingPath(text)))));
    }

    /** Kubernetes also writes thousandths, as in {@code 500m}. */
    private static double cpus(String text) {
        return text.matches("\\d+m") ? Words.positive(text.replace("m", "")) / 1000 : Words.positive(text);
    }

    private static String namespace(String text) {
        if (!text.matches("[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?")) {
            throw new SetupException(
                    "\"" + text + "\" is no namespace. Those have lower-case letters, digits and hyphens.");
        }
        return text;
    }

    private static void refuseIf(boolean conflict, Entries entries, String what) {
        if (conflict) {
            throw entries.error(Setting.INJECTORS, "they do not go with " + what);
        }
    }
}
