package org.permbench.server;

import java.util.Optional;
import org.permbench.endpoint.Endpoint;

/** One database for one variant. It is closed when the JVM exits, if not before. */
public interface Database extends AutoCloseable {
    /** Logs in as the database's owner, who is a superuser on a managed server. */
    Endpoint owner();

    /** The owner's name on the server, which behind a pooler may not be the name that it logs in with. */
    String ownerRole();

    /** Where clients log in unless the suite names a role. */
    default Endpoint defaultLogin() {
        return owner();
    }

    /** Whether clients reach the server through a pooler that is not ours. */
    default boolean isBehindPooler() {
        return false;
    }

    /** Whether the owner does too. */
    default boolean isOwnerBehindPooler() {
        return false;
    }

    /** Logs in as another role, which must exist by now. */
    Endpoint login(String role);

    /**
     * Creates a role that cannot log in, that the owner can switch to, and that goes with the database.
     *
     * @return its real name, which on an external server is private to this database
     */
    String createRole(String wanted);

    /** Whether permbench started the server. */
    boolean managed();

    ServerInfo info();

    /** Why a managed server died, if it did. */
    Optional<String> causeOfDeath();

    /** How to reach the database, and how to remove it, once it has been kept. Holds no password. */
    String keptAt();

    /** Removes all that was created, unless it is to be kept. Any thread may call it, more than once. */
    @Override
    void close();
}
