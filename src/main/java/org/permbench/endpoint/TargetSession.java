package org.permbench.endpoint;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import org.permbench.input.SetupException;

/** libpq's {@code target_session_attrs}: the kind of server that the URL must lead to. */
enum TargetSession {
    ANY,
    READ_WRITE,
    READ_ONLY,
    PRIMARY,
    STANDBY,
    /** With one host there is no choice to make. */
    PREFER_STANDBY;

    static TargetSession of(String text) {
        return Arrays.stream(values())
                .filter(target -> target.text().equals(text))
                .findFirst()
                .orElseThrow(() -> new SetupException("target_session_attrs must be one of "
                        + Arrays.stream(values()).map(TargetSession::text).collect(Collectors.joining(", ")) + "."));
    }

    void require(boolean standby, boolean readOnly) {
        boolean met =
                switch (this) {
                    case ANY, PREFER_STANDBY -> true;
                    case READ_WRITE -> !readOnly;
                    case READ_ONLY -> readOnly;
                    case PRIMARY -> !standby;
                    case STANDBY -> standby;
                };
        if (!met) {
            throw new SetupException(
                    "target_session_attrs=" + text() + ": the server is a " + (standby ? "standby" : "primary")
                            + ", and its sessions are " + (readOnly ? "read-only." : "read-write."));
        }
    }

    private String text() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
