package org.permbench.generate;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.permbench.catalog.TableCommand;

/**
 * One way to write a workload.
 *
 * @param statement the main one, with variables
 * @param inputs the feeder's own columns: an expression on {@code r} or {@code c}, the caller's row, for each variable
 * @param rows how the feeder gets {@code r} from {@code c}, if it is another row
 * @param callers the function that gives the users
 */
record WorkloadDraft(Kind kind, String statement, Map<String, String> inputs, Optional<String> rows, String callers) {
    static final String EVERYONE = "callers";
    static final String FOUNDERS = "founders";
    static final String NEWCOMERS = "newcomers";
    static final String SEARCH = "permbench.reachable";

    /** The workloads of a table. */
    enum Kind {
        PAGE(TableCommand.SELECT, "GET", "The first page of"),
        COUNT(TableCommand.SELECT, "HEAD", "A count of"),
        ROW(TableCommand.SELECT, "GET", "One row, by its key, of"),
        INSERT(TableCommand.INSERT, "POST", "An insert, rolled back, into"),
        UPDATE(TableCommand.UPDATE, "PATCH", "An update, rolled back, of one row of"),
        DELETE(TableCommand.DELETE, "DELETE", "A delete, rolled back, of one row of");

        final TableCommand command;
        final String method;
        final String title;

        Kind(TableCommand command, String method, String title) {
            this.command = command;
            this.method = method;
            this.title = title;
        }

        boolean writes() {
            return command != TableCommand.SELECT;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Whether its feeder looks for a row under the policies. */
    boolean searches() {
        return inputs.values().stream().anyMatch(input -> input.startsWith(SEARCH));
    }

    WorkloadDraft by(String others) {
        return new WorkloadDraft(kind, statement, inputs, rows, others);
    }

    /** {@code identified} says whether the script takes an identity from it. */
    String feeder(boolean identified) {
        List<String> columns = new ArrayList<>(identified ? List.of("i.*") : List.of());
        inputs.forEach((variable, value) -> columns.add(value + " as " + variable));
        String caller = rows.isPresent() ? "c" : "r";
        return "select " + String.join(",\n       ", columns) + "\nfrom permbench." + callers + "() " + caller
                + (identified ? ", permbench.identity(" + caller + ") i" : "")
                + rows.map(row -> ", " + row + " r").orElse("")
                + "\norder by " + caller + ".n\n";
    }
}
