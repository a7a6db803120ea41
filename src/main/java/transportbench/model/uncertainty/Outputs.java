package transportbench.model.uncertainty;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import transportbench.analysis.loads.Load;
import transportbench.analysis.loads.Loads;
import transportbench.analysis.loads.WallQuantity;
import transportbench.field.Field;
import transportbench.field.FlowCase;
import transportbench.field.Grid;
import transportbench.model.warp.Raster;
import transportbench.task.Task;
import transportbench.tensor.graph.HostTensor;

/**
 * Names everything that can have an error bar, and gives its values in a flow: each field that a model predicts or from
 * which it is derived, each of the wall's quantities, and each load.
 */
public final class Outputs {
    private static final String WALL = "wall.";
    private static final String LOAD = "load.";

    private Outputs() {}

    public static String name(WallQuantity quantity) {
        return WALL + quantity.symbol();
    }

    public static String name(Load load) {
        return LOAD + load.key();
    }

    static boolean isPosition(String output) {
        return Stream.of(Load.values())
                .filter(Load::isPosition)
                .map(Outputs::name)
                .anyMatch(output::equals);
    }

    /** Returns all the outputs of a flow by name. A solid cell is NaN. */
    static Map<String, Raster> of(Task task, FlowCase flow) {
        Map<String, Raster> outputs = new LinkedHashMap<>();
        task.fields().all().stream()
                .filter(field -> !task.fields().isReferenceOnly(field))
                .forEach(field -> outputs.put(field.name(), of(task.fields().valuesIn(flow, field.name()))));
        Optional.ofNullable(flow.wall())
                .ifPresent(wall -> Stream.of(WallQuantity.values())
                        .forEach(quantity -> outputs.put(name(quantity), line(quantity.of(wall)))));
        Loads.of(task, flow).forEach((load, value) -> outputs.put(name(load), line(value.floatValue())));
        return outputs;
    }

    static Raster of(Field field) {
        Grid grid = field.domain().grid();
        HostTensor values =
                HostTensor.of(cell -> field.domain().fluid()[cell] ? field.values()[cell] : Double.NaN, grid.cells());
        return new Raster(1, grid.rows(), grid.columns(), values.values());
    }

    static Raster line(float... values) {
        return new Raster(1, 1, values.length, values);
    }
}
