package transportbench.solver.hypersonic.gas;

import static transportbench.solver.hypersonic.gas.StateToStateNitrogen.LEVELS;

import java.util.Arrays;
import transportbench.field.levels.VibrationalLevels;

/**
 * Single-quantum V-V exchange, (v, w − 1) → (v − 1, w). Its rate coefficient is k v w (1.5 s^|v − w| − 0.5 s^(2 |v − w|)),
 * times exp((ε_v − ε_w) / T) if the exchange takes energy from translation, where s = exp(−6.8 / √T).
 *
 * <p>Both powers of s are geometric in |v − w|, so each sum over the partners w splits at w = v into two running sums.
 * The cost therefore grows only linearly with the number of levels.
 */
final class VibrationExchange {
    private static final int COUNT = VibrationalLevels.COUNT;

    private final int length;

    /** The frequency k n of one of the two terms, in 1/s, where n counts the whole mixture as molecules. */
    private final double[] frequency;

    /** That term's ratio s or s². */
    private final double[] decay;

    /** For each level v, exp((ε_v − ε_(v−1)) / T). */
    private final double[][] endothermicRatios;

    /** The running sums over the partners that accept a quantum, and over those that donate one. */
    private final double[] acceptors;

    private final double[] donors;

    VibrationExchange(int length) {
        this.length = length;
        frequency = new double[length];
        decay = new double[length];
        endothermicRatios = new double[COUNT][length];
        acceptors = new double[length];
        donors = new double[length];
    }

    /** Adds to the frequencies of the jumps from each level v to v − 1, and back. */
    void addRates(GasColumn gas, double[][] boltzmannFactors, double[][] down, double[][] up) {
        for (int v = 2; v < COUNT; v++) {
            double[] ratio = endothermicRatios[v];
            double[] lower = boltzmannFactors[v - 1];
            double[] upper = boltzmannFactors[v];
            for (int j = 0; j < length; j++) {
                ratio[j] = lower[j] / upper[j];
            }
        }
        for (int j = 0; j < length; j++) {
            double root = Math.sqrt(Math.abs(gas.temperature[j]) / 300);
            frequency[j] = 1.5 * 2.5e-20 * root * root * root * gas.density[j] / Nitrogen.MOLECULE_MASS;
            decay[j] = Math.exp(-6.8 / (Math.sqrt(300) * root));
        }
        addLowerPartners(gas, down, up);
        addHigherPartners(gas, down, up);
        for (int j = 0; j < length; j++) {
            frequency[j] *= -0.5 / 1.5;
            decay[j] *= decay[j];
        }
        addLowerPartners(gas, down, up);
        addHigherPartners(gas, down, up);
    }

    /** Adds the acceptors with w below v, and the donors with w up to v. */
    private void addLowerPartners(GasColumn gas, double[][] down, double[][] up) {
        Arrays.fill(acceptors, 0);
        Arrays.fill(donors, 0);
        for (int v = 1; v < COUNT; v++) {
            if (v > 1) {
                addEndothermic(acceptors, v - 1, gas.scalars[LEVELS + v - 2], endothermicRatios[v], v, down[v]);
            }
            addExothermic(donors, gas.scalars[LEVELS + v], v, up[v]);
        }
    }

    /** Adds the acceptors with w from v on, and the donors with w above v. */
    private void addHigherPartners(GasColumn gas, double[][] down, double[][] up) {
        Arrays.fill(acceptors, 0);
        Arrays.fill(donors, 0);
        for (int v = COUNT - 1; v >= 1; v--) {
            addExothermic(acceptors, gas.scalars[LEVELS + v - 1], v, down[v]);
            if (v < COUNT - 1) {
                addEndothermic(donors, v + 1, gas.scalars[LEVELS + v + 1], endothermicRatios[v + 1], v, up[v]);
            }
        }
    }

    /** Extends a sum of exothermic exchanges to the resonant partner, and adds it to a level's frequency. */
    private void addExothermic(double[] sum, double[] partner, double level, double[] into) {
        for (int j = 0; j < length; j++) {
            double extended = decay[j] * sum[j] + level * partner[j];
            into[j] += level * frequency[j] * extended;
            sum[j] = extended;
        }
    }

    /** Extends a sum of endothermic exchanges to the partner one quantum number away, and adds it likewise. */
    private void addEndothermic(
            double[] sum, double quantumNumber, double[] partner, double[] ratio, double level, double[] into) {
        for (int j = 0; j < length; j++) {
            double extended = decay[j] * ratio[j] * (sum[j] + quantumNumber * partner[j]);
            into[j] += level * frequency[j] * extended;
            sum[j] = extended;
        }
    }
}
