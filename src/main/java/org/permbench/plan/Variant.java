package org.permbench.plan;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.permbench.input.SourceFile;
import org.permbench.pooler.PoolMode;
import org.permbench.server.ServerSpec;
import org.permbench.settings.Protocol;
import org.permbench.suite.Budgets;
import org.permbench.suite.Size;
import org.permbench.suite.Suite;

/**
 * One thing to measure. A variant is equal only to itself, so a file can be compared with itself.
 */
public final class Variant {
    /** The user's SQL in place of the engine, or as a patch: a file or a folder, as it was when the run started. */
    public record Sql(String name, List<SourceFile> files) {}

    /** The settings whose lists multiply into variants. */
    public record Choice(
            Suite suite,
            Size size,
            Optional<Sql> impl,
            Optional<Sql> patch,
            ServerSpec server,
            Protocol protocol,
            PoolMode pooler) {}

    private final int position;
    private final Choice choice;
    private final List<String> distinctions;
    private final String title;
    private final Map<String, String> variables;
    private final Budgets budgets;

    Variant(
            int position,
            Choice choice,
            List<String> distinctions,
            String title,
            Map<String, String> variables,
            Budgets budgets) {
        this.position = position;
        this.choice = choice;
        this.distinctions = distinctions;
        this.title = title;
        this.variables = variables;
        this.budgets = budgets;
    }

    /** From 0. */
    public int position() {
        return position;
    }

    public Choice choice() {
        return choice;
    }

    public Suite suite() {
        return choice.suite();
    }

    /** What tells it from the run's other variants of its size, such as {@code [e, pg17, prepared]}. */
    public List<String> distinctions() {
        return distinctions;
    }

    public String label() {
        return distinctions.isEmpty() ? suite().name() : String.join(" ", distinctions);
    }

    /** What tells it from all of the run's other variants: empty if there are none. */
    public String title() {
        return title;
    }

    public Map<String, String> variables() {
        return variables;
    }

    public Budgets budgets() {
        return budgets;
    }

    public @Nullable Double budgetMs(String workload) {
        var limit = budgets.limitMs(choice.size().scale(), choice.size().shape(), workload);
        return limit.isPresent() ? limit.getAsDouble() : null;
    }
}
