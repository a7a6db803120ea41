package transportbench.solver.hypersonic.gas;

/** The constants and the thermodynamics of a mixture of N2 and N, in SI units. */
public final class Nitrogen {
    /** The specific gas constant of N2, in J/(kg K). That of N is twice as large. */
    public static final double GAS_CONSTANT = 8.314462618 / 28.0134e-3;

    /** The dissociation energy, in K. */
    public static final double DISSOCIATION_ENERGY = 113_200;

    /** The characteristic temperature of vibration, in K. */
    static final double THETA_VIBRATION = 3395;

    /** The energy of formation of atoms, in J/kg. */
    static final double FORMATION_ENERGY = GAS_CONSTANT * DISSOCIATION_ENERGY;

    static final double BOLTZMANN = 1.380649e-23;
    static final double MOLECULE_MASS = BOLTZMANN / GAS_CONSTANT;

    /** The smallest mass fraction that a flow carries. Smaller ones would lead to slow subnormal numbers. */
    static final double MIN_FRACTION = 1e-40;

    private static final double ROTATIONAL_TEMPERATURE = 2.875;
    private static final double PLANCK = 6.62607015e-34;
    private static final double AVOGADRO = 6.02214076e23;

    private Nitrogen() {}

    /** Returns the mixture's specific gas constant R, in J/(kg K). */
    public static double gasConstant(double atomFraction) {
        return GAS_CONSTANT * (1 + atomFraction);
    }

    /** Returns c_v / R = 1 / (γ − 1), for translation and rotation. */
    public static double cvOverR(double atomFraction) {
        return (2.5 + 0.5 * atomFraction) / (1 + atomFraction);
    }

    /** Returns the energy of N2 as a harmonic oscillator, R θ_v / (exp(θ_v / T_v) − 1), in J/kg. */
    public static double vibrationalEnergy(double temperature) {
        return GAS_CONSTANT * THETA_VIBRATION / Math.expm1(THETA_VIBRATION / temperature);
    }

    /** Returns the speed of sound of N2 with frozen vibration (γ = 1.4), in m/s. */
    public static double soundSpeed(double temperature) {
        return Math.sqrt(1.4 * GAS_CONSTANT * temperature);
    }

    /**
     * Returns the factor C of Park's dissociation rate C T^−1.6 exp(−D / T), summed over the molecules and atoms that a
     * molecule meets, in K^1.6 / s.
     */
    static double parkFactor(double density, double atomFraction) {
        return density / (MOLECULE_MASS * AVOGADRO) * (7e15 * (1 - atomFraction) + 3e16 * 2 * atomFraction);
    }

    /**
     * Returns the equilibrium constant [N]² / [N2] in 1/m³, without its factor exp(−D / T) and without the molecule's
     * vibrational partition function. Unlike Park's fit, partition functions remain valid down to the wall temperature.
     */
    static double equilibriumFactor(double temperature) {
        double translation = Math.PI * MOLECULE_MASS / 2 * BOLTZMANN * temperature / (PLANCK * PLANCK);
        double degeneracy = 4;
        return translation
                * Math.sqrt(translation)
                * degeneracy
                * degeneracy
                * 2
                * ROTATIONAL_TEMPERATURE
                / temperature;
    }
}
