package org.permbench.settings;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.permbench.input.Suggestions;

/** Picks the settings out of system properties, most of which belong to the JVM, Maven or Gatling. */
final class SystemProperties {
    private static final Set<String> OTHERS = Set.of("quick", "test", "skip", "basedir", "debug", "groups", "compile");
    private static final Pattern FAMILY = Pattern.compile("(?i)(?:(var)(?:iable)?|(set)(?:ting)?)s?[._-](.+)");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(u[0-9a-fA-F]{4}|[btnfr\"'\\\\])");

    private SystemProperties() {}

    /** The settings, and the near misses of their names too, so that those are refused. */
    static Map<String, String> settings(Properties properties) {
        boolean escaped = Boolean.parseBoolean(properties.getProperty("permbench.maven"));
        Map<String, String> settings = new HashMap<>();
        for (String name : properties.stringPropertyNames()) {
            Optional<Setting> setting = Setting.of(name);
            if (setting.isPresent() || meant(name).isPresent()) {
                String value = properties.getProperty(name, "");
                boolean bareFlag = value.isEmpty()
                        && setting.filter(s -> s.form() == Setting.Form.FLAG).isPresent();
                settings.put(name, bareFlag ? "true" : escaped ? unescape(value) : value);
            }
        }
        return settings;
    }

    /** The setting that an unknown name is a near miss of. */
    static Optional<String> meant(String name) {
        Matcher family = FAMILY.matcher(name);
        if (family.matches()) {
            return Optional.of((family.group(1) != null ? "var." : "set.") + family.group(3));
        }
        if (name.contains(".")) {
            // Dotted names are other tools' unless only the punctuation is wrong.
            String dashed = name.toLowerCase(Locale.ROOT).replace('.', '-');
            return Setting.of(dashed).map(Setting::key);
        }
        if (name.equals("var") || name.equals("set")) {
            return Optional.of(name + ".NAME");
        }
        return OTHERS.contains(name) ? Optional.empty() : Suggestions.nearest(name, Setting.keys());
    }

    /** Gatling's Maven plugin passes values as Java string literals. */
    private static String unescape(String value) {
        return ESCAPE.matcher(value).replaceAll(match -> {
            String escape = match.group(1);
            return Matcher.quoteReplacement(
                    escape.length() == 1
                            ? match.group().translateEscapes()
                            : String.valueOf((char) Integer.parseInt(escape.substring(1), 16)));
        });
    }
}
