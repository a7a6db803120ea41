package transportbench.field;

/** Marks a flow that did not settle by itself. */
public sealed interface Unsteadiness {
    /** Returns a few words that can follow the name of the case. */
    String summary();

    /**
     * A flow that did not reach a steady state, and whose fields are time averages.
     *
     * @param seconds the physical time over which the flow was averaged
     * @param fluctuation the standard deviation of the wall pressure in time divided by its mean, each summed over the wall
     */
    record Averaged(double seconds, double fluctuation) implements Unsteadiness {
        @Override
        public String summary() {
            return "unsteady and averaged";
        }
    }

    /**
     * A steady solution that was found only by damping its oscillations, and so may be physically unstable.
     *
     * @param massResidual the cells' remaining mass imbalances, summed and divided by the inflow
     */
    record Damped(double massResidual) implements Unsteadiness {
        @Override
        public String summary() {
            return "steady by damping";
        }
    }
}
