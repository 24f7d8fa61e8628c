package org.permbench.access;

import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.permbench.input.SetupException;
import org.permbench.jdbc.Queries;

/** Compares a session before and after one transaction. */
record IdentityLeak(Queries queries, String role, List<ProtectedTable> tables, String source) {
    private static final Duration TIME_FOR_TABLE = Duration.ofSeconds(1);

    /** Any dotted name. One that is no setting reads as empty both times. */
    private static final Pattern DOTTED =
            Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_$]*+(?:\\.[\\p{L}_][\\p{L}\\p{N}_$]*+)*+");

    void refuse(String scriptText, RlsGuard.Action transaction) throws SQLException {
        List<String> names = settingsNamedIn(scriptText);
        Map<String, String> settingsBefore = queries.settings(names);
        List<OptionalLong> rowsBefore = visibleRows(tables, false);
        transaction.run();
        for (Map.Entry<String, String> after : queries.settings(names).entrySet()) {
            if (!after.getValue().equals(settingsBefore.get(after.getKey()))) {
                throw keeps(source, after.getKey());
            }
        }
        List<OptionalLong> rowsAfter = visibleRows(tables, false);
        for (int i = 0; i < tables.size(); i++) {
            if (gainedSight(tables.get(i), rowsBefore.get(i), rowsAfter.get(i).orElse(0))) {
                throw leak(
                        source,
                        "role " + role + " still sees rows of " + tables.get(i).name() + " that it did not before");
            }
        }
    }

    private boolean gainedSight(ProtectedTable table, OptionalLong before, long after) throws SQLException {
        if (after <= before.orElse(0)) {
            return false;
        }
        // The transaction may have added rows for everyone. Those stay in sight when the session is forgotten.
        return (!table.open() && before.isPresent())
                || after > visibleRows(List.of(table), true).get(0).orElse(after);
    }

    private List<OptionalLong> visibleRows(List<ProtectedTable> some, boolean forgetSession) throws SQLException {
        List<OptionalLong> rows = new ArrayList<>();
        if (some.isEmpty()) {
            return rows;
        }
        try (VisibleRows sight = new VisibleRows(queries, TIME_FOR_TABLE)) {
            if (forgetSession) {
                sight.forgetSession();
            }
            sight.become(role);
            for (ProtectedTable table : some) {
                rows.add(sight.rows(table));
            }
        }
        return rows;
    }

    /** The role, and whatever in a text looks like the name of a custom setting. */
    static List<String> settingsNamedIn(String scriptText) {
        List<String> names = new ArrayList<>(List.of("role", "session_authorization"));
        Matcher matcher = DOTTED.matcher(scriptText.replace("\"", "").toLowerCase(Locale.ROOT));
        while (matcher.find()) {
            if (matcher.group().contains(".")) {
                names.add(matcher.group());
            }
        }
        return names;
    }

    static SetupException keeps(String source, String setting) {
        return leak(source, setting + " keeps the value that the script gave it");
    }

    private static SetupException leak(String source, String sign) {
        return new SetupException(source + ": an identity outlives its transaction: " + sign
                + ", so the next user of the connection would inherit it. "
                + "Between begin and commit, use set local, or set_config(name, value, true).");
    }
}
