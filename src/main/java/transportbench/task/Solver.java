package transportbench.task;

import java.util.Optional;
import java.util.function.BooleanSupplier;
import transportbench.field.Conditions;
import transportbench.field.FlowCase;

/** Makes a task's reference data. */
@FunctionalInterface
public interface Solver {
    /** The flow, or nothing if {@code stop} turned true first. */
    Optional<FlowCase> solve(Conditions conditions, BooleanSupplier stop);
}
