package org.permbench.injector;

/** An injector that has ended or fallen silent. Nothing of the window under way counts, as a part of it is missing. */
public final class InjectorLost extends RuntimeException {
    private static final long serialVersionUID = 1L;

    InjectorLost(String message) {
        super(message);
    }
}
