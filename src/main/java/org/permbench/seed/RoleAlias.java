package org.permbench.seed;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.permbench.script.Script;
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
        String text = script.text();
        return text == null
                ? ScriptEdit.of(script, (line, sql) -> apply(sql))
                : Script.parse(script.source(), apply(text));
    }
}
