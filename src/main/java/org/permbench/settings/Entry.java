package org.permbench.settings;

import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.permbench.input.Folders;
import org.permbench.input.Passwords;
import org.permbench.input.SetupException;

/**
 * One setting as it was written.
 *
 * @param place a file and line with a closing colon and space, or nothing
 */
record Entry(String name, List<String> items, Layer layer, String place) {
    /** Where a value came from. A later one wins. */
    enum Layer {
        BUILT_IN,
        SIMULATION,
        FILE,
        COMMAND
    }

    static Entry of(Setting setting, String name, String text, Layer layer, String place) {
        List<String> items =
                switch (setting.form()) {
                    case FAMILY -> List.of(text);
                    case ONE, FLAG -> text.isBlank() ? List.of() : List.of(text.strip());
                    case LIST -> split(text);
                };
        return new Entry(name, items, layer, place);
    }

    <T> List<T> read(Function<String, T> reader) {
        try {
            return items.stream().map(reader).toList();
        } catch (SetupException e) {
            throw error(String.valueOf(e.getMessage()));
        }
    }

    SetupException error(String message) {
        return new SetupException(place + name + ": " + Passwords.hide(message));
    }

    private static List<String> split(String text) {
        // A path may have a comma of its own.
        if (text.contains(",") && text.contains("/") && Files.exists(Folders.resolve(Folders.cwd(), text))) {
            return List.of(text);
        }
        return Arrays.stream(text.split(",", -1))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }
}
