package transportbench.solver.hypersonic.gas;

import static transportbench.solver.hypersonic.gas.Nitrogen.DISSOCIATION_ENERGY;
import static transportbench.solver.hypersonic.gas.Nitrogen.FORMATION_ENERGY;
import static transportbench.solver.hypersonic.gas.Nitrogen.GAS_CONSTANT;
import static transportbench.solver.hypersonic.gas.Nitrogen.MOLECULE_MASS;
import static transportbench.solver.hypersonic.gas.Nitrogen.THETA_VIBRATION;
import static transportbench.solver.hypersonic.gas.Nitrogen.vibrationalEnergy;

/**
 * Park's two-temperature model of an N2-N mixture. The transported scalars are the mass fraction of atoms and the
 * vibrational energy per kilogram of mixture. Molecules are rigid rotors and harmonic oscillators, and there is no
 * electronic excitation or ionisation.
 *
 * <p>Vibration relaxes by the Landau-Teller equation. The dissociation rate coefficient is k = C T_a^−1.6 exp(−D /
 * T_a), where T_a = sqrt(T T_v).
 */
public final class TwoTemperatureNitrogen implements ThermochemistryModel {
    static final int ATOM_FRACTION = 0;
    static final int VIBRATIONAL_ENERGY = 1;

    /** The temperature in K below which dissociation is negligible. */
    private static final double MIN_REACTION_TEMPERATURE = 1500;

    /** This constant and the next five index the functions in {@link #TABLE}. */
    private static final int EQUILIBRIUM_ENERGY = 0;

    private static final int VIBRATIONAL_HEAT_CAPACITY = 1;
    private static final int RELAXATION_RATE_N2 = 2;
    private static final int RELAXATION_RATE_N = 3;
    private static final int RECOMBINATION_FACTOR = 4;
    private static final int DISSOCIATION_FACTOR = 5;

    private static final TemperatureTable TABLE = new TemperatureTable(
            Nitrogen::vibrationalEnergy,
            t -> vibrationalEnergy(t + 0.5) - vibrationalEnergy(t - 0.5),
            t -> 1 / relaxationTimeTimesDensity(221.53, 0.029, t),
            t -> 1 / relaxationTimeTimesDensity(180.88, 0.0262, t),
            t -> Math.pow(t, -1.6) / (Nitrogen.equilibriumFactor(t) * -Math.expm1(-THETA_VIBRATION / t)),
            t -> t < MIN_REACTION_TEMPERATURE ? 0 : Math.pow(t, -1.6) * Math.exp(-DISSOCIATION_ENERGY / t));

    @Override
    public int scalarCount() {
        return 2;
    }

    @Override
    public double[] scalars(double atomFraction, double vibrationalTemperature) {
        return new double[] {atomFraction, (1 - atomFraction) * vibrationalEnergy(vibrationalTemperature)};
    }

    @Override
    public double vibrationalTemperature(double[] scalars) {
        return vibrationalTemperature(scalars[VIBRATIONAL_ENERGY] / (1 - scalars[ATOM_FRACTION]));
    }

    private static double vibrationalTemperature(double moleculeEnergy) {
        return THETA_VIBRATION / Math.log(1 + GAS_CONSTANT * THETA_VIBRATION / moleculeEnergy);
    }

    @Override
    public double storedEnergy(int scalar) {
        return scalar == ATOM_FRACTION ? FORMATION_ENERGY : 1;
    }

    @Override
    public void clamp(double[][] scalars) {
        double[] atoms = scalars[ATOM_FRACTION];
        double[] energy = scalars[VIBRATIONAL_ENERGY];
        for (int j = 0; j < atoms.length; j++) {
            atoms[j] = Math.max(Nitrogen.MIN_FRACTION, Math.min(0.999, atoms[j]));
            energy[j] = Math.max(1e-60, energy[j]);
        }
    }

    @Override
    public void constrainResiduals(double[][] residuals) {
        // The two scalars are independent.
    }

