package org.permbench.gatling;

import io.gatling.core.action.Action;
import io.gatling.core.structure.ScenarioContext;
import io.gatling.javaapi.core.ActionBuilder;
import io.gatling.javaapi.core.FeederBuilder;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.permbench.input.Folders;
import org.permbench.input.SetupException;
import org.permbench.input.SourceFile;
import org.permbench.script.Template;
import org.permbench.suite.Answer;
import org.permbench.suite.Feeder;
import org.permbench.suite.WorkloadDefinition;

/** A workload as an action. What it leaves out comes from the suite's workload of the same name. It is immutable. */
public final class WorkloadBuilder implements ActionBuilder {
    private final boolean measured;
    private final WorkloadDefinition workload;

    WorkloadBuilder(boolean measured, WorkloadDefinition workload) {
        this.measured = measured;
        this.workload = workload;
    }

    /** The transaction, as a pgbench script in a file. */
    public WorkloadBuilder script(String file) {
        return with(() -> workload.withScript(WorkloadDefinition.file(file)));
    }

    /** The transaction, inline. Each {@code #{name}} is a feeder's column or a session attribute, and stays data. */
    public WorkloadBuilder sql(String... statements) {
        String source = "the SQL of " + workload.name();
        String text = Stream.of(statements).map(WorkloadBuilder::terminated).collect(Collectors.joining("\n"));
        return with(() -> workload.withScript(new SourceFile(Folders.cwd(), source, Template.toScript(source, text))));
    }

    /** Each transaction takes its values from one row. */
    public WorkloadBuilder feed(WorkloadFeeder feeder) {
        return with(() -> workload.withFeeder(script -> WorkloadDefinition.feeder(feeder.file, script), feeder.draw));
    }

    /** Each transaction takes its values from a random record of one of Gatling's own feeders, such as {@code csv(...)}. */
    public WorkloadBuilder feed(FeederBuilder<?> feeder) {
        return with(() -> {
            List<Map<String, Object>> records = feeder.readRecords();
            if (records.isEmpty()) {
                throw new SetupException("The feeder of " + workload.name() + " has no record.");
            }
            List<String> columns = records.stream()
                    .flatMap(record -> record.keySet().stream())
                    .distinct()
                    .sorted()
                    .toList();
            Feeder rows = new Feeder.Rows(
                    "the feeder of " + workload.name(),
                    columns,
                    records.stream()
                            .map(record -> columns.stream()
                                    .map(column -> Objects.toString(record.get(column), ""))
                                    .toList())
                            .toList());
            return workload.withFeeder(script -> rows, Optional.empty());
        });
    }

    /** These replace the feeder's reserved columns, such as {@code expect}, which apply otherwise. */
    public WorkloadBuilder check(AnswerCheck... checks) {
        return with(() -> {
            Answer answer = workload.answer().orElse(Answer.DEFAULT);
            for (AnswerCheck check : checks) {
                answer = check.addedTo(answer, workload.name());
            }
            return workload.withAnswer(answer);
        });
    }

    /** For a workload that writes: an untimed vacuum follows each step. */
    public WorkloadBuilder vacuumAfter() {
        return with(() -> workload.withFlags(true, workload.withoutRls()));
    }

    /** Says that the workload means to set an identity, and then to touch protected tables as a role that RLS does not bind. */
    public WorkloadBuilder withoutRls() {
        return with(() -> workload.withFlags(workload.vacuum(), true));
    }

    @Override
    public io.gatling.core.action.builder.ActionBuilder asScala() {
        io.gatling.core.action.builder.ActionBuilder action = ThreadedAction.of(
                        RequestLog.plain(workload.name()),
                        context -> GatlingAdapter.orExit(() -> {
                            PostgresComponents postgres = PostgresProtocolKey.components(context);
                            return measured ? postgres.measure(workload) : postgres.transaction(workload);
                        }))
                .asScala();
        return measured ? new Measure(workload, action) : action;
    }

    /** Marks a {@code measure}, which is all that a swept scenario may hold. */
    record Measure(WorkloadDefinition workload, io.gatling.core.action.builder.ActionBuilder action)
            implements io.gatling.core.action.builder.ActionBuilder {
        @Override
        public Action build(ScenarioContext context, Action next) {
            return action.build(context, next);
        }
    }

    private WorkloadBuilder with(Supplier<WorkloadDefinition> changed) {
        return new WorkloadBuilder(measured, GatlingAdapter.orExit(changed));
    }

    /** A line of its own keeps the semicolon out of a closing comment. */
    private static String terminated(String statement) {
        String text = statement.strip();
        String lastLine = text.substring(text.lastIndexOf('\n') + 1).strip();
        return text.endsWith(";") || lastLine.startsWith("\\") || lastLine.matches(".*\\\\[ga]set\\b.*")
                ? text
                : text + (lastLine.contains("--") ? "\n;" : ";");
    }
}
