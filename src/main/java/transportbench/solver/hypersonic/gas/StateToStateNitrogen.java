package transportbench.solver.hypersonic.gas;

import java.util.Arrays;
import org.hipparchus.util.MathArrays;
import transportbench.field.levels.VibrationalLevels;

/**
 * Nitrogen whose molecules are resolved by vibrational level. The transported scalars are the mass fractions of the
 * atoms and then of each level, and {@link LevelKinetics} has their rates. Level 0 holds whatever the others leave.
 *
 * @param vibrationExchange whether molecules exchange quanta with each other (V-V), which the paper's gas does not list
 */
public record StateToStateNitrogen(boolean vibrationExchange) implements ThermochemistryModel {
    /** The position of level 0 among the scalars. */
    static final int LEVELS = 1;

    /** Returns each level's share of the molecules. */
    public static double[] shares(double[] scalars) {
        return MathArrays.normalizeArray(Arrays.copyOfRange(scalars, LEVELS, scalars.length), 1);
    }

    @Override
    public int scalarCount() {
        return LEVELS + VibrationalLevels.COUNT;
    }

    @Override
    public double[] scalars(double atomFraction, double vibrationalTemperature) {
        return MathArrays.concatenate(
                new double[] {atomFraction},
                MathArrays.scale(1 - atomFraction, VibrationalLevels.boltzmann(vibrationalTemperature)));
    }

    @Override
    public double vibrationalTemperature(double[] scalars) {
        return VibrationalLevels.temperature(scalars[LEVELS], scalars[LEVELS + 1]);
    }

    @Override
    public double storedEnergy(int scalar) {
        return scalar < LEVELS
                ? Nitrogen.FORMATION_ENERGY
                : Nitrogen.GAS_CONSTANT * VibrationalLevels.energy(scalar - LEVELS);
    }

    @Override
    public Kinetics kinetics(int length) {
        return new LevelKinetics(vibrationExchange, length);
    }

    @Override
    public void diffusionFluxes(
            GasColumn left, GasColumn right, NitrogenTransport transport, double[][] gradients, double[][] fluxes) {
        for (int k = 0; k < fluxes.length; k++) {
            double[] flux = fluxes[k];
            double[] gradient = gradients[k];
            for (int j = 0; j < flux.length; j++) {
                flux[j] = -transport.diffusion[j] * gradient[j];
            }
        }
    }

    @Override
    public void clamp(double[][] scalars) {
        Arrays.stream(scalars).forEach(StateToStateNitrogen::floor);
        setGroundLevel(scalars, 1);
        floor(scalars[LEVELS]);
    }

    /** The limiters act on each level alone, so the levels' fluxes do not quite add up to the mixture's. */
    @Override
    public void constrainResiduals(double[][] residuals) {
        setGroundLevel(residuals, 0);
    }

    private static void floor(double[] fractions) {
        for (int j = 0; j < fractions.length; j++) {
            fractions[j] = Math.max(Nitrogen.MIN_FRACTION, fractions[j]);
        }
    }

    /** Gives level 0 the value that brings the sum over all scalars to the total. */
    private static void setGroundLevel(double[][] values, double total) {
        double[] ground = values[LEVELS];
        Arrays.fill(ground, total);
        for (double[] other : values) {
            if (other != ground) {
                for (int j = 0; j < ground.length; j++) {
                    ground[j] -= other[j];
                }
            }
        }
    }
}