    @Override
    public void diffusionFluxes(
            GasColumn left, GasColumn right, NitrogenTransport transport, double[][] gradients, double[][] fluxes) {
        double[] atomGradient = gradients[ATOM_FRACTION];
        double[] atomFlux = fluxes[ATOM_FRACTION];
        double[] leftEnergy = left.scalars[VIBRATIONAL_ENERGY];
        double[] rightEnergy = right.scalars[VIBRATIONAL_ENERGY];
        double[] energyGradient = gradients[VIBRATIONAL_ENERGY];
        double[] energyFlux = fluxes[VIBRATIONAL_ENERGY];
        for (int j = 0; j < atomFlux.length; j++) {
            atomFlux[j] = -transport.diffusion[j] * atomGradient[j];
        }
        // The flux is conduction among the molecules, plus the energy that they carry as they diffuse against the
        // atoms.
        for (int j = 0; j < atomFlux.length; j++) {
            double moleculeEnergy = (leftEnergy[j] + rightEnergy[j]) / (2 - left.atoms[j] - right.atoms[j]);
            energyFlux[j] = -transport.vibrationalDiffusion[j] * (energyGradient[j] + moleculeEnergy * atomGradient[j])
                    - moleculeEnergy * atomFlux[j];
        }
    }

    @Override
    public Kinetics kinetics(int length) {
        return (gas, into) -> {
            for (int j = 0; j < length; j++) {
                setSources(gas, j, into);
            }
        };
    }

    private static void setSources(GasColumn gas, int row, SourceTerms into) {
        double temperature = gas.temperature[row];
        double atoms = gas.atoms[row];
        double molecules = 1 - atoms;
        double perMolecule = 1 / molecules;
        double moleculeEnergy = gas.scalars[VIBRATIONAL_ENERGY][row] * perMolecule;
        double numberDensity = gas.density[row] * (1 / MOLECULE_MASS);
        double perHeatCapacity = 1 / (gas.cvOverR[row] * Nitrogen.gasConstant(atoms));
        double position = TemperatureTable.position(temperature);

        double parkFactor = Nitrogen.parkFactor(gas.density[row], atoms);
        double dissociation = 0;
        double sensitivity = 0;
        double cooling = 0;
        if (temperature > MIN_REACTION_TEMPERATURE) {
            double parkTemperature = Math.sqrt(temperature * vibrationalTemperature(moleculeEnergy));
            dissociation = parkFactor * TABLE.at(DISSOCIATION_FACTOR, TemperatureTable.position(parkTemperature));
            sensitivity = dissociation * DISSOCIATION_ENERGY / (2 * parkTemperature);
            cooling = sensitivity * FORMATION_ENERGY * perHeatCapacity / temperature;
        }
        double recombination = parkFactor * TABLE.at(RECOMBINATION_FACTOR, position) * 4 * numberDensity * atoms;
        double atomRate = dissociation * molecules - recombination * atoms;
        into.rates()[ATOM_FRACTION][row] = atomRate;
        into.stiffness()[ATOM_FRACTION][row] = 2 * recombination + dissociation + cooling * molecules;

        double relaxationRate = numberDensity
                * (molecules * TABLE.at(RELAXATION_RATE_N2, position)
                        + 2 * atoms * TABLE.at(RELAXATION_RATE_N, position));
        // A molecule that dissociates or forms has the mean vibrational energy (non-preferential dissociation).
        into.rates()[VIBRATIONAL_ENERGY][row] = relaxationRate
                        * molecules
                        * (TABLE.at(EQUILIBRIUM_ENERGY, position) - moleculeEnergy)
                - atomRate * moleculeEnergy;
        into.stiffness()[VIBRATIONAL_ENERGY][row] = relaxationRate
                        * (1 + molecules * TABLE.at(VIBRATIONAL_HEAT_CAPACITY, position) * perHeatCapacity)
                + sensitivity;
    }

    /**
     * Returns τ n in s/m³, where τ is Millikan and White's vibrational relaxation time with Park's high-temperature
     * correction, and n is the number density of the collision partners.
     */
    private static double relaxationTimeTimesDensity(double a, double b, double temperature) {
        double meanSpeed = Math.sqrt(8 * GAS_CONSTANT * temperature / Math.PI);
        double crossSection = 3e-21 * Math.pow(50_000 / temperature, 2);
        return 101_325 / (Nitrogen.BOLTZMANN * temperature) * Math.exp(a * (1 / Math.cbrt(temperature) - b) - 18.42)
                + 1 / (meanSpeed * crossSection);
    }
}
