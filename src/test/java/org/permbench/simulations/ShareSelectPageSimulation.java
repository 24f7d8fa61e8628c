package org.permbench.simulations;

import java.util.Map;
import org.permbench.gatling.PlanSimulation;

/** A page of 50 documents under the policies for org roles and for shares. */
public class ShareSelectPageSimulation extends PlanSimulation {
    public ShareSelectPageSimulation() {
        super(Map.of("only", "share_select_page"));
    }
}
