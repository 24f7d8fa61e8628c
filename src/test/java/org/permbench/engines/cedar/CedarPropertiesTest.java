package org.permbench.engines.cedar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.permbench.engines.cedar.Store.text;

import com.cedarpolicy.model.policy.Policy;
import com.fasterxml.jackson.databind.JsonNode;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** Seeded properties. {@code -Dcedar.effort=20} tries twenty times as many seeds. */
class CedarPropertiesTest extends StoreFixture {
    private static final int EFFORT = Integer.getInteger("cedar.effort", 1);

    @Test
    void decisionsReasonsAndFailingPoliciesAreThoseOfCedarJava() throws Exception {
        List<Store.Decision> seen = new ArrayList<>();
        for (int seed = 0; seed < 12 * EFFORT; seed++) {
            Random random = new Random(seed);
            World world = new World(random, 25, seed % 3, 0.1);
            seen.addAll(compare(world, random, 12, "seed " + seed));
        }
        assertThat(seen)
                .anyMatch(Store.Decision::allowed)
                .anyMatch(decision -> !decision.allowed() && !decision.reasons().isEmpty())
                .anyMatch(decision -> !decision.failing().isEmpty());
    }

    @Test
    void expressionsAreRefusedAndEvaluatedAsByCedarJava() throws Exception {
        for (int seed = 0; seed < 6 * EFFORT; seed++) {
            Random random = new Random(seed);
            World world = new World(random, 0, 0, 0);
            Expressions expressions = new Expressions(random);
            for (int i = 0; i < 120; i++) {
                String text = "permit (principal, action, resource) when { %s };".formatted(expressions.of('b', i % 4));
                if (Reference.parses(text, false)) {
                    world.policies.put(text, text);
                } else {
                    assertThat(accepts(text)).as(text).isFalse();
                }
            }
            assertThat(compare(world, random, 4, "seed " + seed))
                    .allMatch(decision -> decision.reasons().size() > 10);
        }
    }

    @Test
    void aPolicyWithACharacterCutOutIsAcceptedExactlyIfCedarJavaAcceptsIt() throws Exception {
        Random random = new Random(1);
        for (String text : new World(random, 150 * EFFORT, 1, 0.5).policies.values()) {
            int cut = random.nextInt(text.length());
            String damaged = text.substring(0, cut) + text.substring(cut + 1);
            assertThat(accepts(damaged)).as(damaged).isEqualTo(Reference.parses(damaged, false));
        }
    }

    @Test
    void theJsonFormOfAPolicyMeansTheSameToCedarJava() throws Exception {
        Random random = new Random(2);
        World world = new World(random, 80, 2, 0.05);
        world.load(store);
        world.templates.clear();
        world.links.clear();
        for (JsonNode policy : store.json("select jsonb_agg(p) from permissions.cedar_policies() p")) {
            String id = policy.get("policy_id").asText();
            world.policies.put(
                    id, Policy.fromJson(id, policy.get("est").toString()).getSource());
        }
        assertThat(ask(world, random, 10, "JSON")).anyMatch(Store.Decision::allowed);
    }

    @Test
    void aListIsExactlyTheStoredEntitiesWhoseCheckIsTrue() throws Exception {
        int partial = 0;
        for (int seed = 0; seed < 30 * EFFORT; seed++) {
            Random random = new Random(seed);
            World world = new World(random, 8, seed % 3 - 1, seed % 2 * 0.2);
            world.load(store);
            for (int i = 0; i < 6; i++) {
                JsonNode caller = Store.uid(World.NAMES.get(random.nextInt(World.NAMES.size())));
                store.become(caller.get("type").asText(), caller.get("id").asText());
                String action = world.anyAction();
                for (String type : World.TYPES) {
                    List<String> allowed = checkEach(world, text(caller), action, type);
                    assertThat(store.list(action, type))
                            .as("seed %d: %s, %s, %s", seed, caller, action, type)
                            .containsExactlyInAnyOrderElementsOf(allowed);
                    partial += allowed.size() == 1 ? 1 : 0;
                }
            }
        }
        assertThat(partial).isGreaterThan(30);
    }

    /** The ids whose check is true. A check must be the full decision, but false where a forbid fails. */
    private List<String> checkEach(World world, String caller, String action, String type) throws Exception {
        Set<String> forbids = new TreeSet<>(
                store.database.column("select policy_id from permissions.cedar_policies() where effect = 'forbid'"));
        List<String> ids = new ArrayList<>();
        for (JsonNode entity : world.entities) {
            JsonNode uid = entity.get("uid");
            if (uid.get("type").asText().equals(type)) {
                Store.Decision full = store.decide(caller, action, text(uid), null, null);
                boolean allowed = store.check(action, text(uid));
                assertThat(allowed)
                        .isEqualTo(full.allowed() && full.failing().stream().noneMatch(forbids::contains));
                if (allowed) {
                    ids.add(uid.get("id").asText());
                }
            }
        }
        return ids;
    }

    private List<Store.Decision> compare(World world, Random random, int requests, String name) throws Exception {
        world.load(store);
        List<Store.Decision> decisions = ask(world, random, requests, name);
        store.database.column("delete from permissions.cedar_entities");
        String principal = World.anyUid(random);
        String action = world.anyAction();
        String resource = World.anyUid(random);
        JsonNode context = world.fields();
        assertThat(store.decide(principal, action, resource, context, world.entities))
                .as("%s, with the entities in the request", name)
                .isEqualTo(new Reference(world).decide(principal, action, resource, context));
        return decisions;
    }

    private List<Store.Decision> ask(World world, Random random, int requests, String name) throws Exception {
        Reference reference = new Reference(world);
        List<Store.Decision> decisions = new ArrayList<>();
        for (int i = 0; i < requests; i++) {
            String principal = World.anyUid(random);
            String action = world.anyAction();
            String resource = World.anyUid(random);
            JsonNode context = world.fields();
            Store.Decision expected = reference.decide(principal, action, resource, context);
            Store.Decision actual = store.decide(principal, action, resource, context, null);
            String request = "%s: %s, %s, %s, %s".formatted(name, principal, action, resource, context);
            assertThat(actual.failing()).as(request).containsExactlyElementsOf(expected.failing());
            assertThat(actual.reasons()).as(request).containsExactlyElementsOf(expected.reasons());
            assertThat(actual.allowed()).as(request).isEqualTo(expected.allowed());
            decisions.add(actual);
        }
        return decisions;
    }

    private boolean accepts(String text) throws SQLException {
        try {
            store.policy("candidate", text);
            return true;
        } catch (SQLException e) {
            if (!e.getSQLState().equals("42601")) {
                throw e;
            }
            return false;
        }
    }
}
