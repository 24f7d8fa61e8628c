package org.permbench.client;

import java.lang.reflect.Field;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.QueryExecutor;
import org.postgresql.core.QueryExecutorBase;

/**
 * Keeps prepared statements across changes of {@code search_path}, as libpq does. The driver drops all of them at each
 * change, so a transaction that sets the path locally would be parsed and planned every time. There is no need: the
 * server plans a statement again if it runs under another path.
 *
 * <p>The driver has no option for this. It counts an epoch up just before it stores the new value, so this map takes
 * the place of its own and counts the epoch down again.
 */
final class SearchPathReports extends TreeMap<String, String> {
    private static final long serialVersionUID = 1L;
    private static final String SEARCH_PATH = "search_path";

    private final transient QueryExecutor executor;
    private final transient Field epoch;

    private SearchPathReports(QueryExecutor executor) throws NoSuchFieldException {
        super(String.CASE_INSENSITIVE_ORDER);
        this.executor = executor;
        this.epoch = executor.getClass().getDeclaredField("deallocateEpoch");
        epoch.setAccessible(true);
        executor.getParameterStatuses().forEach(super::put);
        // Before version 18 the server reports no path, and without one the driver searches each SET for the name.
        super.put(SEARCH_PATH, getOrDefault(SEARCH_PATH, ""));
    }

    static void keepPreparedStatements(BaseConnection connection) {
        try {
            Field reports = QueryExecutorBase.class.getDeclaredField("parameterStatuses");
            reports.setAccessible(true);
            reports.set(connection.getQueryExecutor(), new SearchPathReports(connection.getQueryExecutor()));
        } catch (ReflectiveOperationException | IllegalArgumentException anotherDriver) {
            // A project that uses permbench as a library may bring another version, which then behaves as it likes.
        }
    }

    @Override
    public @Nullable String put(String name, String value) {
        String previous = super.put(name, value);
        if (name.equals(SEARCH_PATH) && !value.equals(previous)) {
            try {
                epoch.setShort(executor, (short) (epoch.getShort(executor) - 1));
            } catch (IllegalAccessException e) {
                throw new IllegalStateException(e);
            }
        }
        return previous;
    }
}
