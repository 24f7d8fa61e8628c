package org.permbench.settings;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.permbench.input.Words;
import org.permbench.server.ServerSpec;

/** Works out the servers that {@code server}, {@code pg}, {@code image}, {@code bindir} and {@code url} ask for. */
final class ServerChoice {
    private static final List<Setting> TARGETS = List.of(Setting.PG, Setting.IMAGE, Setting.BINDIR, Setting.URL);

    private ServerChoice() {}

    private enum Kind {
        EMBEDDED,
        CONTAINER,
        LOCAL,
        EXTERNAL;

        boolean takes(Setting target) {
            return switch (this) {
                case EMBEDDED -> target == Setting.PG;
                case CONTAINER -> target == Setting.PG || target == Setting.IMAGE;
                case LOCAL -> target == Setting.BINDIR;
                case EXTERNAL -> target == Setting.URL;
            };
        }
    }

    static List<ServerSpec> read(Entries entries) {
        entries.keepHighest(TARGETS.toArray(Setting[]::new));
        Kind kind = entries.value(Setting.SERVER, text -> Words.choice(text, Kind.class));
        settleConflicts(entries, kind);
        boolean stated = entries.has(Setting.SERVER);
        double cpus = entries.value(Setting.CPUS, Words::positive);
        long memory = entries.value(Setting.MEMORY, Quantities::bytes);

        if (entries.has(Setting.URL) || (stated && kind == Kind.EXTERNAL)) {
            if (TARGETS.stream().anyMatch(target -> target != Setting.URL && entries.has(target))) {
                throw entries.error(Setting.URL, "an external server cannot be combined with pg, image or bindir.");
            }
            refuseLimits(entries);
            return List.of(new ServerSpec.External(
                    entries.optional(Setting.URL, text -> text).orElse(null),
                    entries.optional(Setting.ADMIN_URL, text -> text).orElse(null)));
        }
        if (entries.layer(Setting.ADMIN_URL) == Entry.Layer.COMMAND) {
            throw entries.error(Setting.ADMIN_URL, "it goes with url, which names the pooler that the clients use.");
        }
        entries.remove(Setting.ADMIN_URL);
        if (stated && kind == Kind.LOCAL && !entries.has(Setting.BINDIR)) {
            throw entries.error(Setting.SERVER, "local needs bindir, the folder that holds initdb and postgres.");
        }
        List<Integer> majors = TARGETS.stream().anyMatch(entries::has)
                ? entries.list(Setting.PG, text -> Words.integer(text, 10, 99))
                : List.of(Integer.valueOf(Setting.PG.defaultValue()));
        List<ServerSpec> servers = new ArrayList<>();
        for (int major : majors) {
            servers.add(
                    stated && kind == Kind.CONTAINER
                            ? new ServerSpec.Container("postgres:" + major, cpus, memory)
                            : new ServerSpec.Embedded(major));
        }
        servers.addAll(entries.list(Setting.IMAGE, image -> new ServerSpec.Container(image, cpus, memory)));
        servers.addAll(entries.list(Setting.BINDIR, text -> new ServerSpec.Local(Quantities.existingPath(text))));
        if (servers.stream().noneMatch(ServerSpec.Container.class::isInstance)) {
            refuseLimits(entries);
        }
        return List.copyOf(servers);
    }

    /** Where {@code server} and a target disagree, the higher layer wins. */
    private static void settleConflicts(Entries entries, Kind kind) {
        for (Setting target : TARGETS) {
            if (entries.has(target) && entries.has(Setting.SERVER) && !kind.takes(target)) {
                int order = entries.layer(Setting.SERVER).compareTo(entries.layer(target));
                if (order == 0) {
                    throw entries.error(
                            target,
                            "it does not go with server=" + kind.name().toLowerCase(Locale.ROOT)
                                    + ". Leave one of them out.");
                }
                entries.remove(order > 0 ? target : Setting.SERVER);
            }
        }
    }

    /** A limit that the command asks for and no server obeys would misdescribe the results. */
    private static void refuseLimits(Entries entries) {
        for (Setting limit : List.of(Setting.CPUS, Setting.MEMORY)) {
            if (entries.layer(limit) == Entry.Layer.COMMAND) {
                throw entries.error(limit, "only a container has limits. Add server=container or an image.");
            }
            entries.remove(limit);
        }
    }
}
