package org.permbench.seed;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.permbench.script.Command;
import org.permbench.script.Script;
import org.permbench.script.SqlTemplate;
import org.permbench.script.SqlText;

/** Points scripts at the private name that the tested role has on an external server. */
final class RoleAlias {
    private final Pattern setRole;
    private final Pattern setConfig;
    private final String actual;

    RoleAlias(String written, String actual) {
        String name = Pattern.quote(written);
        this.setRole = Pattern.compile(
                "(?i)(\\bset\\s+(?:local\\s+|session\\s+)?role\\s+(?:to\\s+|=\\s*)?)([\"']?)" + name + "\\2(?![\\w$])");
        this.setConfig = Pattern.compile("(?i)(\\bset_config\\s*\\(\\s*'role'\\s*,\\s*)'" + name + "'");
        this.actual = actual;
    }

    String apply(String sql) {
        String switched = setRole.matcher(sql).replaceAll("$1" + Matcher.quoteReplacement(SqlText.identifier(actual)));
        return setConfig.matcher(switched).replaceAll("$1" + Matcher.quoteReplacement(SqlText.literal(actual)));
    }

    Script apply(Script script) {
        return new Script(script.source(), apply(script.source(), script.commands()));
    }

    private List<Command> apply(String source, List<Command> commands) {
        return commands.stream().map(command -> apply(source, command)).toList();
    }

    private Command apply(String source, Command command) {
        if (command instanceof Command.If branch) {
            return new Command.If(
                    branch.line(), branch.condition(), apply(source, branch.then()), apply(source, branch.otherwise()));
        }
        if (command instanceof Command.Pipeline pipeline) {
            return new Command.Pipeline(pipeline.line(), apply(source, pipeline.body()));
        }
        if (command instanceof Command.Sql sql
                && !apply(sql.template().text()).equals(sql.template().text())) {
            // The text has lost the backslashes of \; so its statements are joined again.
            String joined = String.join(
                    "\\;",
                    Script.parse(source, apply(sql.template().text())).commands().stream()
                            .map(part -> ((Command.Sql) part).template().text())
                            .toList());
            SqlTemplate template =
                    ((Command.Sql) Script.parse(source, joined).commands().get(0)).template();
            return new Command.Sql(sql.line(), template, sql.capture(), sql.prefix());
        }
        return command;
    }
}
