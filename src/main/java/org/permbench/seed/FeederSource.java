package org.permbench.seed;

import java.util.List;
import java.util.Map;

/** Reads a query's rows on a connection of its own. Gatling's {@code jdbcFeeder} has this shape. */
@FunctionalInterface
public interface FeederSource {
    List<Map<String, Object>> read(String url, String user, String password, String sql);
}
