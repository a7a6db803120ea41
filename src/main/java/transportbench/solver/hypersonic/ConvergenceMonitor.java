package transportbench.solver.hypersonic;

import java.util.Arrays;
import org.hipparchus.util.MathArrays;
import transportbench.base.Checkpoint;

/**
 * Tests for convergence after each round of steps. The separation bubble keeps growing long after the residual has
 * fallen, so the wall pressure and the separation point must also stop changing.
 */
final class ConvergenceMonitor {
    private static final double RESIDUAL_TOLERANCE = 0.02;

    /** The tolerance on the wall pressure's drift between two rounds and on its fluctuation in one, relative to its mean. */
    private static final double PRESSURE_TOLERANCE = 0.003;

    /** The tolerance on the separation point's movement between two rounds, in m. */
    private static final double SEPARATION_TOLERANCE = 5e-5;

    /** A fluctuation is dying out if it falls to this fraction of the last round's. */
    private static final double DECAY = 0.8;

    private int rounds;

    /** The mean wall pressure of the last round, and of the one before. */
    private final double[][] pressures;

    private double lastSeparation;
    private double lastFluctuation;

    /** The largest of the last round's measures, each divided by its tolerance. */
    private double error = Double.POSITIVE_INFINITY;

    private boolean keepsOscillating;

    ConvergenceMonitor(int columns) {
        pressures = new double[2][columns];
    }

    void restore(Checkpoint.Snapshot saved) {
        double[] last = saved.get("last_round");
        rounds = (int) last[0];
        lastSeparation = last[1];
        lastFluctuation = last[2];
        saved.copyInto("pressures", pressures);
    }

    void save(Checkpoint.Snapshot into) {
        into.put("last_round", rounds, lastSeparation, lastFluctuation);
        into.putRows("pressures", pressures);
    }

    /** Judges a round by its wall loads and by the mass residual at its end. */
    void add(WallAverage round, double residual) {
        WallFluxes loads = round.mean();
        double fluctuation = round.fluctuation();
        if (rounds++ > 0) {
            double drift = relativeChange(pressures[0], loads.pressure());
            double separationShift = Math.abs(loads.separationX() - lastSeparation);
            error = Math.max(
                    Math.max(residual / RESIDUAL_TOLERANCE, separationShift / SEPARATION_TOLERANCE),
                    Math.max(drift, fluctuation) / PRESSURE_TOLERANCE);
            // A steady drift alone gives a fluctuation of 0.29 times the drift. A slow oscillation cancels over two
            // rounds.
            keepsOscillating = fluctuation > Math.min(drift, relativeChange(pressures[1], loads.pressure()) / 2)
                    && fluctuation > DECAY * lastFluctuation;
        }
        pressures[1] = pressures[0];
        pressures[0] = loads.pressure();
        lastSeparation = loads.separationX();
        lastFluctuation = fluctuation;
    }

    private static double relativeChange(double[] before, double[] after) {
        return MathArrays.distance1(before, after) / Arrays.stream(after).sum();
    }

    /** Makes the next round count as calming down, whatever its fluctuation. */
    void forgetFluctuation() {
        lastFluctuation = Double.POSITIVE_INFINITY;
    }

    int rounds() {
        return rounds;
    }

    /** Returns whether the last round met all the tolerances, each multiplied by that factor. */
    boolean hasConverged(double toleranceFactor) {
        return error < toleranceFactor;
    }

    /** Returns whether the wall pressure fluctuated in the last round by more than it drifted, and is not calming down. */
    boolean keepsOscillating() {
        return keepsOscillating;
    }
}
