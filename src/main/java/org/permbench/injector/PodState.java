package org.permbench.injector;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.Optional;
import java.util.Set;

/** What Kubernetes says of one injector's pod. */
record PodState(JsonNode pod) {
    private static final Set<String> HOPELESS =
            Set.of("ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName", "RunContainerError");

    String name() {
        return pod.at("/metadata/name").asText();
    }

    int index() {
        return pod.at("/metadata/annotations/batch.kubernetes.io~1job-completion-index")
                .asInt();
    }

    boolean isRunning() {
        return state().has("running");
    }

    /** Why it has ended, or can never start. */
    Optional<String> failure() {
        JsonNode ended = state().path("terminated");
        if (ended.path("reason").asText().equals("OOMKilled")) {
            return Optional.of("pod " + name() + " ran out of memory. Raise injector-memory");
        }
        if (pod.at("/status/phase").asText().equals("Failed")
                && pod.path("status").has("reason")) {
            return Optional.of("pod " + name() + " failed: " + reason(pod.path("status")));
        }
        if (pod.path("metadata").has("deletionTimestamp")) {
            return Optional.of("pod " + name() + " was deleted");
        }
        if (!ended.isMissingNode()) {
            return Optional.of("pod " + name() + " ended with code "
                    + ended.path("exitCode").asInt() + " (" + reason(ended) + ")");
        }
        JsonNode waiting = state().path("waiting");
        return HOPELESS.contains(waiting.path("reason").asText())
                ? Optional.of("pod " + name() + " cannot start from the image "
                        + container().path("image").asText() + ": " + reason(waiting) + ". Check injector-image")
                : Optional.empty();
    }

    /** What holds it up for now. That may pass, as when a node is about to be freed. */
    Optional<String> obstacle() {
        for (JsonNode condition : pod.at("/status/conditions")) {
            if (condition.path("reason").asText().equals("Unschedulable")) {
                return Optional.of("pod " + name() + " cannot be scheduled: "
                        + condition.path("message").asText().replaceFirst("\\.$", "")
                        + ". Lower injector-cpus, injector-memory or injectors");
            }
        }
        JsonNode waiting = state().path("waiting");
        return waiting.path("reason").asText().endsWith("Error")
                ? Optional.of("pod " + name() + " cannot start: " + reason(waiting))
                : Optional.empty();
    }

    private JsonNode state() {
        return container().path("state");
    }

    private JsonNode container() {
        return pod.at("/status/containerStatuses")
                .valueStream()
                .filter(status -> status.path("name").asText().equals(JobManifest.CONTAINER))
                .findFirst()
                .orElse(MissingNode.getInstance());
    }

    private static String reason(JsonNode state) {
        String message = state.path("message").asText().strip();
        return state.path("reason").asText() + (message.isEmpty() ? "" : ", " + message.replaceAll("\\s+", " "));
    }
}
