package org.permbench.simulations;

import java.util.Map;
import org.permbench.gatling.PlanSimulation;

/** Where a check, a page and a write stop scaling: each from 1 to 256 clients, on one seeded database. */
public class SweepSimulation extends PlanSimulation {
    public SweepSimulation() {
        super(Map.of("only", "rbac_check,share_select_page,write_nest_team", "clients", "1,2,4,8,16,32,64,128,256"));
    }
}
