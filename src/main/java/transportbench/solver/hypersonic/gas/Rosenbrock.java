package transportbench.solver.hypersonic.gas;

import java.util.Arrays;
import org.hipparchus.linear.Array2DRowRealMatrix;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.DecompositionSolver;
import org.hipparchus.linear.LUDecomposition;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.RealVector;
import transportbench.base.Numbers;

/**
 * Integrates stiff kinetics by Verwer's L-stable, second-order Rosenbrock method ROS2. The step controls the relative
 * error of every mass fraction, so that populations twenty decades apart are equally accurate.
 */
final class Rosenbrock {
    /** The right-hand side of dy/dt = f(y). */
    interface Rates {
        /** Returns f of several states at once. Both tables are indexed by component and then by state. */
        double[][] of(double[][] states);
    }

    private static final double GAMMA = 1 + Math.sqrt(0.5);

    /** The relative error allowed in a step of the embedded first-order method. The result is far more accurate. */
    private static final double TOLERANCE = 3e-3;

    /** Fractions below this one are accurate only to the tolerance times this. */
    private static final double NEGLIGIBLE = 1e-26;

    /** The rates are at most cubic, so central differences over so wide a step are exact but for a trace. */
    private static final double PERTURBATION = 1e-6;

    private final Rates rates;
    private double[] state;
    private double time;
    private double step = 1e-18;

    Rosenbrock(Rates rates, double[] initial) {
        this.rates = rates;
        state = initial;
    }

    /** Continues to a later time, and returns the state there. */
    double[] advanceTo(double end) {
        while (time < end) {
            double length = Math.min(step, end - time);
            double error = tryStep(length);
            if (!(length > 1e-16 * time)) {
                throw new ArithmeticException(
                        "the step has become too short at " + Numbers.significant(time, 3) + " s");
            }
            if (error <= 1) {
                time = length < step ? end : time + length;
            }
            // A step that was cut short to reach the end says nothing about the next.
            if (length == step || !(error <= 1)) {
                step = length * (Double.isNaN(error) ? 0.2 : Math.max(0.2, Math.min(4, 0.9 / Math.sqrt(error))));
            }
        }
        return state;
    }

    /** Returns a step's error relative to the tolerance, and takes the step if that is at most 1. */
    private double tryStep(double length) {
        RealVector y = new ArrayRealVector(state);
        RealVector scale = y.map(value -> Math.abs(value) + NEGLIGIBLE);
        DecompositionSolver solver = new LUDecomposition(matrix(length, scale), 0).getSolver();
        RealVector first = solver.solve(rate(y).ebeDivide(scale)).ebeMultiply(scale);
        RealVector second = solver.solve(
                        rate(y.combine(1, length, first)).combine(1, -2, first).ebeDivide(scale))
                .ebeMultiply(scale);
        RealVector next = y.add(first.combine(1.5 * length, 0.5 * length, second));
        double error = first.add(second).ebeDivide(scale).getLInfNorm() * 0.5 * length / TOLERANCE;
        if (error <= 1 && !next.isNaN()) {
            state = next.toArray();
            return error;
        }
        return next.isNaN() ? Double.NaN : error;
    }

    /** Returns I − γ h J, with the rows and columns scaled so that its unknowns are relative changes. */
    private RealMatrix matrix(double length, RealVector scale) {
        int size = state.length;
        double[][] perturbed = new double[size][2 * size];
        for (int k = 0; k < size; k++) {
            Arrays.fill(perturbed[k], state[k]);
            perturbed[k][2 * k] += PERTURBATION;
            perturbed[k][2 * k + 1] -= PERTURBATION;
        }
        double[][] values = rates.of(perturbed);
        double[][] matrix = new double[size][size];
        for (int i = 0; i < size; i++) {
            double factor = -GAMMA * length / (2 * PERTURBATION * scale.getEntry(i));
            for (int k = 0; k < size; k++) {
                matrix[i][k] = factor * (values[i][2 * k] - values[i][2 * k + 1]) * scale.getEntry(k);
            }
            matrix[i][i] += 1;
        }
        return new Array2DRowRealMatrix(matrix, false);
    }

    private RealVector rate(RealVector y) {
        double[][] single = Arrays.stream(y.toArray())
                .mapToObj(value -> new double[] {value})
                .toArray(double[][]::new);
        return new ArrayRealVector(
                Arrays.stream(rates.of(single)).mapToDouble(values -> values[0]).toArray(), false);
    }
}
