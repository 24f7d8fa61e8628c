package org.permbench.result;

/** An error, a timeout or a wrong answer, and how often it happened. */
public record Problem(String message, long count) {}
