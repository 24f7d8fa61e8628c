package org.permbench.client;

/** A transaction cannot go on, through no fault of the server. The interpreter adds the place. */
final class ScriptFault extends RuntimeException {
    private static final long serialVersionUID = 1L;

    ScriptFault(String message) {
        super(message, null, false, false);
    }
}
