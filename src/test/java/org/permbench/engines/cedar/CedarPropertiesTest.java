package org.permbench.engines.cedar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.permbench.engines.cedar.CedarStore.text;

import com.cedarpolicy.model.policy.Policy;
import com.fasterxml.jackson.databind.JsonNode;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Seeded properties. {@code -Dcedar.effort=20} tries twenty times as many seeds. */
class CedarPropertiesTest extends CedarFixture {
    private static final int EFFORT = Integer.getInteger("cedar.effort", 1);

    private static final String DATETIMES =
            "2024-02-29 2024-02-29T00:00:00Z 2024-02-28T23:00:00.000-0100 2024-02-29T11:35:07.123+0530"
                    + " 1969-12-31T23:59:59.999Z 0000-01-01 0000-01-01T00:00:00+2359 0000-02-29 9999-12-31T23:59:59.999-2359 1970-01-01T00:20:00-0030"
                    + " 2023-02-29 2024-13-01 2024-01-00 2024-01-01T24:00:00Z 2024-01-01T00:00:60Z 2024-01-01T00:00:00 2024-01-01T00:00:00.1Z 2024-01-01T00:00:00+2400 2024-1-01";
    private static final String DURATIONS =
            "0ms 1d 24h -1ms -1d2h3m4s5ms 90m 5m3ms 007s 9223372036854775807ms -9223372036854775808ms 106751991167d"
                    + " 9223372036854775808ms 106751991168d - 1 1s1m 1d1d 1.5h +1s";

    @Test
    void decisionsReasonsAndFailingPoliciesAreThoseOfCedarJava() throws Exception {
        List<CedarStore.Decision> seen = new ArrayList<>();
        for (int seed = 0; seed < 12 * EFFORT; seed++) {
            Random random = new Random(seed);
            World world = new World(random, 25, seed % 3, 0.1);
            seen.addAll(compare(world, random, 12, "seed " + seed));
        }
        assertThat(seen)
                .anyMatch(CedarStore.Decision::allowed)
                .anyMatch(decision -> !decision.allowed() && !decision.reasons().isEmpty())
                .anyMatch(decision -> !decision.failing().isEmpty());
    }

    @Test
    void expressionsAreRefusedAndEvaluatedAsByCedarJava() throws Exception {
        for (int seed = 0; seed < 6 * EFFORT; seed++) {
            Random random = new Random(seed);
            World world = new World(random, 0, 0, 0);
            Expressions expressions = new Expressions(random);
            for (int i = 0; i < 240; i++) {
                String text = "permit (principal, action, resource) when { %s };".formatted(expressions.of('b', i % 4));
                if (Reference.parses(text, false)) {
                    world.policies.put(text, text);
                } else {
                    assertThat(accepts(text)).as(text).isFalse();
                }
            }
            assertThat(compare(world, random, 4, "seed " + seed))
                    .extracting(decision -> decision.reasons().size())
                    .allMatch(held -> held > 10);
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
        assertThat(ask(world, random, 10, "JSON")).anyMatch(CedarStore.Decision::allowed);
    }

    @Test
    void aListIsExactlyTheStoredEntitiesWhoseCheckIsTrue() throws Exception {
        int partial = 0;
        for (int seed = 0; seed < 30 * EFFORT; seed++) {
            Random random = new Random(seed);
            World world = new World(random, 8, seed % 3 - 1, seed % 2 * 0.2);
            world.load(store);
            for (int i = 0; i < 6; i++) {
                JsonNode caller = CedarStore.uid(World.NAMES.get(random.nextInt(World.NAMES.size())));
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
                CedarStore.Decision full = store.decide(caller, action, text(uid), null, null);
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

    private List<CedarStore.Decision> compare(World world, Random random, int requests, String name) throws Exception {
        world.load(store);
        List<CedarStore.Decision> decisions = ask(world, random, requests, name);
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

    private List<CedarStore.Decision> ask(World world, Random random, int requests, String name) throws Exception {
        Reference reference = new Reference(world);
        List<CedarStore.Decision> decisions = new ArrayList<>();
        for (int i = 0; i < requests; i++) {
            String principal = World.anyUid(random);
            String action = world.anyAction();
            String resource = World.anyUid(random);
            JsonNode context = world.fields();
            CedarStore.Decision expected = reference.decide(principal, action, resource, context);
            CedarStore.Decision actual = store.decide(principal, action, resource, context, null);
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

    @Test
    void timesAreReadAndWorkedOutAsByCedarJava() throws Exception {
        Random random = new Random(3);
        World world = new World(random, 0, 0, 0);
        List<String> times = new ArrayList<>();
        for (String text : DATETIMES.split(" ", -1)) {
            Stream.of("", ".toDate()", ".offset(duration(\"-9223372036854775807ms\")).toDate()")
                    .forEach(method -> times.add(
                            "datetime(\"%s\")%s.durationSince(datetime(\"1970-01-01\"))".formatted(text, method)));
            times.add("datetime(\"%s\").toTime()".formatted(text));
        }
        Stream.of(DURATIONS.split(" ", -1)).forEach(text -> times.add("duration(\"%s\")".formatted(text)));
        for (String time : times) {
            // Between them, these comparisons tell the sign and the part below a second.
            for (String test : List.of(
                    "%s.toDays() > 0",
                    "%s < duration(\"0ms\")",
                    "%1$s.toMilliseconds() - %1$s.toSeconds() * 1000 == 0",
                    "%1$s.toMinutes() == %1$s.toHours() * 60")) {
                String text = "permit (principal, action, resource) when { %s };".formatted(test.formatted(time));
                world.policies.put(text, text);
            }
        }
        CedarStore.Decision decision = compare(world, random, 1, "times").get(0);
        assertThat(decision.reasons()).hasSizeGreaterThan(50);
        assertThat(decision.failing()).hasSizeGreaterThan(50);
    }
}
