package org.permbench.engines.cedar;

import static org.permbench.engines.cedar.CedarStore.JSON;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Random entities, policies, templates and links. Some of the names that they use are not stored. */
final class World {
    static final List<String> TYPES = List.of("user", "Team", "App::Doc", "App");
    static final List<String> ACTIONS = List.of("Action:read", "Action:edit", "App::Action:all");
    static final List<String> NAMES = TYPES.stream()
            .flatMap(type -> List.of(type + ":a", type + ":a b", type + ":'\"é\\").stream())
            .toList();

    record Link(String id, String template, String principal, String resource) {}

    final ArrayNode entities = JSON.createArrayNode();
    final Map<String, String> policies = new LinkedHashMap<>();
    final Map<String, String> templates = new LinkedHashMap<>();
    final List<Link> links = new ArrayList<>();

    private final Random random;
    private final Expressions expressions;

    /** A world of about {@code size} policies, whose conditions nest to {@code depth}, or are absent if it is -1. */
    World(Random random, int size, int depth, double forbids) {
        this.random = random;
        expressions = new Expressions(random);
        addEntities(NAMES);
        addEntities(ACTIONS);
        for (int i = 0; i < size; i++) {
            int slots = random.nextInt(3) == 0 ? 1 + random.nextInt(3) : 0;
            String text = policy(slots, depth, random.nextDouble() < forbids);
            if (!Reference.parses(text, slots != 0)) {
                continue;
            }
            (slots == 0 ? policies : templates).put("p" + i, text);
            for (int n = 0; slots != 0 && n < 3; n++) {
                links.add(new Link(
                        "p" + i + "_" + n,
                        "p" + i,
                        (slots & 1) == 0 ? null : anyUid(random),
                        (slots & 2) == 0 ? null : anyUid(random)));
            }
        }
    }

    static String anyUid(Random random) {
        return CedarStore.text(CedarStore.uid(NAMES.get(random.nextInt(NAMES.size()))));
    }

    String anyAction() {
        return CedarStore.text(CedarStore.uid(pick(ACTIONS)));
    }

    void load(CedarStore store) throws SQLException {
        store.clear();
        store.putJson(entities);
        for (var policy : policies.entrySet()) {
            store.policy(policy.getKey(), policy.getValue());
        }
        for (var template : templates.entrySet()) {
            store.template(template.getKey(), template.getValue());
        }
        for (Link link : links) {
            store.link(link.id(), link.template(), link.principal(), link.resource());
        }
    }

    /** Attributes or a context, a few of them missing. */
    ObjectNode fields() {
        ObjectNode fields = JSON.createObjectNode()
                .put("n", random.nextInt(3))
                .put("b", random.nextBoolean())
                .put("s", pick(List.of("a", "a*b", "_%\\", "é\n", "1.5")));
        fields.set("e", reference());
        fields.putArray("es").add(reference()).add(reference());
        fields.putArray("set").add(random.nextInt(3)).add(random.nextInt(3));
        fields.putObject("r").put("n", random.nextInt(3)).put("a b", 1);
        fields.putObject("ip").putObject("__extn").put("fn", "ip").put("arg", pick(List.of("10.0.0.1", "0::1")));
        fields.putObject("d").putObject("__extn").put("fn", "decimal").put("arg", pick(List.of("1.5", "-1.250")));
        return fields.without(pick(List.of("n", "b", "s", "e", "es", "set", "r", "ip", "d")));
    }

    private JsonNode reference() {
        return JSON.createObjectNode().set("__entity", CedarStore.uid(pick(NAMES)));
    }

    private void addEntities(List<String> names) {
        List<String> order = new ArrayList<>(names);
        Collections.shuffle(order, random);
        for (int i = 0; i < order.size(); i++) {
            String[] parents = order.subList(0, i).stream()
                    .filter(name -> random.nextInt(4) == 0)
                    .toArray(String[]::new);
            ObjectNode entity = CedarStore.entity(order.get(i), parents).set("attrs", fields());
            entity.putObject("tags").put(pick(List.of("a", "")), random.nextInt(3));
            if (random.nextInt(6) != 0) {
                entities.add(entity);
            }
        }
    }

    private String policy(int slots, int depth, boolean forbid) {
        String action = pick(List.of(
                "",
                "",
                " == " + anyAction(),
                " in " + anyAction(),
                " in [" + expressions.several(2, ", ", this::anyAction) + "]"));
        return "%s (%s, action%s, %s) %s;"
                .formatted(
                        forbid ? "forbid" : "permit",
                        clause("principal", (slots & 1) != 0),
                        action,
                        clause("resource", (slots & 2) != 0),
                        expressions.several(
                                depth < 0 ? 0 : 2,
                                " ",
                                () -> pick(List.of("when", "unless")) + " { " + expressions.of('b', depth) + " }"));
    }

    private String clause(String variable, boolean slot) {
        String target = slot ? "?" + variable : anyUid(random);
        String is = " is " + pick(TYPES);
        List<String> forms =
                List.of(" == " + target, " in " + target, " in " + target, is + " in " + target, is, "", "");
        return variable + pick(slot ? forms.subList(0, 4) : forms);
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
