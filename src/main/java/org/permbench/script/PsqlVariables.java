package org.permbench.script;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.permbench.input.SetupException;

/** The variables of one SQL file and of those that it includes: the suite's, and what the file sets. */
public final class PsqlVariables {
    private final Map<String, String> values;
    private final Set<String> setByFile = new HashSet<>();
    private final boolean sparesSql;
    private boolean incomplete;

    private PsqlVariables(Map<String, String> given, boolean sparesSql) {
        this.values = new HashMap<>(given);
        this.sparesSql = sparesSql;
    }

    /** For a file that was written for permbench, where every {@code :name} is replaced as psql would. */
    public static PsqlVariables of(Map<String, String> given) {
        return new PsqlVariables(given, false);
    }

    /**
     * For a file that knows nothing of these variables, so that {@code a[1:n]} and {@code json_object('a':n)} keep
     * their meaning.
     */
    public static PsqlVariables sparingSql(Map<String, String> given) {
        return new PsqlVariables(given, true);
    }

    static PsqlVariables none() {
        return sparingSql(Map.of());
    }

    /** Null unsets it. */
    public void set(String name, @Nullable String value) {
        setByFile.add(name);
        values.compute(name, (same, before) -> value);
    }

    /**
     * Says that some values are known only to a server. From now on an unknown variable is no fault, and every branch
     * of an {@code \if} is read.
     */
    public void markIncomplete() {
        incomplete = true;
    }

    public boolean incomplete() {
        return incomplete;
    }

    /** A reference to a variable: what replaces it, and the index after it. */
    record Reference(String replacement, int end) {}

    /**
     * Reads {@code :name}, {@code :'name'}, {@code :"name"} or {@code :{?name}}.
     *
     * @param couldBeSql whether SQL itself allows a colon here
     * @return empty if the text stays as it is
     */
    Optional<Reference> reference(String text, int colon, boolean couldBeSql, Function<String, SetupException> error) {
        boolean test = text.startsWith("{?", colon + 1);
        boolean quoted = text.startsWith("'", colon + 1) || text.startsWith("\"", colon + 1);
        String closing = test ? "}" : quoted ? text.substring(colon + 1, colon + 2) : "";
        int start = colon + 1 + (test ? 2 : closing.length());
        int end = Names.end(text, start);
        String name = text.substring(start, end);
        if (name.isEmpty()
                || !text.startsWith(closing, end)
                || (sparesSql && couldBeSql && !setByFile.contains(name))) {
            return Optional.empty();
        }
        String value = values.get(name);
        if (test) {
            return Optional.of(new Reference(value == null ? "FALSE" : "TRUE", end + 1));
        }
        if (value == null && quoted && !incomplete) {
            String known = values.isEmpty() ? "none" : String.join(", ", new TreeSet<>(values.keySet()));
            throw error.apply("unknown variable :" + closing + Names.shown(name) + closing + ". The variables are: "
                    + known + ".");
        }
        return Optional.ofNullable(value)
                .map(found ->
                        !quoted ? found : closing.equals("'") ? SqlText.literal(found) : SqlText.identifier(found))
                .map(replacement -> new Reference(replacement, end + closing.length()));
    }
}
