package org.permbench.explain;

import java.sql.SQLException;
import org.permbench.jdbc.Queries;
import org.permbench.script.SqlText;

/**
 * A connection of the database's owner, in a transaction in which a script has run up to its main statement. It can do
 * as the owner what the tested role may not, and go back to being that role.
 *
 * @param login the role that the load logs in as
 * @param role the one that the script has taken
 * @param ownDatabase whether permbench made the database, so that locks in it hinder nobody
 */
record OwnerSession(Queries queries, boolean superuser, String login, String role, boolean ownDatabase) {
    /** All that the work does is undone. */
    <T> T asOwner(Queries.Trial<T> work) throws SQLException {
        return queries.undoing(() -> {
            queries.run(superuser ? "set local session authorization default" : "set local role none");
            return work.run();
        });
    }

    /** Within {@link #asOwner}. */
    void resumeRole() throws SQLException {
        queries.run((superuser ? "set local session authorization " + SqlText.identifier(login) + "; " : "")
                + "set local role " + SqlText.identifier(role));
    }
}
