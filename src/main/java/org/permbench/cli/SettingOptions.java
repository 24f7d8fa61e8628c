package org.permbench.cli;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.permbench.input.Passwords;
import org.permbench.input.SetupException;
import org.permbench.settings.Setting;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Offers every setting as an option, under its own name and under pgbench's. */
final class SettingOptions {
    private static final Map<Setting, String> PGBENCH_NAMES = Map.ofEntries(
            Map.entry(Setting.FILE, "-f"),
            Map.entry(Setting.CLIENTS, "-c"),
            Map.entry(Setting.DURATION, "-T"),
            Map.entry(Setting.TRANSACTIONS, "-t"),
            Map.entry(Setting.RATE, "-R"),
            Map.entry(Setting.PROTOCOL, "-M"),
            Map.entry(Setting.VAR, "-D"),
            Map.entry(Setting.SCALE, "-s"),
            Map.entry(Setting.LOG, "-l"),
            Map.entry(Setting.PROGRESS, "-P"),
            Map.entry(Setting.REPORT_PER_COMMAND, "-r"));
    private static final Map<String, String> PGBENCH_LONG_NAMES =
            Map.of("--client", "--clients", "--time", "--duration", "--define", "--var", "--random-seed", "--seed");
    private static final Pattern MEMBER = Pattern.compile("(?s)(--var|--set)\\.(.+)");
    private static final Pattern TRUTH = Pattern.compile("(?i)true|false|yes|no|on|off|1|0");

    private SettingOptions() {}

    static void addTo(CommandSpec command) {
        for (Setting setting : Setting.values()) {
            boolean flag = setting.form() == Setting.Form.FLAG;
            String usual =
                    setting.defaultValue().isEmpty() || setting.defaultValue().equals("false")
                            ? ""
                            : " Default: " + setting.defaultValue() + ".";
            command.addOption(OptionSpec.builder(
                            Stream.concat(Stream.ofNullable(PGBENCH_NAMES.get(setting)), Stream.of(name(setting)))
                                    .toArray(String[]::new))
                    .type(String[].class)
                    .arity(flag ? "0..1" : "1")
                    .fallbackValue("true")
                    .paramLabel(flag ? "BOOL" : setting.label() + (setting.form() == Setting.Form.LIST ? ",..." : ""))
                    .description((setting.meaning() + usual).replace("%", "%%"))
                    .build());
        }
    }

    /**
     * Rewrites the spellings that picocli cannot declare: {@code --var.docs 5}, {@code --no-check}, pgbench's long
     * names, and a flag followed by something that is not its value.
     */
    static List<String> normalize(List<String> arguments) {
        List<String> normal = new ArrayList<>();
        int next = 0;
        while (next < arguments.size()) {
            String argument = arguments.get(next++);
            String name = argument.split("=", 2)[0];
            Matcher member = MEMBER.matcher(argument);
            boolean more = next < arguments.size();
            if (member.matches()) {
                boolean apart =
                        !argument.contains("=") && more && !arguments.get(next).startsWith("--");
                normal.add(member.group(1) + "=" + member.group(2) + (apart ? "=" + arguments.get(next++) : ""));
            } else if (isFlag(argument)
                    && !(more && TRUTH.matcher(arguments.get(next)).matches())) {
                normal.add(argument + "=true");
            } else if (argument.startsWith("--no-") && isFlag(argument.replaceFirst("no-", ""))) {
                normal.add(argument.replaceFirst("no-", "") + "=false");
            } else {
                normal.add(PGBENCH_LONG_NAMES.getOrDefault(name, name) + argument.substring(name.length()));
            }
        }
        return normal;
    }

    /** The settings that were given. A repeated list adds up; of any other setting, the last counts. */
    static Map<String, String> given(CommandSpec command) {
        Map<String, String> given = new LinkedHashMap<>();
        for (Setting setting : Setting.values()) {
            for (String value : command.findOption(name(setting)).stringValues()) {
                switch (setting.form()) {
                    case ONE, FLAG -> given.put(setting.key(), value);
                    case LIST -> given.merge(setting.key(), value, (earlier, later) -> earlier + "," + later);
                    case FAMILY -> {
                        String[] parts = value.split("=", 2);
                        if (parts.length < 2 || parts[0].isEmpty()) {
                            throw new SetupException(
                                    name(setting) + " needs NAME=VALUE, not \"" + Passwords.hide(value) + "\".");
                        }
                        given.put(setting.key() + "." + parts[0], parts[1]);
                    }
                }
            }
        }
        return given;
    }

    private static boolean isFlag(String option) {
        return Arrays.stream(Setting.values())
                .anyMatch(setting -> setting.form() == Setting.Form.FLAG
                        && (name(setting).equals(option) || option.equals(PGBENCH_NAMES.get(setting))));
    }

    private static String name(Setting setting) {
        return "--" + setting.key();
    }
}
