package org.permbench.run;

import java.time.temporal.Temporal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.permbench.client.Feed;
import org.permbench.client.Job;
import org.permbench.input.SetupException;
import org.permbench.script.Value;
import org.permbench.seed.Jobs;
import org.permbench.suite.Workload;

/** One workload as a part of users' journeys, where each user's attributes say who it is. */
final class JourneyWorkload {
    /** The job for a user's values, and those values in the order of its columns. */
    record Call(Job job, List<Value> row) {}

    final Workload workload;
    final Feed feed;

    private final Jobs jobs;
    private final Random random;
    private final Map<List<String>, Job> jobsByColumns = new ConcurrentHashMap<>();
    private final Map<List<String>, Map<List<Value>, List<List<Value>>>> rowsByKey = new ConcurrentHashMap<>();

    JourneyWorkload(Jobs jobs, Workload workload, long seed) {
        this.jobs = jobs;
        this.workload = workload;
        this.feed = jobs.feed(workload.feeder());
        this.random = new Random(seed);
    }

    /** The job that runs on the feeder's rows alone. */
    Job job() {
        return jobs.of(workload, feed);
    }

    /** A random row, without the answers, which would outlive their transaction among the user's attributes. */
    Map<String, Object> inputs() {
        List<Value> row = feed.rows().get(random.nextInt(feed.rows().size()));
        Map<String, Object> inputs = new HashMap<>();
        for (int i = 0; i < row.size(); i++) {
            if (!Feed.isAnswer(feed.columns().get(i)) && !(row.get(i) instanceof Value.Null)) {
                inputs.put(feed.columns().get(i), row.get(i).text());
            }
        }
        return inputs;
    }

    /** The user's attributes, and the rest of a feeder row that agrees with them. */
    Call call(Map<String, Object> attributes) {
        Map<String, Value> values = new TreeMap<>();
        attributes.forEach((name, value) -> {
            if (value instanceof Boolean bool) {
                values.put(name, new Value.Bool(bool));
            } else if (value instanceof CharSequence
                    || value instanceof Number
                    || value instanceof UUID
                    || value instanceof Temporal) {
                values.put(name, Feed.value(value.toString()));
            }
        });
        List<String> known = feed.columns().stream()
                .filter(column -> !Feed.isAnswer(column) && values.containsKey(column))
                .toList();
        List<List<Value>> rows = rowsByKey
                .computeIfAbsent(known, this::index)
                .get(known.stream().map(values::get).toList());
        if (rows == null) {
            throw new SetupException(
                    "the feeder of " + workload.name() + " has no row with the session's " + String.join(", ", known));
        }
        List<Value> drawn = rows.get(random.nextInt(rows.size()));
        for (int i = 0; i < drawn.size(); i++) {
            values.putIfAbsent(feed.columns().get(i), drawn.get(i));
        }
        List<Value> row = List.copyOf(values.values());
        return new Call(
                jobsByColumns.computeIfAbsent(
                        List.copyOf(values.keySet()), columns -> jobs.of(workload, new Feed(columns, List.of(row)))),
                row);
    }

    private Map<List<Value>, List<List<Value>>> index(List<String> columns) {
        return feed.rows().stream()
                .collect(Collectors.groupingBy(row -> columns.stream()
                        .map(column -> row.get(feed.columns().indexOf(column)))
                        .toList()));
    }
}
