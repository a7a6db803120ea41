package transportbench.field.levels;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/** The 55 bound vibrational levels of N2, as an anharmonic oscillator. Energies are in K, from level 0. */
public final class VibrationalLevels {
    public static final int COUNT = 55;

    private static final double[] ENERGIES = IntStream.range(0, COUNT)
            .mapToDouble(v -> termValue(v + 0.5) - termValue(0.5))
            .toArray();

    private VibrationalLevels() {}

    public static double energy(int level) {
        return ENERGIES[level];
    }

    /** Returns each level's share of the molecules in a Boltzmann distribution. */
    public static double[] boltzmann(double temperature) {
        return MathArrays.normalizeArray(
                Arrays.stream(ENERGIES)
                        .map(energy -> Math.exp(-energy / temperature))
                        .toArray(),
                1);
    }

    /** Returns the mean energy of molecules that have those shares. */
    public static double meanEnergy(double[] shares) {
        return IntStream.range(0, COUNT)
                .mapToDouble(v -> shares[v] * ENERGIES[v])
                .sum();
    }

    /** Returns the temperature of the Boltzmann distribution that has the same ratio of levels 0 and 1. */
    public static double temperature(double level0, double level1) {
        return ENERGIES[1] / Math.log(level0 / level1);
    }

    /**
     * Returns the Dunham expansion, converted from 1/cm. Its first three constants are spectroscopic. The last is our
     * choice, which binds the paper's 55 levels; the published one binds 49.
     */
    private static double termValue(double x) {
        return 1.438777 * x * (2358.57 - x * (14.324 + x * (0.00226 + x * 0.00067)));
    }
}
