package org.permbench.gatling;

import io.gatling.commons.stats.Status;
import io.gatling.core.stats.StatsEngine;
import java.util.List;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.jdk.javaapi.CollectionConverters;

/** Gatling's log of requests. Any thread may write to it. */
final class RequestLog {
    private static final Status OK = Status.apply("OK");
    private static final Status KO = Status.apply("KO");

    private final StatsEngine engine;

    RequestLog(StatsEngine engine) {
        this.engine = engine;
    }

    /** Gatling's report is not ours to escape, so users' text reaches it without any character that markup could read. */
    static String plain(String text) {
        return text.replaceAll("[^\\p{L}\\p{N} _.,:;/()=+-]", "_");
    }

    /** A request that failed has a message. The name must be {@link #plain}. */
    void request(
            String scenario,
            List<String> groups,
            String name,
            long startMillis,
            long endMillis,
            @Nullable String failure) {
        engine.logResponse(
                scenario,
                CollectionConverters.asScala(groups).toList(),
                name,
                startMillis,
                endMillis,
                failure == null ? OK : KO,
                Option.empty(),
                Option.apply(failure == null ? null : plain(failure)));
    }

    /** A request that takes no time, and that an assertion watches. */
    void verdict(String scenario, String name, @Nullable String failure) {
        long now = System.currentTimeMillis();
        request(scenario, List.of(), name, now, now, failure);
    }
}
