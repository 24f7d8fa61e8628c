package org.permbench.server;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.permbench.endpoint.ConnectionUrl;
import org.permbench.endpoint.ExternalAddress;
import org.permbench.input.SetupException;

/** Which server to run on. */
public sealed interface ServerSpec {
    /** A short name for plans and reports. It never holds a password. */
    String label();

    /** The PostgreSQL binaries that come with permbench. */
    record Embedded(int major) implements ServerSpec {
        @Override
        public String label() {
            return "pg" + major;
        }
    }

    /** A container of this image. A limit is capped at what the host has, and 0 means none. */
    record Container(String image, double cpus, long memoryBytes) implements ServerSpec {
        @Override
        public String label() {
            return image;
        }
    }

    /** A build on this machine, by the folder that holds its {@code initdb} and {@code postgres}. */
    record Local(Path bindir) implements ServerSpec {
        @Override
        public String label() {
            return bindir.toString();
        }
    }

    /**
     * Someone else's server, by a JDBC or {@code postgres://} URL, or without one by the PG* variables.
     *
     * @param adminUrl another way to the same server, for all but the clients' own connections
     */
    record External(@Nullable String url, @Nullable String adminUrl) implements ServerSpec {
        public External(@Nullable String url) {
            this(url, null);
        }

        ExternalAddress address() {
            return new ExternalAddress(url, System.getenv());
        }

        Optional<ExternalAddress> adminAddress() {
            try {
                return Optional.ofNullable(adminUrl).map(admin -> new ExternalAddress(admin, System.getenv()));
            } catch (SetupException e) {
                throw new SetupException("admin-url: " + e.getMessage(), e);
            }
        }

        /** The host, port and database, if the URL is well formed enough to tell them from a password. */
        @Override
        public String label() {
            try {
                return url == null ? "external" : ConnectionUrl.place(url);
            } catch (SetupException malformed) {
                return "external";
            }
        }

        @Override
        public String toString() {
            return "External[" + label() + "]";
        }
    }
}
