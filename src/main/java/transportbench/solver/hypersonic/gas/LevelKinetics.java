package transportbench.solver.hypersonic.gas;

import static transportbench.solver.hypersonic.gas.Nitrogen.DISSOCIATION_ENERGY;
import static transportbench.solver.hypersonic.gas.StateToStateNitrogen.LEVELS;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import transportbench.field.levels.VibrationalLevels;

/**
 * The master equation of the vibrational levels, with single-quantum V-T exchange with N2 and N, optional V-V exchange,
 * and dissociation and recombination. Every reverse rate follows from detailed balance.
 *
 * <p>The V-T rates are fits of Billing's kind. Dissociation has Park's rate, divided among the levels by Marrone and
 * Treanor's model with U = D / 6. Each rate is geometric in the level, so a cell needs only a few exponentials.
 */
final class LevelKinetics implements ThermochemistryModel.Kinetics {
    private static final int COUNT = VibrationalLevels.COUNT;

    /** The range of temperatures in K to which the V-T fits are clipped. */
    private static final double MIN_FIT_TEMPERATURE = 300;

    private static final double MAX_FIT_TEMPERATURE = 10_000;

    /** Each level's share of the dissociations in a Boltzmann gas, which is proportional to exp(E_v / U). */
    private static final double[] DISSOCIATION_SHARES = VibrationalLevels.boltzmann(-DISSOCIATION_ENERGY / 6);

    /** A Boltzmann factor below this one is negligible, and would lead to slow subnormal numbers. */
    private static final double MIN_FACTOR = 1e-100;

    private final int length;
    private final @Nullable VibrationExchange exchange;

    /** For each level v, exp(−ε_v / T), where ε_v is its energy above level v − 1. */
    private final double[][] boltzmannFactors;

    /** For each level v, the frequencies in 1/s of the jump from v to v − 1, and of the jump from v − 1 to v. */
    private final double[][] down;

    private final double[][] up;

    /** The V-T frequencies of the present level, and the factors by which they grow to the next level. */
    private final double[] byMolecules;

    private final double[] moleculeGrowth;
    private final double[] byAtoms;
    private final double[] atomGrowth;

    /** The present level's Boltzmann factor, and its three successive ratios. They suffice, since ε_v is a cubic in v. */
    private final double[] factor;

    private final double[] factorGrowth;
    private final double[] secondGrowth;
    private final double[] thirdGrowth;

    /** The vibrational partition function. */
    private final double[] partition;

    /** Park's rate without its exponential, in 1/s. */
    private final double[] parkRate;

    /** The mass fraction that recombines per second, divided by the atoms' mass fraction. */
    private final double[] recombination;

    /** The present level's exp((E_v − D) / T). */
    private final double[] weight;

    LevelKinetics(boolean vibrationExchange, int length) {
        this.length = length;
        exchange = vibrationExchange ? new VibrationExchange(length) : null;
        boltzmannFactors = new double[COUNT][length];
        down = new double[COUNT + 1][length];
        up = new double[COUNT + 1][length];
        byMolecules = new double[length];
        moleculeGrowth = new double[length];
        byAtoms = new double[length];
        atomGrowth = new double[length];
        factor = new double[length];
        factorGrowth = new double[length];
        secondGrowth = new double[length];
        thirdGrowth = new double[length];
        partition = new double[length];
        parkRate = new double[length];
        recombination = new double[length];
        weight = new double[length];
    }

    @Override
    public void evaluate(GasColumn gas, SourceTerms into) {
        for (int j = 0; j < length; j++) {
            startAtLevel1(gas, j);
        }
        setTranslationalRates();
        if (exchange != null) {
            exchange.addRates(gas, boltzmannFactors, down, up);
        }
        setDissociation(gas, into);
        addJumps(gas, into);
    }

