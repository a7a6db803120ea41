package transportbench.plot;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TicksTest {
    @ParameterizedTest
    @CsvSource({
        "4e-4, 0.0015, 0.0015",
        "4e-4, -0.0015, −0.0015",
        "0.09, 5.5e-17, 0",
        "1.5e-12, 6e-12, 6e−12",
        "30, 1250, 1250"
    })
    void aChartsTickShowsEveryDigitThatItsStepNeeds(double leastStep, double tick, String label) {
        assertThat(Ticks.chartUnits().getCeilingTickUnit(leastStep).valueToString(tick))
                .isEqualTo(label);
    }
}
