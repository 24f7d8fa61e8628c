package org.permbench.engines.cedar;

import com.cedarpolicy.BasicAuthorizationEngine;
import com.cedarpolicy.model.AuthorizationRequest;
import com.cedarpolicy.model.AuthorizationResponse;
import com.cedarpolicy.model.AuthorizationSuccessResponse;
import com.cedarpolicy.model.entity.Entity;
import com.cedarpolicy.model.exception.AuthException;
import com.cedarpolicy.model.exception.InternalException;
import com.cedarpolicy.model.policy.LinkValue;
import com.cedarpolicy.model.policy.Policy;
import com.cedarpolicy.model.policy.PolicySet;
import com.cedarpolicy.model.policy.TemplateLink;
import com.cedarpolicy.model.schema.Schema;
import com.cedarpolicy.value.EntityUID;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** What Cedar's own implementation says about a {@link World}. */
final class Reference {
    private final Set<Entity> entities = new HashSet<>();
    private final PolicySet policies;

    Reference(World world) throws IOException {
        for (JsonNode entity : world.entities) {
            entities.add(Entity.parse(entity.toString()));
        }
        policies = new PolicySet(
                policies(world.policies),
                policies(world.templates),
                world.links.stream().map(Reference::link).toList());
    }

    static boolean parses(String text, boolean template) {
        try {
            return (template ? Policy.parsePolicyTemplate(text) : Policy.parseStaticPolicy(text)) != null;
        } catch (InternalException refused) {
            return false;
        }
    }

    CedarStore.Decision decide(String principal, String action, String resource, JsonNode context)
            throws IOException, AuthException {
        // Only an entity's attributes can be read from JSON, so the context travels as one.
        Entity carrier = Entity.parse(
                CedarStore.entity("Context:c").set("attrs", context).toString());
        AuthorizationResponse response = new BasicAuthorizationEngine()
                .isAuthorized(
                        new AuthorizationRequest(uid(principal), uid(action), uid(resource), carrier.attrs),
                        policies,
                        entities);
        AuthorizationSuccessResponse answer = response.success.orElseThrow(() -> new AssertionError(response));
        TreeSet<String> failing = new TreeSet<>();
        answer.getErrors().forEach(error -> failing.add(error.getPolicyId()));
        return new CedarStore.Decision(answer.isAllowed(), new TreeSet<>(answer.getReason()), failing);
    }

    private static Set<Policy> policies(Map<String, String> texts) {
        return texts.entrySet().stream()
                .map(text -> new Policy(text.getValue(), text.getKey()))
                .collect(Collectors.toSet());
    }

    private static TemplateLink link(World.Link link) {
        List<LinkValue> values = new ArrayList<>();
        if (link.principal() != null) {
            values.add(new LinkValue("?principal", uid(link.principal())));
        }
        if (link.resource() != null) {
            values.add(new LinkValue("?resource", uid(link.resource())));
        }
        return new TemplateLink(link.template(), link.id(), values);
    }

    private static EntityUID uid(String text) {
        // This parser takes only Cedar's own spelling, which escapes an apostrophe.
        return EntityUID.parse(text.replace("'", "\\'")).orElseThrow();
    }

    static boolean parsesSchema(String text) {
        try {
            return Schema.parse(text.startsWith("{") ? Schema.JsonOrCedar.Json : Schema.JsonOrCedar.Cedar, text)
                    != null;
        } catch (InternalException refused) {
            return false;
        }
    }

    /**
     * Decides with a schema. The library's own classes would read a bare uid as a record before the schema could, so the JSON goes
     * straight to its native call. {@code request} has the principal, the action and the resource, as {@code Type:id}.
     */
    static CedarStore.Decision decideBySchema(
            String schema, Map<String, String> policies, String entities, List<String> request, String context)
            throws Exception {
        ObjectNode call =
                CedarStore.JSON.createObjectNode().put("schema", schema).put("validateRequest", true);
        call.set("principal", CedarStore.uid(request.get(0)));
        call.set("action", CedarStore.uid(request.get(1)));
        call.set("resource", CedarStore.uid(request.get(2)));
        call.set("context", CedarStore.JSON.readTree(context));
        call.set("entities", CedarStore.JSON.readTree(entities));
        call.withArray("entities").forEach(entity -> ((ObjectNode) entity).withArray("parents"));
        call.putObject("policies").set("staticPolicies", CedarStore.JSON.valueToTree(policies));
        Method jni = BasicAuthorizationEngine.class.getDeclaredMethod("callCedarJNI", String.class, String.class);
        jni.setAccessible(true);
        JsonNode answer =
                CedarStore.JSON.readTree((String) jni.invoke(null, "AuthorizationOperation", call.toString()));
        if (!answer.has("response")) {
            throw new AssertionError(answer);
        }
        TreeSet<String> reasons = new TreeSet<>();
        answer.at("/response/diagnostics/reason").forEach(id -> reasons.add(id.asText()));
        return new CedarStore.Decision(
                answer.at("/response/decision").asText().equals("allow"),
                reasons,
                new TreeSet<>(answer.at("/response/diagnostics/errors").findValuesAsText("policyId")));
    }
}
