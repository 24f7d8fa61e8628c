package org.permbench.server;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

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

    /** Someone else's server, by a JDBC or {@code postgres://} URL, or without one by the PG* variables. */
    record External(@Nullable String url) implements ServerSpec {
        /** The hosts and the database alone, as a password may stand before or after them. */
        @Override
        public String label() {
            if (url == null) {
                return "external";
            }
            String place = url.replaceFirst("(?s)^[^/]*//", "");
            int query = place.indexOf('?');
            if (query >= 0 && place.indexOf('@', query) >= 0 && !url.startsWith("jdbc:")) {
                return "external";
            }
            place = query < 0 ? place : place.substring(0, query);
            place = place.substring(place.lastIndexOf('@') + 1);
            return place.matches("[\\w.,:\\[\\]-]+/[\\w.-]*|[\\w.-]+(:\\d+)?") ? place : "external";
        }

        @Override
        public String toString() {
            return "External[" + label() + "]";
        }
    }
}
