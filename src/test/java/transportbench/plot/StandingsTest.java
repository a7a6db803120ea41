package transportbench.plot;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class StandingsTest {
    @Test
    void aFailedModelLeavesTheScaleToTheOthers() {
        for (Function<Standings, Page> chart :
                List.<Function<Standings, Page>>of(Standings::overview, Standings::costs)) {
            Function<Double, byte[]> picture =
                    error -> chart.apply(withSeedAt(error)).bytes(Page.Format.PNG);

            assertThat(picture.apply(3e7)).isEqualTo(picture.apply(11.0)).isEqualTo(picture.apply(Double.NaN));
            assertThat(picture.apply(9.0)).isNotEqualTo(picture.apply(10.0));
        }
    }

    private static Standings withSeedAt(double error) {
        double[] seconds = {60, 70};
        return new Standings(
                Standings.Metric.PHYSICAL,
                List.of(
                        new Standings.Entry("Sound", new double[] {0.2, 0.3}, seconds, 0.5),
                        new Standings.Entry("Failed", new double[] {0.8, error}, seconds, Double.NaN)),
                Double.NaN);
    }
}
