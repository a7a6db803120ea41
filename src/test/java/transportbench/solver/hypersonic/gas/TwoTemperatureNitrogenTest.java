package transportbench.solver.hypersonic.gas;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TwoTemperatureNitrogenTest {
    private static final ThermochemistryModel GAS = new TwoTemperatureNitrogen();
    private static final double R = 296.803;

    private static double[] relaxInHeatBath(double density, double temperature, double[] scalars, double time) {
        return new HeatBath(GAS, temperature, density)
                .relax(scalars, List.of(time))
                .get(time);
    }

    @Test
    void aHeatBathRelaxesAtTheLandauTellerRate() {
        // Millikan and White give 76.0 microseconds at 3000 K and one atmosphere.
        double time = Math.exp(221.53 * (Math.pow(3000, -1 / 3.0) - 0.029) - 18.42);
        double[] scalars = relaxInHeatBath(101_325 / (R * 3000), 3000, GAS.scalars(0, 300), time);
        double equilibrium = R * 3395 / Math.expm1(3395 / 3000.0);
        assertThat(scalars[TwoTemperatureNitrogen.VIBRATIONAL_ENERGY] / equilibrium)
                .isCloseTo(1 - Math.exp(-1), withinPercentage(0.2));
    }

    @ParameterizedTest
    @CsvSource({"5000, 0", "7000, 0", "7000, 0.9"})
    void aHeatBathEndsInChemicalEquilibrium(double temperature, double initialAtomFraction) {
        double density = 0.1;
        double[] scalars = relaxInHeatBath(density, temperature, GAS.scalars(initialAtomFraction, 300), 10);
        assertThat(GAS.vibrationalTemperature(scalars)).isCloseTo(temperature, withinPercentage(0.01));

        // This is Park's fit of the equilibrium constant in kmol/m³. It includes excited states that the model omits.
        double z = 10_000 / temperature;
        double park = Math.exp(1.4766 / z + 8.5369 + 1.2153 * Math.log(z) - 11.457 * z - 0.009444 * z * z);
        double atoms = scalars[0];
        assertThat(Math.pow(density * atoms / 14.0067, 2) / (density * (1 - atoms) / 28.0134))
                .isCloseTo(park, withinPercentage(6));
    }

    @ParameterizedTest
    @CsvSource({"100, 6.77e-6", "300, 1.786e-5", "2000, 6.42e-5"})
    void transportFollowsSutherlandThenBlottner(double temperature, double viscosity) {
        NitrogenTransport transport = new NitrogenTransport(1);
        transport.set(0, temperature, 0);
        assertThat(transport.viscosity[0]).isCloseTo(viscosity, withinPercentage(0.5));
        // The expected ratios are Eucken's Prandtl number for a diatomic gas, and the Lewis number.
        double conduction = transport.conductivity[0] / (3.5 * R);
        assertThat(transport.viscosity[0] / conduction).isCloseTo(14 / 19.0, withinPercentage(0.1));
        assertThat(transport.diffusion[0] / conduction).isCloseTo(1.4, withinPercentage(0.1));
    }
}
