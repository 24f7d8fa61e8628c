package org.permbench.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class IdentityNameTest {
    private static final String TOKEN = """
      {"amr": [{"timestamp": %1$d}], "exp": %1$d, "session_id": "s%1$d", "sub": "ann", "org": %2$d}""";

    @Test
    void aTokenIsNamedByItsSubjectWheneverItWasMade() {
        assertThat(name(1798545714, 7))
                .matches("claims=sub ann #\\w+ \\(inbox\\)")
                .isEqualTo(name(1798549999, 7))
                .isNotEqualTo(name(1798545714, 8));
    }

    private static String name(long time, int org) {
        return IdentityName.of(
                "inbox",
                Map.of(
                        "claims",
                        TOKEN.formatted(time, org)
                                .replace("}]", "}], \"aud\": \"authenticated\", \"role\": \"authenticated\"")));
    }
}
