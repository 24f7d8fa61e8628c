package org.permbench.generate;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.permbench.synthesize.IdentityChoice;

/**
 * What {@code init --from} was given.
 *
 * @param sources files or folders of SQL, or one URL
 * @param settings those that choose the server to work on, and {@code var.NAME} for the set-up's placeholders
 */
public record InitRequest(
        Path folder,
        List<String> sources,
        Optional<String> role,
        List<IdentityChoice> identities,
        Map<String, String> settings) {}
