package transportbench.solver.hypersonic.gas;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import transportbench.field.levels.VibrationalLevels;

/** The expected values come from an independent integration of the same model. */
class StateToStateNitrogenTest {
    private static final ThermochemistryModel GAS = new StateToStateNitrogen(true);

    private static SourceTerms sources(ThermochemistryModel gas, double temperature, double density, double[] scalars) {
        return new HeatBath(gas, temperature, density)
                .sources(Arrays.stream(scalars)
                        .mapToObj(value -> new double[] {value})
                        .toArray(double[][]::new));
    }

    @Test
    void theLastLevelIsBound() {
        assertThat(VibrationalLevels.energy(1)).isCloseTo(3352.22, within(0.01));
        assertThat(VibrationalLevels.energy(54)).isBetween(112_000.0, Nitrogen.DISSOCIATION_ENERGY);
    }

    @ParameterizedTest
    @CsvSource({"3000, 0.01", "7000, 0.1", "12000, 5"})
    void equilibriumIsAFixedPointToRounding(double temperature, double density) {
        double partition = 1 / VibrationalLevels.boltzmann(temperature)[0];
        double constant = Nitrogen.equilibriumFactor(temperature) / partition * Math.exp(-113_200 / temperature);
        // With the mass fraction a of atoms, 4 a² / (1 − a) equals the constant over the number density.
        double ratio = constant * Nitrogen.MOLECULE_MASS / density / 4;
        double[] scalars = GAS.scalars(2 * ratio / (ratio + Math.sqrt(ratio * ratio + 4 * ratio)), temperature);

        SourceTerms sources = sources(GAS, temperature, density, scalars);

        for (int k = 0; k < scalars.length; k++) {
            assertThat(sources.rates()[k][0] / (sources.stiffness()[k][0] * scalars[k]))
                    .isCloseTo(0, within(1e-9));
        }
    }

    @Test
    void theRatesConserveMassAndTheExchangeConservesQuanta() {
        double[] scalars = GAS.scalars(0.1, 9000);
        double[][] with = sources(GAS, 2000, 0.1, scalars).rates();
        double[][] without =
                sources(new StateToStateNitrogen(false), 2000, 0.1, scalars).rates();

        double[] quanta = IntStream.range(0, 55)
                .mapToDouble(v -> v * (with[v + 1][0] - without[v + 1][0]))
                .toArray();

        assertSumsToZero(Arrays.stream(with).mapToDouble(rate -> rate[0]).toArray());
        assertSumsToZero(quanta);
    }

    private static void assertSumsToZero(double[] terms) {
        assertThat(Arrays.stream(terms).sum()
                        / Arrays.stream(terms).map(Math::abs).sum())
                .isCloseTo(0, within(1e-10));
    }

    @Test
    void aBoltzmannGasDissociatesAtParksRateAndADrainedOneMoreSlowly() {
        assertThat(KineticsExperiments.dissociationRate(8000, GAS.scalars(0, 8000)))
                .isCloseTo(4.733e-21, withinPercentage(0.1));
        assertThat(KineticsExperiments.quasiSteadyRate(8000, true)).isCloseTo(4.96266e-22, withinPercentage(0.5));
    }

    @Test
    void vibrationRelaxesInItsTabulatedTime() {
        assertThat(KineticsExperiments.relaxationTime(5000, true, 0)).isCloseTo(4.7857e-6, withinPercentage(0.5));
    }

    @Test
    void theGasBehindANormalShockCoolsAndDissociates() {
        GasColumn state = new KineticsExperiments.NormalShock(GAS, 15.2, 2.05e6, 194).at(0.02);

        assertThat(state.temperature[0]).isCloseTo(7191, withinPercentage(0.2));
        assertThat(state.atoms[0]).isCloseTo(0.004218, withinPercentage(1));
        assertThat(state.density[0]).isCloseTo(0.04521, withinPercentage(0.2));
    }
}
