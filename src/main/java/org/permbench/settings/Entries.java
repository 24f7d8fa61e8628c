package org.permbench.settings;

import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.permbench.input.ConfigNode;
import org.permbench.input.Passwords;
import org.permbench.input.SetupException;
import org.permbench.input.SourceFile;
import org.permbench.input.Suggestions;
import org.permbench.input.Words;
import org.permbench.settings.Entry.Layer;

/** The winning text of each setting, from the defaults, the simulation, the configuration file and the command. */
final class Entries {
    private static final String APPLICATION_CONF = "application.conf";

    /** Any other empty value is more likely an unset shell variable, and would quietly measure something else. */
    private static final Set<Setting> MAY_BE_EMPTY =
            EnumSet.of(Setting.ONLY, Setting.TAG, Setting.ALLOW_MISS, Setting.BASELINE, Setting.RATE);

    private final Map<String, Entry> entries = new TreeMap<>();
    private final Map<String, Entry> removed = new TreeMap<>();

    Entries(Map<String, String> defaults, Map<String, String> given) {
        for (Setting setting : Setting.values()) {
            if (!setting.defaultValue().isEmpty()) {
                add(setting.key(), setting.defaultValue(), Layer.BUILT_IN, "");
            }
        }
        add(Setting.CLIENTS.key(), String.valueOf(Traffic.defaultClients()), Layer.BUILT_IN, "");
        add(Setting.BUDGET_CLIENTS.key(), String.valueOf(Traffic.defaultClients()), Layer.BUILT_IN, "");
        defaults.forEach((name, text) -> add(name, text, Layer.SIMULATION, ""));
        given.forEach((name, text) -> add(name, text, Layer.COMMAND, ""));
        optional(Setting.CONFIG, Quantities::existingPath)
                .map(SourceFile::read)
                .or(Entries::applicationConf)
                .ifPresent(this::addFile);
    }

    /** A copy in which these values take the place of the built-in defaults. */
    Entries(Entries original, Map<String, String> builtIn) {
        entries.putAll(original.removed);
        entries.putAll(original.entries);
        builtIn.forEach((name, text) -> add(name, text, Layer.BUILT_IN, ""));
    }

    boolean isGiven(String name) {
        Entry entry = entries.get(name);
        return entry != null && entry.layer() != Layer.BUILT_IN;
    }

    boolean has(Setting setting) {
        return entries.containsKey(setting.key());
    }

    /** The highest layer that has one of these settings. */
    Layer layer(Setting... settings) {
        return Arrays.stream(settings)
                .flatMap(setting -> find(setting).stream())
                .map(Entry::layer)
                .max(Comparator.naturalOrder())
                .orElse(Layer.BUILT_IN);
    }

    /** Of settings that stand in for each other, keeps those of the highest layer. */
    void keepHighest(Setting... rivals) {
        Layer highest = layer(rivals);
        Arrays.stream(rivals).filter(rival -> layer(rival) != highest).forEach(this::remove);
    }

    void remove(Setting setting) {
        Optional.ofNullable(entries.remove(setting.key())).ifPresent(entry -> removed.put(entry.name(), entry));
    }

    <T> List<T> list(Setting setting, Function<String, T> reader) {
        return find(setting).map(entry -> entry.read(reader)).orElse(List.of());
    }

    <T> Optional<T> optional(Setting setting, Function<String, T> reader) {
        return list(setting, reader).stream().findFirst();
    }

    /** For a setting that has a default. */
    <T> T value(Setting setting, Function<String, T> reader) {
        return optional(setting, reader).orElseThrow();
    }

    List<String> texts(Setting setting) {
        return list(setting, text -> text);
    }

    boolean flag(Setting setting) {
        return value(setting, Words::flag);
    }

    /** The members of {@code var} or {@code set}, by the rest of their names. */
    Map<String, String> family(Setting setting) {
        String prefix = setting.key() + ".";
        Map<String, String> members = new TreeMap<>();
        entries.forEach((name, entry) -> {
            if (name.startsWith(prefix)) {
                members.put(name.substring(prefix.length()), String.join(",", entry.items()));
            }
        });
        return Collections.unmodifiableMap(members);
    }

    SetupException error(Setting setting, String message) {
        return find(setting)
                .map(entry -> entry.error(message))
                .orElseGet(() -> new SetupException(setting.key() + ": " + message));
    }

    /** In the order of {@link Setting}, without passwords. */
    Map<String, String> describe() {
        Map<String, String> described = new LinkedHashMap<>();
        entries.values().stream()
                .filter(entry -> !entry.items().isEmpty())
                .sorted(Comparator.comparing(entry -> Setting.of(entry.name()).orElseThrow()))
                .forEach(entry ->
                        described.put(entry.name(), Passwords.hide(entry.name(), String.join(",", entry.items()))));
        return described;
    }

    private Optional<Entry> find(Setting setting) {
        return Optional.ofNullable(entries.get(setting.key()));
    }

    private void addFile(SourceFile file) {
        ConfigNode.parse(file, true).leaves().forEach((name, node) -> {
            String place = node.source() + ":" + node.line() + ": ";
            Setting setting = known(name, place);
            if (setting == Setting.CONFIG) {
                throw node.error("config cannot be set in a file. Write: include \"other.conf\"");
            }
            if (node.isList() && (setting.form() == Setting.Form.LIST || setting.form() == Setting.Form.FAMILY)) {
                List<String> items = node.items().stream().map(ConfigNode::text).toList();
                put(setting, new Entry(name, items, Layer.FILE, place));
            } else {
                add(name, node.text(), Layer.FILE, place);
            }
        });
    }

    private void add(String name, String text, Layer layer, String place) {
        Setting setting = known(name, place);
        put(setting, Entry.of(setting, name, text, layer, place));
    }

    private void put(Setting setting, Entry entry) {
        if (entry.items().isEmpty() && !MAY_BE_EMPTY.contains(setting)) {
            throw entry.error("the value is empty.");
        }
        entries.merge(entry.name(), entry, (old, next) -> next.layer().compareTo(old.layer()) >= 0 ? next : old);
    }

    private static Setting known(String name, String place) {
        return Setting.of(name)
                .orElseThrow(() -> new SetupException(place + "unknown setting \"" + name + "\"."
                        + SystemProperties.meant(name)
                                .map(meant -> " Did you mean \"" + meant + "\"?")
                                .orElseGet(() -> Suggestions.didYouMean(name, Setting.keys()))));
    }

    /** The project's own file. One inside a jar belongs to some library. */
    private static Optional<SourceFile> applicationConf() {
        URL url = Thread.currentThread().getContextClassLoader().getResource(APPLICATION_CONF);
        if (url == null || !url.getProtocol().equals("file")) {
            return Optional.empty();
        }
        try {
            SourceFile file = SourceFile.read(Path.of(url.toURI()));
            return Optional.of(new SourceFile(file.path(), APPLICATION_CONF, file.text()));
        } catch (URISyntaxException e) {
            throw new SetupException(url + ": cannot be read.", e);
        }
    }
}
