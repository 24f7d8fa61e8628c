package org.permbench.client;

import java.io.Serializable;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.permbench.script.Script;
import org.permbench.script.Template;
import org.permbench.settings.Protocol;
import org.permbench.suite.Answer;

/** What a {@link Job} is made from, but for its feed, as plain data. */
public record JobText(
        String name,
        ScriptText script,
        @Nullable ScriptText verify,
        @Nullable Integer answerStatement,
        @Nullable String answerColumn,
        boolean ordered,
        Map<String, String> checks,
        Set<String> presets,
        Protocol protocol)
        implements Serializable {
    /** A script that is yet to be parsed. */
    public record ScriptText(String source, String text) implements Serializable {
        private ScriptText(Script script) {
            this(script.source(), Objects.requireNonNull(script.text()));
        }

        private Script parse() {
            return Script.parse(source, text);
        }
    }

    static JobText of(
            String name,
            Script script,
            @Nullable Script verify,
            Answer answer,
            Set<String> presets,
            Protocol protocol) {
        return new JobText(
                name,
                new ScriptText(script),
                verify == null ? null : new ScriptText(verify),
                answer.statement().orElse(null),
                answer.column().orElse(null),
                answer.ordered(),
                answer.checks().entrySet().stream()
                        .collect(Collectors.toMap(
                                Map.Entry::getKey, check -> check.getValue().text())),
                Set.copyOf(presets),
                protocol);
    }

    public Job with(Feed feed) {
        return new Job(
                name,
                script.parse(),
                verify == null ? null : verify.parse(),
                new Answer(
                        Optional.ofNullable(answerStatement),
                        Optional.ofNullable(answerColumn),
                        ordered,
                        checks.entrySet().stream()
                                .collect(Collectors.toMap(
                                        Map.Entry::getKey, check -> new Template(name, check.getValue())))),
                feed,
                presets,
                protocol);
    }
}
