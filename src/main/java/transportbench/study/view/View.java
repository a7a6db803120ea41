package transportbench.study.view;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import transportbench.field.Grid;
import transportbench.field.Quantity;
import transportbench.task.Task;

/**
 * All that decides how a comparison looks.
 *
 * @param wipe where a wipe's divider stands, as a share of the panel's width
 * @param velocities hidden in a file that does not have them
 */
public record View(
        String field,
        Style style,
        Panels panels,
        List<Layer> layers,
        Lines lines,
        Camera camera,
        double wipe,
        @JsonSetter(nulls = Nulls.SET) @Nullable Probe probe,
        @JsonSetter(nulls = Nulls.SET) Velocities velocities) {
    public View {
        velocities = Objects.requireNonNullElse(velocities, Velocities.HIDDEN);
    }
    /** The whole domain, with no probe. */
    public View(String field, Style style, Panels panels, List<Layer> layers, Lines lines) {
        this(field, style, panels, layers, lines, Camera.WHOLE, 0.5, null, Velocities.HIDDEN);
    }

    public static View of(String field) {
        return new View(field, Style.DEFAULT, Panels.DEFAULT, List.of(), Lines.DEFAULT);
    }

    public View with(Velocities other) {
        return new View(field, style, panels, layers, lines, camera, wipe, probe, other);
    }

    public View with(Lines other) {
        return new View(field, style, panels, layers, other, camera, wipe, probe, velocities);
    }

    /** With those ranges of the values and of the errors. */
    public View locked(Limits values, @Nullable Limits errors) {
        return new View(
                field,
                new Style(style.map(), style.range(), style.scale(), style.shading(), values),
                new Panels(
                        panels.arrangement(),
                        panels.layout(),
                        panels.errors(),
                        panels.sharedErrors(),
                        errors,
                        panels.against(),
                        panels.wiped()),
                layers,
                lines,
                camera,
                wipe,
                probe,
                velocities);
    }

    /** Whether it can be drawn of a task's flows on a grid. */
    public boolean suits(Task task, Grid grid) {
        return task.quantities().stream().map(Quantity::name).anyMatch(field::equals)
                && lines.suit(task, grid)
                && velocities.suit(grid)
                && wipe >= 0
                && wipe <= 1;
    }
}
