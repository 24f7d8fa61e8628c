package org.permbench.injector;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.permbench.input.PermbenchVersion;
import org.permbench.input.Resources;
import org.permbench.input.SetupException;
import org.permbench.input.SourceFile;
import org.permbench.server.Servers;
import org.permbench.settings.InjectorSettings;

/** The Kubernetes objects of a run's injectors. The Job and its Secret have the same name. */
record JobManifest(InjectorSettings settings, String name) {
    static final String CONTAINER = "injector";
    static final ObjectMapper JSON = new ObjectMapper();

    private static final String SECRET_KEY = "password";
    /** Long enough to read why a pod ended. */
    private static final int SECONDS_AFTER_END = 10;

    /** An Indexed Job that ends with its first pod, or if its pods do not start. Kubernetes then removes it. */
    ObjectNode job() throws InterruptedException {
        ObjectNode job = object("batch/v1", "Job");
        ObjectNode pod = pod();
        pod.remove(List.of("apiVersion", "kind"));
        job.putObject("spec")
                .put("completionMode", "Indexed")
                .put("completions", settings.count())
                .put("parallelism", settings.count())
                .put("backoffLimit", 0)
                .put("activeDeadlineSeconds", KubernetesJob.START_LIMIT.toSeconds())
                .put("ttlSecondsAfterFinished", SECONDS_AFTER_END)
                .set("template", pod);
        return job;
    }

    /** It belongs to the Job, and goes with it. */
    ObjectNode secret(String jobUid, String password) {
        ObjectNode secret = object("v1", "Secret");
        secret.withObject("/metadata")
                .putArray("ownerReferences")
                .addObject()
                .put("apiVersion", "batch/v1")
                .put("kind", "Job")
                .put("name", name)
                .put("uid", jobUid);
        secret.putObject("data").put(SECRET_KEY, password.getBytes(StandardCharsets.UTF_8));
        return secret;
    }

    String image() {
        return settings.image().orElse("permbench-injector:" + PermbenchVersion.get());
    }

    static JsonNode parse(String json) {
        try {
            return JSON.readTree(json);
        } catch (JsonProcessingException e) {
            throw new SetupException("injectors: kubectl's answer is not JSON: " + e.getOriginalMessage(), e);
        }
    }

    private ObjectNode object(String apiVersion, String kind) {
        ObjectNode object =
                JSON.createObjectNode().put("apiVersion", apiVersion).put("kind", kind);
        ObjectNode metadata = object.putObject("metadata").put("name", name);
        settings.namespace().ifPresent(namespace -> metadata.put("namespace", namespace));
        return object;
    }

    /** There is no CPU limit: a throttled injector would add its pauses to every latency. */
    private ObjectNode pod() throws InterruptedException {
        ObjectNode pod = (ObjectNode) parse(Resources.text(JobManifest.class, "pod.json"));
        ObjectNode container = pod.withObject("/spec/containers/0").put("image", image());
        ArrayNode variables = container.putArray("env");
        variables.addObject().put("name", "JAVA_TOOL_OPTIONS").put("value", String.join(" ", JvmOptions.of(settings)));
        variables
                .addObject()
                .put("name", Injector.PASSWORD)
                .withObject("/valueFrom/secretKeyRef")
                .put("name", name)
                .put("key", SECRET_KEY);
        String memory = (settings.memoryBytes() >> 20) + "Mi";
        container
                .withObject("/resources/requests")
                .put("cpu", Math.max(1, Math.round(settings.cpus() * 1000)) + "m")
                .put("memory", memory);
        container.withObject("/resources/limits").put("memory", memory);
        return settings.template().isPresent() ? merged(pod, settings.template().get()) : pod;
    }

    /** kubectl merges lists by name, as Kubernetes users expect, and needs no cluster for it. */
    private ObjectNode merged(ObjectNode pod, SourceFile template) throws InterruptedException {
        ObjectNode merged;
        try {
            Path patch = Files.writeString(Servers.temporaryFolder().resolve("template"), template.text());
            merged = (ObjectNode) parse(new Kubectl(Optional.empty())
                    .run(pod.toString(), "patch", "--local", "--filename=-", "--patch-file=" + patch, "--output=json"));
        } catch (IOException | SetupException e) {
            throw new SetupException(
                    template.name() + " cannot be merged into the injectors' pod. " + e.getMessage(), e);
        }
        Set<String> keys = new TreeSet<>();
        merged.fieldNames().forEachRemaining(keys::add);
        if (!merged.path("kind").asText().equals("Pod")
                || !Set.of("apiVersion", "kind", "metadata", "spec").containsAll(keys)
                || merged.path("spec").has("template")) {
            throw new SetupException(
                    template.name() + ": a pod template has the keys metadata and spec, as a Pod has.");
        }
        for (JsonNode container : merged.at("/spec/containers")) {
            if (!container.has("image")) {
                throw new SetupException(template.name() + ": the container "
                        + container.path("name").asText() + " has no image. To change the injector's own, name it "
                        + CONTAINER + ".");
            }
        }
        return merged;
    }
}
