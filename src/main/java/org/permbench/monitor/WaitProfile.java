package org.permbench.monitor;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.permbench.result.Diagnosis.Wait;

/** How often the clients' backends were found in each wait event. */
record WaitProfile(Map<String, Long> samples) {
    private static final String CLIENT = "Client:";
    private static final double WORTH_A_MENTION = 0.15;
    private static final int FEWEST_SAMPLES = 20;

    boolean isEmpty() {
        return samples.isEmpty();
    }

    List<Wait> shares() {
        return largestFirst(samples);
    }

    /** The share of samples in which a backend had nothing to do until its client moved. */
    double waitingForClients() {
        return shares().stream()
                .filter(wait -> wait.event().startsWith(CLIENT))
                .mapToDouble(Wait::share)
                .sum();
    }

    /** The main activity in plain words, and the second if it matters. Empty where there are too few samples to tell. */
    String summary(boolean paced) {
        Map<String, Long> activities = new TreeMap<>();
        samples.forEach((event, count) -> activities.merge(activity(event, paced), count, Long::sum));
        List<Wait> ranked = largestFirst(activities);
        if (samples.values().stream().mapToLong(Long::longValue).sum() < FEWEST_SAMPLES) {
            return "";
        }
        String summary =
                percent(ranked.get(0).share()) + " of the time " + ranked.get(0).event();
        if (ranked.size() > 1 && ranked.get(1).share() >= WORTH_A_MENTION) {
            summary +=
                    ", " + percent(ranked.get(1).share()) + " " + ranked.get(1).event();
        }
        return summary;
    }

    static String percent(double share) {
        return Math.round(100 * share) + "%";
    }

    private static String activity(String event, boolean paced) {
        if (event.startsWith(CLIENT)) {
            return paced ? "idle" : "waiting for the client, the network or a free core";
        }
        if (event.matches("(?i)(IO|LWLock):WAL.*")) {
            return "waiting on the write-ahead log";
        }
        return switch (event) {
            case "CPU" -> "running on the CPU";
            case "Lock:transactionid", "Lock:tuple", "Lock:spectoken" -> "waiting on row locks";
            case "Lock:relation" -> "waiting on table locks";
            case "Lock:advisory" -> "waiting on advisory locks";
            case "Timeout:PgSleep" -> "sleeping in pg_sleep";
            case "IPC:SyncRep" -> "waiting on synchronous replication";
            default ->
                switch (event.substring(0, event.indexOf(':') + 1)) {
                    case "IO:" -> "waiting on disk reads and writes";
                    case "IPC:" -> "waiting on other server processes";
                    case "LWLock:" -> "waiting on the internal lock " + event.substring("LWLock:".length());
                    default -> "waiting on " + event;
                };
        };
    }

    private static List<Wait> largestFirst(Map<String, Long> counts) {
        double total =
                (double) counts.values().stream().mapToLong(Long::longValue).sum();
        return counts.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .map(entry -> new Wait(entry.getKey(), entry.getValue().doubleValue() / total))
                .toList();
    }
}
