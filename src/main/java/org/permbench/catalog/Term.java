package org.permbench.catalog;

import java.util.List;

/** Where a value in a policy comes from. */
public sealed interface Term {
    /**
     * A column, or a part of its value.
     *
     * @param path the keys that lead into its JSON
     * @param split whether the value is cut up first, as a file's path is
     */
    record Stored(String table, String column, List<String> path, boolean split) implements Term {
        public Stored(String table, String column) {
            this(table, column, List.of(), false);
        }

        public Stored whole() {
            return new Stored(table, column);
        }
    }

    /**
     * Something that the caller brings: a setting, or the role.
     *
     * @param path the keys that lead into its JSON, as to a claim of a token
     */
    record Input(String setting, List<String> path) implements Term {
        public static final Input ROLE = new Input("role", List.of());
        public static final String CLAIMS = "request.jwt.claims";

        /** Its last key, or else the last part of the setting's name. */
        public String word() {
            return path.isEmpty() ? setting.substring(setting.lastIndexOf('.') + 1) : path.get(path.size() - 1);
        }

        @Override
        public String toString() {
            return equals(ROLE)
                    ? "the role"
                    : path.isEmpty()
                            ? "the setting " + setting
                            : setting.equals(CLAIMS)
                                    ? "the claim " + String.join(".", path)
                                    : String.join(".", path) + " in the setting " + setting;
        }
    }

    /** A string, a number or a truth value. */
    record Constant(String text) implements Term {}
}
