package org.permbench.access;

import java.sql.ResultSet;
import java.sql.SQLException;

/**
 * A column as one role finds it.
 *
 * @param name quoted for SQL
 * @param computed whether an update can only set it to its default
 * @param inPolicy whether a policy reads it
 * @param inUpdateCheck whether its new value can decide that a policy accepts an updated row
 * @param namesOwner whether it can say whose a row is: a policy reads it, rows can share a value, and it is no flag,
 *     state or time
 * @param setByTrigger whether a trigger gives it a value of its own in each new row
 */
record Column(
        String name,
        boolean readable,
        boolean updatable,
        boolean insertable,
        boolean computed,
        boolean inKey,
        boolean unique,
        boolean inPolicy,
        boolean inUpdateCheck,
        boolean namesOwner,
        boolean setByTrigger) {
    static Column read(ResultSet row) throws SQLException {
        return new Column(
                row.getString("name"),
                row.getBoolean("readable"),
                row.getBoolean("updatable"),
                row.getBoolean("insertable"),
                row.getBoolean("computed"),
                row.getBoolean("in_key"),
                row.getBoolean("is_unique"),
                row.getBoolean("in_policy"),
                row.getBoolean("in_update_check"),
                row.getBoolean("in_policy") && row.getBoolean("can_name_someone") && !row.getBoolean("is_unique"),
                row.getBoolean("set_by_trigger"));
    }
}
