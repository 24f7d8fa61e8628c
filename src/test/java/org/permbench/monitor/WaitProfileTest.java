package org.permbench.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class WaitProfileTest {

    @Test
    void sumsUpTwentySamplesButNotFewer() {
        assertThat(new WaitProfile(Map.of("Timeout:PgSleep", 15L, "CPU", 5L)).summary(false))
                .isEqualTo("75% of the time sleeping in pg_sleep, 25% running on the CPU");
        assertThat(new WaitProfile(Map.of("CPU", 19L)).summary(false)).isEmpty();
    }
}
