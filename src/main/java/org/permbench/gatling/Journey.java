package org.permbench.gatling;

import io.gatling.javaapi.core.Session;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.permbench.answer.Outcome;
import org.permbench.client.Client;
import org.permbench.client.Feed;
import org.permbench.client.Job;
import org.permbench.input.SetupException;
import org.permbench.script.Value;
import org.permbench.seed.Jobs;
import org.permbench.suite.Workload;
import scala.jdk.javaapi.CollectionConverters;

/** One workload as a part of virtual users' journeys, where the Gatling session says who the user is. */
final class Journey {
    /** When the last reply arrived, and what was wrong, if anything. */
    record Result(long endNanos, @Nullable String failure) {}

    private final Jobs jobs;
    private final Workload workload;
    private final Feed feed;
    private final Map<List<String>, Job> jobsByColumns = new ConcurrentHashMap<>();
    private final Map<List<String>, Map<List<Value>, List<List<Value>>>> rowsByKey = new ConcurrentHashMap<>();

    Journey(Jobs jobs, Workload workload) {
        this.jobs = jobs;
        this.workload = workload;
        this.feed = jobs.feed(workload.feeder());
    }

    Feed feed() {
        return feed;
    }

    /** Without the answers, which would outlive their transaction in the session. */
    Iterator<Map<String, Object>> inputs(long seed) {
        Random random = new Random(seed);
        return Stream.generate(() -> {
                    List<Value> row = feed.rows().get(random.nextInt(feed.rows().size()));
                    Map<String, Object> record = new HashMap<>();
                    for (int i = 0; i < row.size(); i++) {
                        if (!Feed.isAnswer(feed.columns().get(i)) && !(row.get(i) instanceof Value.Null)) {
                            record.put(feed.columns().get(i), row.get(i).text());
                        }
                    }
                    return record;
                })
                .iterator();
    }

    Result transact(Connections connections, Session session) {
        try {
            Map<String, Value> values = values(session);
            Job job = jobsByColumns.computeIfAbsent(
                    List.copyOf(values.keySet()), columns -> jobs.of(workload, new Feed(columns, List.of())));
            Client client = connections.current();
            client.feed(job, new ArrayList<>(values.values()));
            client.execute(job);
            long end = System.nanoTime();
            Outcome outcome = client.judge(job);
            if (outcome.isFatal()) {
                connections.discard();
            }
            return new Result(end, outcome.isRight() ? null : outcome.message());
        } catch (SetupException e) {
            return new Result(System.nanoTime(), e.getMessage());
        }
    }

    /** The session's attributes, and the rest of a feeder row that agrees with them. */
    private Map<String, Value> values(Session session) {
        Map<String, Value> values = new LinkedHashMap<>();
        CollectionConverters.asJava(session.asScala().attributes()).forEach((name, value) -> {
            if (name.matches("\\w+")
                    && (value instanceof CharSequence
                            || value instanceof Number
                            || value instanceof Boolean
                            || value instanceof UUID)) {
                values.put(name, value instanceof Boolean bool ? new Value.Bool(bool) : Feed.value(value.toString()));
            }
        });
        List<String> known = feed.columns().stream()
                .filter(column -> !Feed.isAnswer(column) && values.containsKey(column))
                .toList();
        List<Value> key = known.stream().map(values::get).toList();
        List<List<Value>> rows = rowsByKey.computeIfAbsent(known, this::index).get(key);
        if (rows == null) {
            throw new SetupException(
                    "the feeder of " + workload.name() + " has no row with the session's " + String.join(", ", known));
        }
        List<Value> row = rows.get(ThreadLocalRandom.current().nextInt(rows.size()));
        for (int i = 0; i < row.size(); i++) {
            values.putIfAbsent(feed.columns().get(i), row.get(i));
        }
        return values;
    }

    private Map<List<Value>, List<List<Value>>> index(List<String> columns) {
        return feed.rows().stream()
                .collect(Collectors.groupingBy(row -> columns.stream()
                        .map(column -> row.get(feed.columns().indexOf(column)))
                        .toList()));
    }
}
