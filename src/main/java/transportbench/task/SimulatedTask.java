package transportbench.task;

import java.util.Optional;
import transportbench.base.UserException;
import transportbench.field.Conditions;
import transportbench.field.Grid;

/** A task whose reference data is computed by a built-in solver. */
public interface SimulatedTask extends Task {
    SolverFactory solver();

    @Override
    default boolean statistical() {
        return solver().statistical();
    }

    /** The undisturbed gas, in SI units. */
    record Freestream(double pressure, double dynamicPressure) {}

    /** Returns the freestream, if the flow is one past a body. */
    default Optional<Freestream> freestream(Conditions conditions) {
        return Optional.empty();
    }

    /** Casts a task to this type, or throws if its data is imported and it has no solver. */
    static SimulatedTask require(Task task) {
        if (task instanceof SimulatedTask simulated) {
            return simulated;
        }
        throw new UserException("Imported data has no solver here; simulate the case with yours, and import it.");
    }

    /** Returns this task with the grid and the fields that those options give. */
    default SimulatedTask with(SolverOptions options) {
        return this;
    }

    /** Returns this task on a grid, if its options can give that grid. */
    default SimulatedTask on(Grid grid) {
        return this;
    }
}