    private void startAtLevel1(GasColumn gas, int row) {
        // The wall's ghost cell may have any temperature.
        double temperature = Math.max(20, gas.temperature[row]);
        double clipped = Math.max(MIN_FIT_TEMPERATURE, Math.min(MAX_FIT_TEMPERATURE, temperature));
        double numberDensity = gas.density[row] / Nitrogen.MOLECULE_MASS;
        double inverseFifthRoot = Math.exp(-0.2 * Math.log(temperature));
        byMolecules[row] =
                1e-6 * numberDensity * (1 - gas.atoms[row]) * Math.exp(-3.24093 - 140.69597 * inverseFifthRoot);
        moleculeGrowth[row] = Math.exp(0.26679 - clipped * (6.99237e-5 - 4.70073e-9 * clipped));
        atomGrowth[row] = Math.exp(0.0547803 + 118.3277 / clipped);
        byAtoms[row] =
                1e-6 * 2 * numberDensity * gas.atoms[row] * Math.exp(-25.858 - 5524.0007 / clipped) * atomGrowth[row];

        factor[row] = Math.exp(-quantum(1) / temperature);
        factorGrowth[row] = Math.exp(-(quantum(2) - quantum(1)) / temperature);
        secondGrowth[row] = Math.exp(-(quantum(3) - 2 * quantum(2) + quantum(1)) / temperature);
        thirdGrowth[row] = Math.exp(-(quantum(4) - 3 * quantum(3) + 3 * quantum(2) - quantum(1)) / temperature);

        double parkPower = inverseFifthRoot * inverseFifthRoot * inverseFifthRoot / temperature;
        parkRate[row] = Nitrogen.parkFactor(gas.density[row], gas.atoms[row]) * parkPower;
        recombination[row] =
                parkRate[row] * 4 * numberDensity * gas.atoms[row] / Nitrogen.equilibriumFactor(temperature);
        weight[row] = Math.exp((VibrationalLevels.energy(COUNT - 1) - DISSOCIATION_ENERGY) / temperature);
    }

    private static double quantum(int level) {
        return VibrationalLevels.energy(level) - VibrationalLevels.energy(level - 1);
    }

    private void setTranslationalRates() {
        for (int v = 1; v < COUNT; v++) {
            double[] downward = down[v];
            double[] upward = up[v];
            double level = v;
            for (int j = 0; j < length; j++) {
                double frequency = level * byMolecules[j] + byAtoms[j];
                upward[j] = frequency * factor[j];
                downward[j] = frequency;
            }
            System.arraycopy(factor, 0, boltzmannFactors[v], 0, length);
            ColumnMath.multiply(byMolecules, moleculeGrowth);
            ColumnMath.multiply(byAtoms, atomGrowth);
            ColumnMath.multiply(factor, factorGrowth);
            ColumnMath.multiply(factorGrowth, secondGrowth);
            ColumnMath.multiply(secondGrowth, thirdGrowth);
        }
        Arrays.fill(partition, 1);
        for (int v = COUNT - 1; v >= 1; v--) {
            double[] boltzmann = boltzmannFactors[v];
            for (int j = 0; j < length; j++) {
                partition[j] = 1 + boltzmann[j] * partition[j];
            }
        }
    }

    /** Starts each rate with its dissociation and recombination. */
    private void setDissociation(GasColumn gas, SourceTerms into) {
        ColumnMath.multiply(parkRate, partition);
        ColumnMath.multiply(recombination, partition);
        double[] atomRate = into.rates()[0];
        Arrays.fill(atomRate, 0);
        for (int v = COUNT - 1; v >= 0; v--) {
            double share = DISSOCIATION_SHARES[v];
            double[] fraction = gas.scalars[LEVELS + v];
            double[] rate = into.rates()[LEVELS + v];
            double[] toAtoms = into.toAtoms()[LEVELS + v];
            double[] boltzmann = boltzmannFactors[v];
            for (int j = 0; j < length; j++) {
                toAtoms[j] = share * parkRate[j] * weight[j];
                weight[j] = Math.max(MIN_FACTOR, weight[j] * boltzmann[j]);
            }
            for (int j = 0; j < length; j++) {
                double gain = share * recombination[j] * gas.atoms[j] - toAtoms[j] * fraction[j];
                atomRate[j] -= gain;
                rate[j] = gain;
            }
        }
        double[] stiffness = into.stiffness()[0];
        for (int j = 0; j < length; j++) {
            stiffness[j] = 2 * recombination[j];
        }
    }

    private void addJumps(GasColumn gas, SourceTerms into) {
        for (int v = 0; v < COUNT; v++) {
            double[] stiffness = into.stiffness()[LEVELS + v];
            double[] toAtoms = into.toAtoms()[LEVELS + v];
            double[] downward = down[v];
            double[] upward = up[v + 1];
            for (int j = 0; j < length; j++) {
                stiffness[j] = toAtoms[j] + downward[j] + upward[j];
            }
            System.arraycopy(up[v], 0, into.fromPrevious()[LEVELS + v], 0, length);
            System.arraycopy(down[v + 1], 0, into.fromNext()[LEVELS + v], 0, length);
        }
        for (int v = 1; v < COUNT; v++) {
            double[] upper = gas.scalars[LEVELS + v];
            double[] lower = gas.scalars[LEVELS + v - 1];
            double[] upperRate = into.rates()[LEVELS + v];
            double[] lowerRate = into.rates()[LEVELS + v - 1];
            double[] downward = down[v];
            double[] upward = up[v];
            for (int j = 0; j < length; j++) {
                double net = downward[j] * upper[j] - upward[j] * lower[j];
                upperRate[j] -= net;
                lowerRate[j] += net;
            }
        }
    }
}
