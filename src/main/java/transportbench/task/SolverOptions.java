package transportbench.task;

import transportbench.base.Names;
import transportbench.base.UserException;

/**
 * What a user can set for a simulation.
 *
 * @param order of accuracy in space
 * @param seed for solvers that draw random numbers
 */
public record SolverOptions(Quality quality, int order, long seed) {
    public static final SolverOptions DEFAULT = new SolverOptions(Quality.STANDARD, 2, 0);

    public SolverOptions {
        if (order != 1 && order != 2) {
            throw new UserException("The order must be 1 or 2, not " + order + ".");
        }
    }

    /** The options that matter to a task's solver, in words. */
    public String describe(Task task) {
        return Names.of(quality) + " quality" + (task.statistical() ? ", seed " + seed : "")
                + (task.offersOrder() ? ", order " + order : "");
    }
}
