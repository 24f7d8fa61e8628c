package org.permbench.simulations;

import java.util.Map;
import org.permbench.gatling.PlanSimulation;

/** Nests a team of 1,000 members in another team, and rolls back. */
public class WriteNestTeamSimulation extends PlanSimulation {
    public WriteNestTeamSimulation() {
        super(Map.of("only", "write_nest_team"));
    }
}
