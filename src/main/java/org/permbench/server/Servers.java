package org.permbench.server;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.permbench.cleanup.Leftovers;
import org.permbench.cleanup.RunFolder;
import org.permbench.endpoint.ExternalAddress;
import org.permbench.input.SetupException;
import org.permbench.jdbc.SqlErrors;

/** Opens databases on servers of every kind. Each failure is a {@link SetupException}. */
public final class Servers {
    private Servers() {}

    /** Finds what can be found wrong without starting or contacting a server. */
    public static void validate(ServerSpec spec) {
        if (spec instanceof ServerSpec.Embedded embedded) {
            EmbeddedBinaries.locate(embedded.major());
        } else if (spec instanceof ServerSpec.Local local) {
            Build.validate(local.bindir());
        } else if (spec instanceof ServerSpec.Container container) {
            ContainerServer.validate(container);
        } else if (spec instanceof ServerSpec.External external) {
            external.address().home();
            external.adminAddress().ifPresent(ExternalAddress::home);
        }
    }

    /** Starts a new server with one database, or on an external server creates one. Several may be open at once. */
    public static Database open(ServerSpec spec, DatabaseRequest request) {
        validate(spec);
        try {
            if (spec instanceof ServerSpec.External external) {
                return new ExternalDatabase(external.address(), external.adminAddress(), request);
            }
            if (request.existing()) {
                throw new SetupException("An existing database is on a server of your own: name it with url.");
            }
            if (spec instanceof ServerSpec.Container container) {

                return ManagedDatabase.open(new ContainerServer(container, request.keep()), "container", request);
            }
            if (spec instanceof ServerSpec.Local local) {
                return ManagedDatabase.open(new Postmaster(local.bindir(), request.keep()), "local", request);
            }
            Path bindir = EmbeddedBinaries.bindir(((ServerSpec.Embedded) spec).major());
            return ManagedDatabase.open(new Postmaster(bindir, request.keep()), "embedded", request);
        } catch (SQLException e) {
            throw new SetupException("Cannot prepare the server " + spec.label() + ": " + SqlErrors.reason(e) + ".", e);
        } catch (IOException e) {
            throw new SetupException("Cannot prepare the server " + spec.label() + ": " + e, e);
        }
    }

    /**
     * Removes what killed runs left on this machine, and marks this run as live.
     *
     * @return lines to print: what was found, and a warning for each other live run
     */
    public static List<String> sweep() {
        return Leftovers.run();
    }

    /** A new private folder that goes when the JVM exits, or with the next sweep if it is killed. */
    public static Path temporaryFolder() {
        try {
            return Files.createTempDirectory(RunFolder.get(), "files-");
        } catch (IOException e) {
            throw new SetupException("Cannot create a folder in " + RunFolder.root() + ": " + e, e);
        }
    }

    /** A port of the loopback address on which nothing listens just now. */
    public static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
