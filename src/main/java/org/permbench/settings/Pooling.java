package org.permbench.settings;

import java.util.List;
import java.util.Optional;
import org.permbench.input.SetupException;
import org.permbench.input.Words;
import org.permbench.pooler.PoolMode;
import org.permbench.pooler.PoolerSpec;

/**
 * The poolers to put in front of each server.
 *
 * @param modes never empty
 * @param size empty unless it was given
 */
public record Pooling(List<PoolMode> modes, Optional<Integer> size, String program, Optional<String> image) {
    private static final int USUAL_SIZE = 20;
    private static final int LARGEST_SIZE = 10_000;

    static Pooling read(Entries entries) {
        List<PoolMode> modes = entries.list(Setting.POOLER, text -> Words.choice(text, PoolMode.class));
        entries.keepHighest(Setting.PGBOUNCER, Setting.PGBOUNCER_IMAGE);
        if (entries.has(Setting.PGBOUNCER) && entries.has(Setting.PGBOUNCER_IMAGE)) {
            throw entries.error(Setting.PGBOUNCER_IMAGE, "it replaces pgbouncer. Give only one of them.");
        }
        if (entries.layer(Setting.POOL_SIZE) == Entry.Layer.COMMAND && !entries.isGiven(Setting.POOLER.key())) {
            throw entries.error(Setting.POOL_SIZE, "there is no pool. Add pooler=transaction or pooler=session.");
        }
        return new Pooling(
                modes,
                entries.optional(Setting.POOL_SIZE, text -> Words.integer(text, 1, LARGEST_SIZE)),
                entries.optional(
                                Setting.PGBOUNCER,
                                text -> text.equals("pgbouncer")
                                        ? text
                                        : Quantities.path(text).toString())
                        .orElse("pgbouncer"),
                entries.optional(Setting.PGBOUNCER_IMAGE, text -> text));
    }

    public boolean isWanted() {
        return modes.stream().anyMatch(mode -> mode != PoolMode.NONE);
    }

    /** The pooler for up to so many clients; empty for the mode {@code none}. */
    public Optional<PoolerSpec> spec(PoolMode mode, int clients) {
        int least = mode == PoolMode.SESSION ? clients : 1;
        if (size.filter(given -> given < least).isPresent()) {
            throw new SetupException(
                    "pooler=session gives each client a server connection for as long as it is connected, so with pool-size="
                            + size.orElseThrow() + " the rest of " + clients
                            + " clients would wait for ever. Raise pool-size, leave it out, or use pooler=transaction.");
        }
        return mode == PoolMode.NONE
                ? Optional.empty()
                : Optional.of(new PoolerSpec(mode, size.orElse(Math.max(USUAL_SIZE, least)), program, image));
    }
}
