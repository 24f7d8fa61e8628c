package org.permbench.result;

/**
 * Something that the access survey found wrong.
 *
 * @param leak true if it ends the run, and false for a warning
 * @param message names the route and the remedy
 */
public record AccessFinding(boolean leak, String relation, String command, String message) {}
