package org.permbench.gatling;

import io.gatling.core.CoreComponents;
import io.gatling.core.config.GatlingConfiguration;
import io.gatling.core.protocol.Protocol;
import io.gatling.core.protocol.ProtocolKey;
import io.gatling.core.structure.ScenarioContext;
import org.permbench.input.SetupException;
import scala.Function1;

/** How an action finds its simulation's protocol, through Gatling's Scala API. */
final class PostgresProtocolKey implements ProtocolKey<PostgresComponents, PostgresComponents> {
    private static final PostgresProtocolKey INSTANCE = new PostgresProtocolKey();

    private PostgresProtocolKey() {}

    static PostgresComponents components(ScenarioContext context) {
        return context.protocolComponentsRegistry().components(INSTANCE);
    }

    @Override
    @SuppressWarnings("unchecked") // Gatling's own keys need the same cast.
    public Class<Protocol> protocolClass() {
        return (Class<Protocol>) (Class<?>) PostgresComponents.class;
    }

    @Override
    public PostgresComponents defaultProtocolValue(GatlingConfiguration configuration) {
        throw new SetupException("The simulation has no PostgreSQL protocol. Add: setUp(...).protocols(postgres)");
    }

    @Override
    public Function1<PostgresComponents, PostgresComponents> newComponents(CoreComponents gatling) {
        return protocol -> protocol.endingWith(gatling);
    }
}
