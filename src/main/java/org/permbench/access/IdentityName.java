package org.permbench.access;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Names a workload's identity by its inputs, so that the same one has the same name in another database. */
public final class IdentityName {
    private static final int LONGEST_VALUE = 60;
    private static final Pattern SUBJECT = Pattern.compile("\"sub\"\\s*:\\s*\"([^\"]{1,60})\"");

    /** What changes each time that a token is made: its times, and the ids of the token and its session. */
    private static final Pattern OF_THE_MOMENT = Pattern.compile(
            "\"(?:exp|iat|nbf|auth_time|timestamp|jti|sid|session_id|nonce)\"\\s*:\\s*(?:\"[^\"]*\"|[\\d.]+)|\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d:\\d\\d(?:\\.\\d+)?");

    private IdentityName() {}

    /** An input without what depends on the moment at which the feeder ran. */
    public static String lasting(String value) {
        return OF_THE_MOMENT.matcher(value).replaceAll("*");
    }

    /** Such as {@code tenant=3 (page)}. */
    static String of(String workload, Map<String, String> inputs) {
        return inputs.isEmpty()
                ? "the identity of " + workload
                : inputs.entrySet().stream()
                        .map(input -> input.getKey() + "=" + brief(lasting(input.getValue())))
                        .collect(Collectors.joining(", ", "", " (" + workload + ")"));
    }

    /** A long value is given by its subject or its start, and a hash that tells it from others. */
    private static String brief(String value) {
        if (value.length() <= LONGEST_VALUE) {
            return value;
        }
        Matcher subject = SUBJECT.matcher(value);
        return (subject.find()
                        ? "sub " + subject.group(1)
                        : value.substring(0, value.offsetByCodePoints(0, LONGEST_VALUE / 4)) + "...")
                + " #" + Integer.toHexString(value.hashCode());
    }
}
