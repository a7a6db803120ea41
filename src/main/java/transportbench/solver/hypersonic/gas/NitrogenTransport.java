package transportbench.solver.hypersonic.gas;

/**
 * The transport coefficients of an N2-N mixture in a column of cells or faces, from Blottner's viscosity fits, Eucken's conductivities,
 * Wilke's mixing rule and a constant Lewis number.
 */
public final class NitrogenTransport {
    /** The constant of Sutherland's law, in K. */
    public static final double SUTHERLAND_TEMPERATURE = 107;

    private static final double LEWIS = 1.4;
    /**
     * The temperature in K below which Sutherland's law replaces Blottner's fit, which is too high there. The two are
     * blended between this and {@link #BLOTTNER_FROM}.
     */
    private static final double SUTHERLAND_UP_TO = 250;

    private static final double BLOTTNER_FROM = 300;

    private static final int MOLECULE_VISCOSITY = 0;
    private static final int ATOM_VISCOSITY = 1;
    private static final int WILKE_N2_N = 2;
    private static final int WILKE_N_N2 = 3;
    private static final TemperatureTable TABLE = new TemperatureTable(
            NitrogenTransport::moleculeViscosity,
            NitrogenTransport::atomViscosity,
            t -> wilke(moleculeViscosity(t) / atomViscosity(t), 2),
            t -> wilke(atomViscosity(t) / moleculeViscosity(t), 0.5));

    /** The viscosity, in Pa s. */
    public final double[] viscosity;

    /** The translational-rotational conductivity, in W/(m K). */
    public final double[] conductivity;

    /** The species' diffusion coefficient ρ D, in kg/(m s). No scalar diffuses faster. */
    public final double[] diffusion;

    /** The vibrational conductivity divided by the vibrational specific heat, in kg/(m s). */
    final double[] vibrationalDiffusion;

    /** All four coefficients. */
    public final double[][] coefficients;

    public NitrogenTransport(int length) {
        viscosity = new double[length];
        conductivity = new double[length];
        diffusion = new double[length];
        vibrationalDiffusion = new double[length];
        coefficients = new double[][] {viscosity, conductivity, diffusion, vibrationalDiffusion};
    }

    /** Returns the viscosity in Pa s from Sutherland's law, which is used to define the Reynolds number. */
    public static double sutherland(double temperature) {
        return 1.663e-5
                * Math.pow(temperature / 273, 1.5)
                * (273 + SUTHERLAND_TEMPERATURE)
                / (temperature + SUTHERLAND_TEMPERATURE);
    }

    /** Sets the coefficients of one row. */
    public void set(int row, double temperature, double atomFraction) {
        // The mole fractions lack their common factor 1 / (1 + atomFraction), which cancels.
        double atoms = 2 * atomFraction;
        double molecules = 1 - atomFraction;
        double position = TemperatureTable.position(temperature);
        double weightedViscosity =
                TABLE.at(MOLECULE_VISCOSITY, position) / (molecules + atoms * TABLE.at(WILKE_N2_N, position));
        double moleculeTerm = molecules * weightedViscosity;
        double atomTerm =
                atoms * TABLE.at(ATOM_VISCOSITY, position) / (atoms + molecules * TABLE.at(WILKE_N_N2, position));
        // Eucken's relation is k = μ (5/2 c_v,translation + c_v,internal).
        double conductivityOverR = 4.75 * moleculeTerm + 7.5 * atomTerm;
        viscosity[row] = moleculeTerm + atomTerm;
        conductivity[row] = Nitrogen.GAS_CONSTANT * conductivityOverR;
        diffusion[row] = LEWIS * conductivityOverR / (3.5 + 1.5 * atomFraction);
        vibrationalDiffusion[row] = weightedViscosity;
    }

    private static double moleculeViscosity(double temperature) {
        double blend = Math.max(0, Math.min(1, (temperature - SUTHERLAND_UP_TO) / (BLOTTNER_FROM - SUTHERLAND_UP_TO)));
        return blend * blottner(0.0268142, 0.3177838, -11.3155513, temperature) + (1 - blend) * sutherland(temperature);
    }

    private static double atomViscosity(double temperature) {
        return blottner(0.0115572, 0.6031679, -12.4327495, temperature);
    }

    /** Returns Blottner's fit μ = 0.1 exp((A ln T + B) ln T + C), in Pa s. */
    private static double blottner(double a, double b, double c, double temperature) {
        double log = Math.log(temperature);
        return 0.1 * Math.exp((a * log + b) * log + c);
    }

    /** Returns Wilke's factor φ_ij, given the ratios μ_i / μ_j and M_i / M_j. */
    private static double wilke(double viscosityRatio, double massRatio) {
        return Math.pow(1 + Math.sqrt(viscosityRatio) * Math.pow(massRatio, -0.25), 2) / Math.sqrt(8 * (1 + massRatio));
    }
}
