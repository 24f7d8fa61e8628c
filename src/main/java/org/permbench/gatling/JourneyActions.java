package org.permbench.gatling;

import java.util.Iterator;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.permbench.input.SetupException;
import org.permbench.load.Measurement;
import org.permbench.run.Journey;
import scala.jdk.javaapi.CollectionConverters;

/** What a virtual user does on a journey. A wrong answer, like an error, is a failed request. */
final class JourneyActions {
    private JourneyActions() {}

    /** Runs a workload once, on one of the journey's connections. */
    static ThreadedAction.Task transaction(String workload, Supplier<Journey> journey) {
        String name = RequestLog.plain(workload);
        return new ThreadedAction.Task(work -> journey.get().threads().execute(work), (session, log, asked) -> {
            long start = System.currentTimeMillis() - (System.nanoTime() - asked) / 1_000_000;
            Journey.Response response = journey.get()
                    .transact(
                            workload,
                            CollectionConverters.asJava(session.asScala().attributes()),
                            asked);
            log.request(
                    session.scenario(),
                    session.groups(),
                    name,
                    start,
                    start + (response.nanos() + 999_999) / 1_000_000,
                    response.failure());
            return response.failure() == null ? session : session.markAsFailed();
        });
    }

    /** Repeats a workload through a window, on a connection of the user's own, and then logs its samples. */
    static ThreadedAction.Task repetition(String workload, Journey journey) {
        String name = RequestLog.plain(workload);
        return ThreadedAction.onOwnThread((session, log, asked) -> {
            String failure;
            try {
                Measurement measured = journey.repeat(workload);
                measured.handOver((part, right, start, end) -> {
                    if (right) {
                        log.request(session.scenario(), session.groups(), name, start, end, null);
                    }
                });
                if (measured.stride() > 1) {
                    System.out.println(
                            name + ": Gatling gets 1 in " + measured.stride() + " of this user's transactions.");
                }
                failure = measured.firstProblem().orElse(null);
            } catch (SetupException e) {
                failure = e.getMessage();
            }
            if (failure == null) {
                return session;
            }
            // An even share could miss a rare failure, so failures are one request of their own.
            log.verdict(session.scenario(), name, failure);
            return session.markAsFailed();
        });
    }

    /** An endless Gatling feeder of the inputs of random rows of a workload's feeder. */
    static Iterator<Map<String, Object>> feeder(String workload, Supplier<Journey> journey) {
        return Stream.generate(() -> journey.get().inputs(workload)).iterator();
    }
}
