package transportbench.task.builtin;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import transportbench.base.EnumNames;
import transportbench.field.Conditions;
import transportbench.field.Grid;
import transportbench.task.ConeOptions;
import transportbench.task.ImportedSchema;
import transportbench.task.SimulatedTask;
import transportbench.task.Task;
import transportbench.task.imported.ImportedTask;

/** The registry of tasks. */
public final class Tasks {
    /** The paper's tasks, which come with sample data and make up the benchmark. */
    public static final List<SimulatedTask> IN_PAPER =
            List.of(new Cavity(), new Cylinder(), new Airfoil(), DoubleCone.of(ConeOptions.DEFAULT));

    /** Tasks that the paper lacks. A new one is listed here. */
    private static final List<SimulatedTask> FURTHER = List.of();

    public static final List<SimulatedTask> ALL =
            Stream.concat(IN_PAPER.stream(), FURTHER.stream()).toList();

    private Tasks() {}

    /** Returns an imported task if there is a schema, and otherwise the paper's task of that name. */
    public static Task of(String name, @Nullable ImportedSchema schema, Grid grid, List<Conditions> cases) {
        return schema == null
                ? named(name).on(grid)
                : new ImportedTask(
                        name.equals(ImportedSchema.CUSTOM) ? Optional.empty() : Optional.of(named(name)),
                        schema,
                        grid,
                        cases);
    }

    public static SimulatedTask named(String name) {
        return EnumNames.find("task", name, ALL, Task::name);
    }
}
