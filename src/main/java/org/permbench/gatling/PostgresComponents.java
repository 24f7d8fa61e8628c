package org.permbench.gatling;

import static io.gatling.javaapi.core.CoreDsl.atOnceUsers;
import static io.gatling.javaapi.core.CoreDsl.scenario;

import io.gatling.core.CoreComponents;
import io.gatling.core.protocol.Protocol;
import io.gatling.core.protocol.ProtocolComponents;
import io.gatling.core.session.Session;
import io.gatling.javaapi.core.PopulationBuilder;
import io.gatling.javaapi.core.ScenarioBuilder;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.permbench.input.SetupException;
import org.permbench.plan.Plan;
import org.permbench.run.Journey;
import org.permbench.settings.Setting;
import org.permbench.settings.Settings;
import org.permbench.settings.Traffic;
import org.permbench.suite.WorkloadDefinition;
import scala.Function1;
import scala.jdk.javaapi.CollectionConverters;
import scala.runtime.BoxedUnit;

/**
 * One protocol's part in a simulation. Its actions tell it their workloads while Gatling builds the scenarios, the first
 * virtual user starts its run, and the simulation's end ends that.
 */
final class PostgresComponents implements Protocol, ProtocolComponents {
    private static final String JOURNEY_GATE = "seeds and checks";

    private final GatlingAdapter gatling = new GatlingAdapter(GatlingConsole.Shown.ESSENTIAL);
    private final Map<String, String> defaults;
    private final OptionalInt connections;
    private final SimulationScope scope;
    private boolean swept;
    private boolean hasJourney;
    private volatile @Nullable GatlingRun run;

    PostgresComponents(Map<String, String> defaults, OptionalInt connections, SimulationScope scope) {
        this.defaults = new HashMap<>(defaults);
        this.connections = connections;
        this.scope = scope;
    }

    SimulationScope scope() {
        return scope;
    }

    PopulationBuilder sweep(ScenarioBuilder scenario, LoadProfile load) {
        if (swept || !scenario.wrapped.actionBuilders().forall(WorkloadBuilder.Measure.class::isInstance)) {
            throw new SetupException(
                    "A simulation has one sweep, whose scenario holds only measure(...) actions, one after another."
                            + " For pauses and other actions, use transaction(...) in a journey.");
        }
        swept = true;
        // Gatling holds and builds a scenario from its end.
        CollectionConverters.asJava(scenario.wrapped.actionBuilders().reverse())
                .forEach(action -> scope.addMeasured(((WorkloadBuilder.Measure) action).workload()));
        defaults.putAll(load.settings);
        return scenario.injectOpen(
                atOnceUsers(Collections.max(settings().traffic().clients())));
    }

    /** The users run once for each step of the journey. Between two such runs, a single user waits for the next seed. */
    PopulationBuilder journey(List<PopulationBuilder> users) {
        if (hasJourney) {
            throw new SetupException("A simulation has one journey. Give it all of its populations at once.");
        }
        hasJourney = true;
        Settings settings = settings();
        boolean byUser = settings.isGivenByUser(Setting.CLIENTS);
        scope.addJourney(byUser ? Optional.empty() : Optional.of(connections.orElse(Traffic.defaultClients())));
        int steps = Plan.variantCount(settings)
                * settings.traffic().rounds()
                * (byUser ? settings.traffic().clients().size() : 1);
        PopulationBuilder chain = gate(0, false);
        for (int i = 1; i <= steps; i++) {
            String suffix = steps == 1 ? "" : " " + i;
            chain = chain.andThen(users.stream()
                            .map(population -> GatlingAdapter.renamed(population, suffix))
                            .toList())
                    .andThen(gate(i, i == steps));
        }
        return chain;
    }

    ThreadedAction.Task measure(WorkloadDefinition workload) {
        if (!scope.measures(workload.name())) {
            throw new SetupException("measure(\"" + workload.name()
                    + "\") needs a sweep: setUp(postgres.sweep(scenario, clients(...))).protocols(postgres)");
        }
        return ThreadedAction.onOwnThread((session, log, asked) -> {
            started(log).serve();
            return session;
        });
    }

    ThreadedAction.Task transaction(WorkloadDefinition workload) {
        if (!hasJourney) {
            throw new SetupException("transaction(\"" + workload.name()
                    + "\") needs a journey: setUp(postgres.journey(scenario.injectOpen(...))).protocols(postgres)");
        }
        scope.addToJourney(workload);
        return JourneyActions.transaction(workload.name(), this::currentJourney);
    }

    Journey currentJourney() {
        return GatlingAdapter.orExit(
                () -> Optional.ofNullable(run)
                        .flatMap(GatlingRun::journey)
                        .orElseThrow(
                                () -> new SetupException(
                                        "A population that runs transactions, or draws their inputs, must be given to postgres.journey(...).")));
    }

    PostgresComponents endingWith(CoreComponents core) {
        gatling.onEnd(core, () -> Optional.ofNullable(run).ifPresent(GatlingRun::stop));
        return this;
    }

    @Override
    public Function1<Session, Session> onStart() {
        return session -> session;
    }

    @Override
    public Function1<Session, BoxedUnit> onExit() {
        return ProtocolComponents.NoopOnExit();
    }

    private PopulationBuilder gate(int number, boolean last) {
        String ended = "permbench.ended";
        return scenario(JOURNEY_GATE + " " + (number + 1))
                .exec(ThreadedAction.of(
                        JOURNEY_GATE,
                        context -> ThreadedAction.onOwnThread((session, log, asked) ->
                                session.set(ended, started(log).nextJourney().isEmpty()))))
                .stopLoadGeneratorIf("the run has ended early", session -> !last && session.getBoolean(ended))
                .injectOpen(atOnceUsers(1));
    }

    private Settings settings() {
        return Settings.fromSystemProperties(defaults);
    }

    private synchronized GatlingRun started(RequestLog log) {
        GatlingRun current = run;
        if (current == null) {
            current = GatlingAdapter.orExit(() -> {
                Settings settings = settings();
                Verdicts verdicts = new Verdicts(
                        (step, workload) -> Verdicts.on(workload),
                        scope.asserted().stream().map(Verdicts::on).toList());
                return gatling.attach(Plan.of(settings, scope.toScope(settings)), verdicts);
            });
            run = current;
            current.start(Optional.of(log));
        }
        return current;
    }
}
