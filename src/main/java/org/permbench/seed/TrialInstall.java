package org.permbench.seed;

import java.util.List;
import java.util.function.Consumer;
import org.permbench.client.Sessions;
import org.permbench.plan.Plan;
import org.permbench.plan.Variant;

/** Tries a variant's set-up on a server that is thrown away, and seeds and measures nothing. */
public final class TrialInstall {
    private TrialInstall() {}

    /** Returns what {@link SuiteInstaller#install()} does. */
    public static List<String> of(Plan plan, Variant variant, Consumer<String> echo) {
        FeederSource unused = (url, user, password, sql) -> List.of();
        try (Sessions sessions = new Sessions();
                VariantDatabase database = new VariantDatabase(variant, plan.settings(), 1, sessions, unused)) {
            return new SuiteInstaller(database).install(plan.tasks(), echo);
        }
    }
}
