package org.permbench.synthesize;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.permbench.input.Resources;
import org.permbench.testing.TestDatabase;

class PatternSampleTest {
    @Test
    void theServerFindsThatEachSampleMatchesItsPattern() throws SQLException {
        try (TestDatabase database = new TestDatabase()) {
            database.execute(FillText.sized(
                    Resources.text(PatternSample.class, "numbers.sql"),
                    Map.of("tenants", "2", "users", "4", "few", "4", "many", "4", "rows", "4")));
            for (String pattern : List.of(
                    "^[a-z0-9]+(?:-[a-z0-9]+)*$",
                    "^#[0-9A-Fa-f]{6}$",
                    "^\\+[1-9]\\d{1,14}$",
                    "^[^@\\s]+@[^@\\s]+\\.[^@\\s]+$",
                    "^(https?|ftp)://.+",
                    "^\\d+\\.\\d+\\.\\d+(-[\\w.]+)?$",
                    "^[[:alpha:]][[:alnum:]_]{2,}$",
                    "^(?!-)(sk|pk)_'[A-Z]{3}'$",
                    "^(|a)b?x{2}[]]$",
                    "\\A[2-4]{1}\\Z")) {
                assertThat(database.value(
                                "select bool_and(" + RowFormula.sql(PatternSample.of(pattern))
                                        + " ~ ?) from permbench.rows r",
                                pattern))
                        .as(pattern)
                        .isEqualTo("t");
            }
        }
    }
}
