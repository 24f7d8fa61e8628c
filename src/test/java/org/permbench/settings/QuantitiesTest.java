package org.permbench.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.permbench.input.SetupException;

class QuantitiesTest {
    @ParameterizedTest
    @CsvSource({
        "10, 10000",
        "0.29, 290",
        ".5, 500",
        "2., 2000",
        "200ms, 200",
        "1 millisecond, 1",
        "3 Millis, 3",
        "4sec, 4000",
        "4 secs, 4000",
        "1.5 seconds, 1500",
        "2m, 120000",
        "2min, 120000",
        "2 MINS, 120000",
        "1 minute, 60000",
        "0.5h, 1800000",
        "2 hours, 7200000"
    })
    void readsATime(String text, long millis) {
        assertThat(Quantities.time(text)).isEqualTo(Duration.ofMillis(millis));
    }

    @ParameterizedTest
    @ValueSource(strings = {"-1", "1,5", "s", "1.2.3", "NaN s", "5 weeks", "9000h", "99999999999999999999"})
    void refusesWhatIsNoTime(String text) {
        assertThatThrownBy(() -> Quantities.time(text))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining(text);
    }
}
