package org.permbench.suite;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.permbench.input.ConfigNode;
import org.permbench.input.SetupException;
import org.permbench.input.Suggestions;

/** A suite's variables, and the named scales and shapes that set them. */
public final class Sizing {
    private static final Map<String, Map<String, String>> ONLY_DEFAULT = Map.of(Size.DEFAULT, Map.of());
    static final Sizing NONE = new Sizing(Map.of(), ONLY_DEFAULT, ONLY_DEFAULT, Formulas.NONE);

    private final Map<String, String> variables;
    private final Map<String, Map<String, String>> scales;
    private final Map<String, Map<String, String>> shapes;
    private final Formulas formulas;

    private Sizing(
            Map<String, String> variables,
            Map<String, Map<String, String>> scales,
            Map<String, Map<String, String>> shapes,
            Formulas formulas) {
        this.variables = variables;
        this.scales = scales;
        this.shapes = shapes;
        this.formulas = formulas;
    }

    static Sizing read(ConfigNode suite) {
        return new Sizing(
                suite.find("variables").map(Sizing::values).orElse(Map.of()),
                sets(suite.find("scales")),
                sets(suite.find("shapes")),
                Formulas.read(suite));
    }

    /** In the order of the file. */
    public List<String> scales() {
        return List.copyOf(scales.keySet());
    }

    public List<String> shapes() {
        return List.copyOf(shapes.keySet());
    }

    /** Every scale in every shape. */
    public List<Size> allSizes() {
        return scales().stream()
                .flatMap(scale -> shapes().stream().map(shape -> new Size(scale, shape)))
                .toList();
    }

    static boolean isVariableName(String name) {
        return name.matches("[\\p{L}_][\\p{L}\\d_]*");
    }

    List<Size> sizes(String suite, List<String> wantedScales, List<String> wantedShapes) {
        List<Size> sizes = new ArrayList<>();
        for (String scale : orDefault(wantedScales, scales(), "small")) {
            Optional<Size> withShape = allSizes().stream()
                    .filter(size -> !scales.containsKey(scale) && scale.equals(size.scale() + "-" + size.shape()))
                    .findFirst();
            if (withShape.isPresent()) {
                sizes.add(withShape.get());
                continue;
            }
            named(suite, "scale", scales, scale);
            for (String shape : orDefault(wantedShapes, shapes(), Size.DEFAULT)) {
                named(suite, "shape", shapes, shape);
                sizes.add(new Size(scale, shape));
            }
        }
        return sizes.stream().distinct().toList();
    }

    Map<String, String> variables(String suite, Size size, Map<String, String> overrides) {
        Map<String, String> values = new TreeMap<>(variables);
        values.putAll(named(suite, "scale", scales, size.scale()));
        values.putAll(named(suite, "shape", shapes, size.shape()));
        values.keySet().removeAll(formulas.names());
        values.putAll(overrides);
        return Collections.unmodifiableMap(formulas.apply(values));
    }

    void requireDeclared(String suite, Collection<String> names) {
        Set<String> declared = new TreeSet<>(variables.keySet());
        declared.addAll(formulas.names());
        Stream.concat(scales.values().stream(), shapes.values().stream()).forEach(set -> declared.addAll(set.keySet()));
        for (String name : names) {
            if (!declared.contains(name)) {
                throw new SetupException("suite " + suite + ": " + Suggestions.unknown("variable", name, declared));
            }
        }
    }

    private static List<String> orDefault(List<String> wanted, List<String> known, String usual) {
        return wanted.isEmpty() ? List.of(known.contains(usual) ? usual : known.get(0)) : wanted;
    }

    private static Map<String, String> named(
            String suite, String kind, Map<String, Map<String, String>> sets, String name) {
        Map<String, String> set = sets.get(name);
        if (set == null) {
            throw new SetupException("suite " + suite + ": " + Suggestions.unknown(kind, name, sets.keySet()));
        }
        return set;
    }

    private static Map<String, Map<String, String>> sets(Optional<ConfigNode> node) {
        Map<String, Map<String, String>> sets = new LinkedHashMap<>();
        node.ifPresent(all -> all.members().forEach((name, set) -> sets.put(name, values(set))));
        return sets.isEmpty() ? ONLY_DEFAULT : sets;
    }

    private static Map<String, String> values(ConfigNode set) {
        Map<String, String> values = new TreeMap<>();
        set.members().forEach((name, value) -> {
            if (!isVariableName(name)) {
                throw value.error("\"" + name + "\" is no variable name. Use letters, digits and underscores.");
            }
            values.put(name, value.text());
        });
        return values;
    }
}
