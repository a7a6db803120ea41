package transportbench.solver.hypersonic;

import java.util.List;

/**
 * The stages of Åkervik's selective frequency damping through which a flow goes for as long as it oscillates. The
 * state is drawn toward a running mean of itself, which suppresses oscillations and leaves a steady solution unchanged.
 * Damping slows the growth of the separation bubble by the factor 1 + gain / filterRate, so it starts as late as it can.
 */
enum Damping {
    /** Long steps without damping, for a flow that was very calm on the coarser mesh. */
    NONE_WITH_LONG_STEPS(60, 0, 0),
    NONE(25, 0, 0),
    LIGHT(35, 0.3, 0.3),
    MEDIUM(22, 0.3, 0.3),
    STRONG(30, 0.15, 0.05);

    /** The stages, in their order. */
    static final List<Damping> STAGES = List.of(values());

    /** The number of columns of average width that the freestream crosses in one time step. */
    private final double cfl;

    /** The fraction of the difference between the two that the state loses, and that the mean gains. */
    private final double gain;

    private final double filterRate;

    Damping(double cfl, double gain, double filterRate) {
        this.cfl = cfl;
        this.gain = gain;
        this.filterRate = filterRate;
    }

    /** Returns the CFL number for a mesh. The coarsest needs a lower one, since its shocks must first find their places. */
    double cfl(int columns) {
        return cfl * Math.sqrt(Math.min(1, columns / 256.0));
    }

    boolean acts() {
        return gain > 0;
    }

    /** Returns the next stage, or this one if it is the last. */
    Damping stronger() {
        return this == STRONG ? this : STAGES.get(STAGES.indexOf(this) + 1);
    }

    /** Moves the state and its running mean toward each other. */
    void apply(double[][] state, double[][] mean) {
        for (int k = 0; k < state.length; k++) {
            double[] values = state[k];
            double[] means = mean[k];
            for (int j = 0; j < values.length; j++) {
                double difference = values[j] - means[j];
                values[j] -= gain * difference;
                means[j] += filterRate * difference;
            }
        }
    }
}
