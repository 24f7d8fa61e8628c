package org.permbench.input;

import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueType;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** A value in a HOCON file. Every complaint about it names its file, line and key. */
public final class ConfigNode {
    private final ConfigFiles files;
    private final String key;
    private final ConfigValue value;

    private ConfigNode(ConfigFiles files, String key, ConfigValue value) {
        this.files = files;
        this.key = key;
        this.value = value;
    }

    /** The file's root. With the environment, a substitution such as {@code ${HOME}} may name a variable of it. */
    public static ConfigNode parse(SourceFile file, boolean withEnvironment) {
        ConfigFiles files = new ConfigFiles();
        return new ConfigNode(files, "", files.load(file, withEnvironment));
    }

    /** The file that was parsed, and those it includes. */
    public List<SourceFile> files() {
        return files.files();
    }

    /** The short name of the file that holds this value. */
    public String source() {
        return place().file().name();
    }

    public int line() {
        return place().line();
    }

    public SetupException error(String message) {
        return SetupException.at(source(), line(), message);
    }

    public boolean isList() {
        return value instanceof ConfigList;
    }

    /** The members of an object, in the order in which they are written. A null is no member. */
    public Map<String, ConfigNode> members() {
        if (!(value instanceof ConfigObject object)) {
            throw error(key + " needs keys and values in braces.");
        }
        Map<String, ConfigNode> members = new LinkedHashMap<>();
        object.entrySet().stream()
                .filter(entry -> entry.getValue().valueType() != ConfigValueType.NULL)
                .map(entry -> new ConfigNode(files, entry.getKey(), entry.getValue()))
                .sorted(Comparator.comparingInt(
                                (ConfigNode node) -> node.place().fileNumber())
                        .thenComparingInt(ConfigNode::line)
                        .thenComparingInt(ConfigNode::column))
                .forEach(node -> members.put(node.key, node));
        return members;
    }

    /** All that is not an object, at any depth, under its dotted name. */
    public Map<String, ConfigNode> leaves() {
        Map<String, ConfigNode> leaves = new LinkedHashMap<>();
        members().forEach((name, member) -> {
            if (member.value instanceof ConfigObject) {
                member.leaves().forEach((inner, leaf) -> leaves.put(name + "." + inner, leaf));
            } else {
                leaves.put(name, member);
            }
        });
        return leaves;
    }

    /** Refuses any key but these. */
    public ConfigNode allowOnly(String... keys) {
        List<String> allowed = List.of(keys);
        members().forEach((name, member) -> {
            if (!allowed.contains(name)) {
                throw member.error(Suggestions.unknown("key", name, allowed));
            }
        });
        return this;
    }

    public Optional<ConfigNode> find(String name) {
        return Optional.ofNullable(members().get(name));
    }

    public ConfigNode get(String name) {
        return find(name).orElseThrow(() -> error("the key \"" + name + "\" is missing."));
    }

    /** The items of the list under this key, which may be absent. */
    public List<ConfigNode> list(String name) {
        return find(name).map(ConfigNode::items).orElse(List.of());
    }

    public List<String> texts(String name) {
        return list(name).stream().map(ConfigNode::text).toList();
    }

    public boolean flag(String name, boolean otherwise) {
        return find(name)
                .map(node -> node.located(() -> Words.flag(node.text())))
                .orElse(otherwise);
    }

    /** A list's items. A single value is a list of one. */
    public List<ConfigNode> items() {
        return value instanceof ConfigList list
                ? list.stream().map(item -> new ConfigNode(files, key, item)).toList()
                : List.of(this);
    }

    /** A single value as it is written: {@code 1.50} stays {@code 1.50}. */
    public String text() {
        if (value instanceof ConfigObject || isList() || value.valueType() == ConfigValueType.NULL) {
            throw error(key + " needs a single value.");
        }
        return value.atKey("value").getString("value");
    }

    public int integer(int least) {
        return located(() -> Words.integer(text(), least, Integer.MAX_VALUE));
    }

    public <E extends Enum<E>> E choice(Class<E> type) {
        return located(() -> Words.choice(text(), type));
    }

    /** A path, which starts at the folder of the file that names it. */
    public Path path() {
        return located(() -> Folders.resolve(place().file().path().resolveSibling(""), text()));
    }

    /** Runs something that depends on this value, and gives its complaint this place. */
    public <T> T located(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (SetupException e) {
            String message = String.valueOf(e.getMessage());
            throw message.startsWith(source() + ":") ? e : error(key + ": " + message);
        }
    }

    private ConfigFiles.Place place() {
        return files.place(value.origin());
    }

    /** The library keeps neither order nor columns, so the key is looked for on its line. */
    private int column() {
        return place().file()
                .text()
                .lines()
                .skip(line() - 1L)
                .findFirst()
                .orElse("")
                .indexOf(key);
    }
}
