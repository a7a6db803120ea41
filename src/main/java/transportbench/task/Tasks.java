package transportbench.task;

import java.util.List;
import transportbench.base.Names;

/** The registry of tasks. */
public final class Tasks {
    public static final List<Task> ALL = List.of(new Cavity(), new Cylinder(), new Airfoil(), new DoubleCone());

    private Tasks() {}

    public static Task named(String name) {
        return Names.find("task", name, ALL, Task::name);
    }
}
