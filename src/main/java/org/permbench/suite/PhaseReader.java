package org.permbench.suite;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.permbench.input.ConfigNode;
import org.permbench.input.Suggestions;
import org.permbench.settings.Draw;

/** Reads a suite's phases, in order, so that a mix can name the workloads before it. */
final class PhaseReader {
    private static final List<String> WORKLOAD_KEYS = List.of(
            "name",
            "script",
            "feeder",
            "draw",
            "answer",
            "probes",
            "before-seed",
            "vacuum",
            "verify",
            "without-rls",
            "recorded");

    private final SuiteFiles files;
    private final Map<String, Workload> workloads = new LinkedHashMap<>();
    private final Set<String> phaseNames = new HashSet<>();
    private final Set<String> stepNames = new HashSet<>();

    PhaseReader(SuiteFiles files) {
        this.files = files;
    }

    Phase phase(ConfigNode phase) {
        phase.allowOnly("name", "seed", "seed-estimate", "vacuum", "facts", "checksum", "probes", "workloads", "mixes");
        return new Phase(
                uniqueName(phase, phaseNames),
                files.sql(phase.list("seed")),
                phase.find("seed-estimate").map(Formulas::parse),
                phase.flag("vacuum", false),
                phase.find("facts").map(files::file),
                phase.find("checksum").map(this::checksum),
                phase.list("probes").stream()
                        .map(probe -> probe(probe, probe.get("script"), Answer.DEFAULT))
                        .toList(),
                phase.list("workloads").stream().map(this::ownWorkload).toList(),
                phase.list("mixes").stream().map(this::mix).toList());
    }

    private Checksum checksum(ConfigNode checksum) {
        ConfigNode script = checksum.allowOnly("script", "feeder", "parallel").get("script");
        return new Checksum(
                files.script(script),
                files.feeder(checksum.get("feeder"), files.file(script)),
                checksum.flag("parallel", false));
    }

    private Probe probe(ConfigNode probe, ConfigNode script, Answer otherwise) {
        probe.allowOnly("name", "script", "feeder", "answer", "before-seed", "warn");
        return new Probe(
                probe.get("name").text(),
                files.script(script),
                feeder(probe, script),
                probe.find("answer").map(PhaseReader::answer).orElse(otherwise),
                probe.flag("before-seed", false),
                probe.flag("warn", false));
    }

    private Workload ownWorkload(ConfigNode node) {
        node.allowOnly(WORKLOAD_KEYS.toArray(String[]::new));
        Workload workload = workload(uniqueName(node, stepNames), node);
        workloads.put(workload.name(), workload);
        return workload;
    }

    private Workload workload(String name, ConfigNode node) {
        ConfigNode script = node.get("script");
        Answer answer = node.find("answer").map(PhaseReader::answer).orElse(Answer.DEFAULT);
        return new Workload(
                name,
                files.file(script),
                files.script(script),
                feeder(node, script),
                node.find("draw").map(draw -> draw.choice(Draw.class)).orElse(Draw.UNIFORM),
                new Answer(
                        answer.statement(),
                        answer.column(),
                        answer.ordered(),
                        answer.checks(),
                        node.find("recorded").map(recorded -> recorded.choice(Answer.Recorded.class))),
                node.list("probes").stream()
                        .map(probe -> probe.find("script")
                                .map(own -> probe(probe, own, Answer.DEFAULT))
                                .orElseGet(() -> probe(probe, script, answer)))
                        .toList(),
                node.flag("before-seed", false),
                node.flag("vacuum", false),
                node.find("verify").map(files::script),
                node.flag("without-rls", false));
    }

    private Optional<Feeder> feeder(ConfigNode owner, ConfigNode script) {
        return owner.find("feeder").map(feeder -> files.feeder(feeder, files.file(script)));
    }

    private static Answer answer(ConfigNode answer) {
        answer.allowOnly("statement", "column", "ordered");
        return new Answer(
                count(answer, "statement", 1),
                answer.find("column").map(ConfigNode::text),
                answer.flag("ordered", true));
    }

    private Mix mix(ConfigNode mix) {
        mix.allowOnly("name", "workloads", "order", "on-request", "clients", "transactions", "warmup-transactions");
        Set<String> memberNames = new HashSet<>();
        List<Mix.Member> members = mix.get("workloads").items().stream()
                .map(member -> member(member, memberNames))
                .filter(member -> member.weight() > 0)
                .toList();
        if (members.isEmpty()) {
            throw mix.get("workloads").error("a mix needs a workload with a weight above 0.");
        }
        return new Mix(
                uniqueName(mix, stepNames),
                members,
                mix.find("order").map(order -> order.choice(Mix.Order.class)).orElse(Mix.Order.RANDOM),
                mix.flag("on-request", false),
                count(mix, "clients", 1),
                count(mix, "transactions", 1),
                count(mix, "warmup-transactions", 0));
    }

    private Mix.Member member(ConfigNode member, Set<String> taken) {
        List<String> keys = new ArrayList<>(WORKLOAD_KEYS);
        keys.add("weight");
        String name = uniqueName(member.allowOnly(keys.toArray(String[]::new)), taken);
        boolean reference =
                Set.of("name", "weight").containsAll(member.members().keySet());
        Workload workload = reference ? workloads.get(name) : workload(name, member);
        if (workload == null) {
            throw member.get("name").error(Suggestions.unknown("workload", name, workloads.keySet()));
        }
        workloads.putIfAbsent(name, workload);
        return new Mix.Member(workload, count(member, "weight", 0).orElse(1));
    }

    private static Optional<Integer> count(ConfigNode owner, String key, int least) {
        return owner.find(key).map(node -> node.integer(least));
    }

    private static String uniqueName(ConfigNode owner, Set<String> taken) {
        ConfigNode node = owner.get("name");
        String name = node.text();
        if (name.isBlank() || name.chars().anyMatch(Character::isISOControl)) {
            throw node.error("a name must be one line of text.");
        }
        if (!taken.add(name)) {
            throw node.error("the name \"" + name + "\" is used twice.");
        }
        return name;
    }
}
