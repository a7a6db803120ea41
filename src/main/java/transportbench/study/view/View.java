package transportbench.study.view;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import org.jspecify.annotations.Nullable;
import transportbench.field.Grid;
import transportbench.field.Quantity;
import transportbench.task.Task;

/**
 * All that decides how a comparison looks.
 *
 * @param wipe where a wipe's divider stands, as a share of the panel's width
 */
public record View(
        String field,
        Style style,
        Panels panels,
        List<Layer> layers,
        Lines lines,
        Camera camera,
        double wipe,
        @JsonSetter(nulls = Nulls.SET) @Nullable Probe probe) {
    /** The whole domain, with no probe. */
    public View(String field, Style style, Panels panels, List<Layer> layers, Lines lines) {
        this(field, style, panels, layers, lines, Camera.WHOLE, 0.5, null);
    }

    public static View of(String field) {
        return new View(field, Style.DEFAULT, Panels.DEFAULT, List.of(), Lines.DEFAULT);
    }

    /** Whether it can be drawn of a task's flows on a grid. */
    public boolean suits(Task task, Grid grid) {
        return task.quantities().stream().map(Quantity::name).anyMatch(field::equals)
                && lines.suit(task, grid)
                && wipe >= 0
                && wipe <= 1;
    }
}
