package org.permbench.access;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.permbench.client.Transcript;
import org.permbench.suite.Access;

/**
 * What to survey.
 *
 * @param phase names the survey, and pairs it with that of another database
 * @param role the tested role, by its real name
 * @param stranger if empty, the role without any identity stands for the stranger
 * @param anonymous the script of the anonymous role
 * @param identities candidates from the workloads, of which the first that differ are surveyed
 * @param timeout for each statement of an identity's script
 */
public record SurveyRequest(
        String phase,
        Access access,
        String role,
        Optional<Transcript> stranger,
        Optional<Transcript> anonymous,
        List<Identity> identities,
        SurveyEffort effort,
        Duration timeout) {}
