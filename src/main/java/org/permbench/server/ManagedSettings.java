package org.permbench.server;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.permbench.input.SetupException;

/** The conditions that all managed servers share, whatever their version and the host's locale. */
final class ManagedSettings {
    /** Checksums are the default from version 18 on. */
    static final List<String> INITDB = List.of("--encoding=UTF8", "--locale=C", "--data-checksums");

    private static final int STOCK_CONNECTIONS = 100;
    private static final int SPARE_CONNECTIONS = 10;
    private static final Set<String> OURS = Set.of(
            "cluster_name",
            "config_file",
            "data_directory",
            "hba_file",
            "include",
            "include_dir",
            "include_if_exists",
            "listen_addresses",
            "port",
            "unix_socket_directories");

    private ManagedSettings() {}

    static Map<String, String> of(DatabaseRequest request) {
        Map<String, String> settings = new TreeMap<>(Map.of(
                "fsync", "off",
                "full_page_writes", "off",
                "timezone", "UTC",
                "log_timezone", "UTC",
                "client_min_messages", "warning",
                // After a crash the caches are cold and the run is void, so let it show.
                "restart_after_crash", "off"));
        settings.put(
                "max_connections",
                Integer.toString(Math.max(STOCK_CONNECTIONS, request.connections() + SPARE_CONNECTIONS)));
        request.settings().forEach((name, value) -> settings.put(name.toLowerCase(Locale.ROOT), value));
        for (String name : OURS) {
            if (settings.containsKey(name)) {
                throw new SetupException("set." + name + ": permbench decides this for the servers that it starts."
                        + " Start your own server, and name it with url.");
            }
        }
        return settings;
    }
}
