package org.permbench.simulations;

import java.util.Map;
import org.permbench.gatling.PlanSimulation;

/** A release's whole report: every workload at the five published sizes, for the given design and impl. */
public class ReleaseSimulation extends PlanSimulation {
    public ReleaseSimulation() {
        super(Map.of("scale", "small,medium,large,medium-deep,medium-wide"));
    }
}
