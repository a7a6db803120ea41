package transportbench.solver.hypersonic.gas;

/**
 * The internal energy and the reactions of nitrogen, in SI units. Besides its density, velocity and translational
 * temperature, the gas has <em>transported scalars</em>: quantities per unit mass, such as mass fractions and internal
 * energies. The first is the mass fraction of atoms. No scalar has a flux through a wall.
 */
public interface ThermochemistryModel {
    /** Computes the sources in columns of one length. It has working arrays, so only one thread may use it. */
    interface Kinetics {
        void evaluate(GasColumn gas, SourceTerms into);
    }

    int scalarCount();

    /** Returns the scalars of a gas whose molecules have a Boltzmann distribution at a vibrational temperature. */
    double[] scalars(double atomFraction, double vibrationalTemperature);

    /** Returns the temperature of the Boltzmann distribution that has the same ratio of the two lowest levels. */
    double vibrationalTemperature(double[] scalars);

    /** Returns the energy stored per unit of a scalar, which excludes translation and rotation. */
    double storedEnergy(int scalar);

    Kinetics kinetics(int length);

    /** Writes each scalar's diffusive flux per unit area, given its gradient along the normal of a line of faces. */
    void diffusionFluxes(
            GasColumn left, GasColumn right, NitrogenTransport transport, double[][] gradients, double[][] fluxes);

    /** Brings the scalars back into their physical range. */
    void clamp(double[][] scalars);

    /** Makes the scalars' residuals respect any constraint that {@link #clamp} puts on their sum. */
    void constrainResiduals(double[][] residuals);
}
