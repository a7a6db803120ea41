package transportbench.task;

import transportbench.field.Conditions;

/** Creates a task's solver, and describes its features and its cost. */
public interface SolverFactory {
    /** Returns a new solver, which only one thread may use at a time. */
    Solver create(SolverOptions options);

    /** Returns the approximate time for one case of standard quality on one core, in seconds. */
    double caseSeconds();

    /** Returns a number that rises whenever a change to the solver alters its flows beyond noise and tolerance. */
    default int revision() {
        return 0;
    }

    /** Returns whether the solver has a first-order scheme beside its second-order one. */
    default boolean supportsFirstOrder() {
        return false;
    }

    /** Returns whether the solver takes {@link ConeOptions}. */
    default boolean hasConeOptions() {
        return false;
    }

    /** Returns whether the solver can start from a guess of the learned fields, which it finds in a case's checkpoint. */
    default boolean takesInitialGuess() {
        return false;
    }

    /** Returns whether the solver draws random numbers. */
    default boolean statistical() {
        return false;
    }

    /** Returns how many cases can be solved at once in that much memory. It may throw if not even one fits. */
    default int maxThreads(double bytes, Conditions conditions, SolverOptions options) {
        return Integer.MAX_VALUE;
    }

    /** Returns how many consecutive cases one solver should take, because each is warm-started from earlier ones. */
    default int warmStartChainLength() {
        return 1;
    }
}
