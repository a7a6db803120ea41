package transportbench.task;

import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;
import transportbench.base.Checkpoint;
import transportbench.field.Conditions;
import transportbench.field.FlowCase;

/** Makes a task's reference data. */
@FunctionalInterface
public interface Solver {
    /**
     * The flow, or nothing if {@code stop} turned true first.
     *
     * @param progress may be told, from any thread, what share of a long case is done
     * @param checkpoint where a long case may keep its state, and find it again
     * @throws ArithmeticException if the case diverges
     */
    Optional<FlowCase> solve(
            Conditions conditions, BooleanSupplier stop, DoubleConsumer progress, Checkpoint checkpoint);

    /** The flow, with nobody watching. */
    default FlowCase solve(Conditions conditions) {
        return solve(conditions, () -> false, share -> {}, Checkpoint.NONE).orElseThrow();
    }
}
