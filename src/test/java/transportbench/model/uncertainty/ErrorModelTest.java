package transportbench.model.uncertainty;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import transportbench.analysis.loads.Load;
import transportbench.model.warp.Alignment;
import transportbench.model.warp.Raster;

class ErrorModelTest {
    private static final Raster STILL = new Raster(2, 2, 2, new float[8]);
    private static final Alignment ALIGNMENT = new Alignment(STILL, STILL, 1);

    /** Every held-out reference is 1 more than its prediction. */
    private static Band band(Load load, float heldOut, float predicted) {
        List<ErrorModel.Trial> trials = IntStream.range(0, 10)
                .mapToObj(n -> new ErrorModel.Trial(Outputs.line(heldOut + 1), Outputs.line(heldOut), ALIGNMENT))
                .toList();
        return ErrorModel.fit(trials, Outputs.isPosition(Outputs.name(load)))
                .orElseThrow()
                .bands(Outputs.line(predicted), ALIGNMENT)
                .apply(Calibration.LEVELS.indexOf(Band.LEVEL));
    }

    @ParameterizedTest
    @ValueSource(floats = {-20, 0, 100})
    void theIntervalOfAPlaceDoesNotDependOnTheOrigin(float origin) {
        Band band = band(Load.SEPARATION, origin + 1, origin + 10);

        assertThat(band.low()[0]).isCloseTo(origin + 9, within(1e-3f));
        assertThat(band.high()[0]).isCloseTo(origin + 11, within(1e-3f));
    }

    @Test
    void theIntervalOfAMagnitudeIsARatio() {
        Band band = band(Load.DRAG, 1, 10);

        assertThat(band.low()[0]).isCloseTo(5, within(1e-3f));
        assertThat(band.high()[0]).isCloseTo(20, within(1e-3f));
    }
}
