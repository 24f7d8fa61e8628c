package org.permbench.simulations;

import org.permbench.gatling.PlanSimulation;

/** The default: whatever the settings describe, and without any, every workload of design d at the small scale. */
public class BenchmarkSimulation extends PlanSimulation {}
