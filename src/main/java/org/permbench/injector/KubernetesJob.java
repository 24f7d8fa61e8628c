package org.permbench.injector;

import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.permbench.cleanup.Lifetime;
import org.permbench.cleanup.Token;
import org.permbench.input.SetupException;
import org.permbench.settings.InjectorSettings;

/** Injectors as the pods of an Indexed Job. The run attaches to each pod's standard streams, so nothing listens on a port. */
final class KubernetesJob implements InjectorHost {
    /** For all pods to start, with the pull of their image. After it Kubernetes ends the Job, even if the run is gone. */
    static final Duration START_LIMIT = Duration.ofMinutes(5);

    private static final Duration OBSTACLE_LIMIT = Duration.ofSeconds(20);
    private static final Duration POLL = Duration.ofMillis(500);
    private static final int POLLS_FOR_CAUSE = 6;

    private final JobManifest manifest;
    private final Kubectl kubectl;
    private final Lifetime lifetime = new Lifetime(this::remove, false);
    private final List<Process> attached = new CopyOnWriteArrayList<>();
    private volatile boolean created;

    KubernetesJob(InjectorSettings settings) {
        manifest = new JobManifest(settings, "permbench-" + Token.unique());
        kubectl = new Kubectl(settings.namespace());
    }

    @Override
    public List<Process> start(String password) throws InterruptedException {
        String job = manifest.job().toString();
        synchronized (lifetime) {
            if (lifetime.ended()) {
                throw new InterruptedException();
            }
            created = true;
            // The Job comes first, so that the Secret never exists without an owner.
            String uid = kubectl.run(job, "create", "--filename=-", "--output=jsonpath={.metadata.uid}");
            kubectl.run(manifest.secret(uid.strip(), password).toString(), "create", "--filename=-", "--output=name");
        }
        awaitPods().forEach(pod -> attached.add(kubectl.attach(pod.name())));
        // From here on the injectors end by themselves when the run does, however long that takes.
        kubectl.run(
                "",
                "patch",
                "job",
                manifest.name(),
                "--type=merge",
                "--patch={\"spec\":{\"activeDeadlineSeconds\":null}}");
        return List.copyOf(attached);
    }

    /** A pod's status follows its end by a moment. */
    @Override
    public Optional<String> causeOfEnd(int index) throws InterruptedException {
        for (int poll = 0; poll < POLLS_FOR_CAUSE; poll++) {
            Optional<PodState> pod;
            try {
                pod = pods().stream().filter(each -> each.index() == index).findFirst();
            } catch (SetupException e) {
                return Optional.ofNullable(e.getMessage());
            }
            Optional<String> cause = pod.isEmpty()
                    ? Optional.of("its pod was deleted")
                    : pod.get().failure();
            if (cause.isPresent()) {
                return cause;
            }
            Thread.sleep(POLL.toMillis());
        }
        return Optional.empty();
    }

    @Override
    public void close() {
        lifetime.end();
    }

    private List<PodState> awaitPods() throws InterruptedException {
        int count = manifest.settings().count();
        long start = System.nanoTime();
        long clearSince = start;
        while (true) {
            List<PodState> pods = pods();
            if (pods.stream().filter(PodState::isRunning).count() == count) {
                return pods;
            }
            Optional<String> obstacle = pods.size() < count
                    ? refusal()
                    : pods.stream().flatMap(pod -> pod.obstacle().stream()).findFirst();
            long now = System.nanoTime();
            clearSince = obstacle.isEmpty() ? now : clearSince;
            // When one pod fails, Kubernetes deletes the others.
            Optional<String> failure = pods.stream()
                    .flatMap(pod -> pod.failure().stream())
                    .min(Comparator.comparing(cause -> cause.endsWith("was deleted")));
            if (failure.isEmpty() && now - clearSince > OBSTACLE_LIMIT.toNanos()) {
                failure = obstacle;
            }
            if (failure.isEmpty()
                    && now - start > START_LIMIT.minus(OBSTACLE_LIMIT).toNanos()) {
                failure = Optional.of(
                        "only " + pods.stream().filter(PodState::isRunning).count() + " of " + count
                                + " pods started within " + START_LIMIT.toMinutes() + " minutes");
            }
            if (failure.isPresent()) {
                throw new SetupException("injectors: " + failure.get() + ".");
            }
            Thread.sleep(POLL.toMillis());
        }
    }

    /** Why the cluster does not let the Job create a pod: a quota, say. */
    private Optional<String> refusal() throws InterruptedException {
        return JobManifest.parse(kubectl.run(
                        "",
                        "get",
                        "events",
                        "--field-selector=reason=FailedCreate,involvedObject.name=" + manifest.name(),
                        "--output=json"))
                .path("items")
                .valueStream()
                .map(event ->
                        "the cluster refuses a pod: " + event.path("message").asText())
                .findFirst();
    }

    /** In the order of their indexes. */
    private List<PodState> pods() throws InterruptedException {
        return JobManifest.parse(
                        kubectl.run("", "get", "pods", "--selector=job-name=" + manifest.name(), "--output=json"))
                .path("items")
                .valueStream()
                .map(PodState::new)
                .sorted(Comparator.comparingInt(PodState::index))
                .toList();
    }

    private void remove() throws IOException {
        try {
            if (created) {
                kubectl.run("", "delete", "job,secret", manifest.name(), "--ignore-not-found", "--wait=false");
            }
        } catch (SetupException | InterruptedException e) {
            if (!attached.isEmpty()) {
                throw new IOException(
                        "could not remove the Job " + manifest.name()
                                + ", which Kubernetes does when its pods have ended. " + e.getMessage(),
                        e);
            }
        } finally {
            attached.forEach(process -> process.toHandle().destroyForcibly());
        }
    }
}
