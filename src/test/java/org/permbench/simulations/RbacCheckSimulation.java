package org.permbench.simulations;

import java.util.Map;
import org.permbench.gatling.PlanSimulation;

/** One permission check by org role: the cheapest transaction, where the client's overhead shows most. */
public class RbacCheckSimulation extends PlanSimulation {
    public RbacCheckSimulation() {
        super(Map.of("only", "rbac_check"));
    }
}
