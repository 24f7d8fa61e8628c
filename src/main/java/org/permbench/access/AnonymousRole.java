package org.permbench.access;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.permbench.input.SetupException;
import org.permbench.jdbc.Queries;
import org.permbench.suite.Access;

/** Finds the second role of a survey, which has no identity. */
final class AnonymousRole {
    /** PostgREST's convention, which Supabase follows. */
    private static final String USUAL = "anon";

    private AnonymousRole() {}

    /** The suite's {@code anonymous-role}, or else the usual one if the login can switch to it. */
    static Optional<String> find(Queries login, SurveyRequest request) throws SQLException {
        String role = request.access().anonymousRole().orElse(USUAL);
        if (role.equals(Access.NO_ROLE) || role.equals(request.role())) {
            return Optional.empty();
        }
        List<Boolean> usable = login.query(SurveySql.text("anonymous-role"), row -> row.getBoolean(1), role);
        if (usable.contains(true)) {
            return Optional.of(role);
        }
        if (request.access().anonymousRole().isEmpty() && request.anonymous().isEmpty()) {
            return Optional.empty();
        }
        throw new SetupException("anonymous-role: "
                + (usable.isEmpty()
                        ? "the role " + role + " does not exist. Create it in the suite's set-up."
                        : "the login cannot switch to the role " + role + ". Grant it that role."));
    }
}
