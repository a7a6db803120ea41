package transportbench.compare;

import java.awt.geom.Point2D;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import transportbench.base.Numbers;
import transportbench.compare.view.VelocityViewOptions;
import transportbench.compare.view.ViewOptions;
import transportbench.field.FlowCase;
import transportbench.field.Grid;
import transportbench.field.levels.LevelPopulations;
import transportbench.task.LevelDeparture;

/** The vibrational populations of a comparison's reference, at the points that a view shows. No model predicts them. */
public record LevelPoints(FlowCase flow, LevelPopulations levels) {
    /** Returns the reference's populations, or empty unless its gas is state-to-state. */
    public static Optional<LevelPoints> of(Comparison comparison) {
        FlowCase flow = comparison.reference();
        return Optional.ofNullable(flow.levels()).map(levels -> new LevelPoints(flow, levels));
    }

    /** Returns the cells that a view shows: the probe's, then the pins', or else the cell with the most vibration. */
    public List<Integer> cells(ViewOptions view) {
        List<Integer> pinned = pinnedCells(view);
        List<Integer> cells = Stream.concat(
                        Stream.ofNullable(view.probe())
                                .map(probe -> grid().cellAt(probe.x(), probe.y()))
                                .filter(cell -> !pinned.contains(cell)),
                        pinned.stream())
                .distinct()
                .toList();
        return cells.isEmpty()
                ? List.of(flow.domain()
                        .fluidCells()
                        .boxed()
                        .max(Comparator.comparingDouble(this::vibrationalTemperature))
                        .orElseThrow())
                : cells;
    }

    /** Returns a cell's place, after its letter if it is pinned. */
    public String title(int cell, ViewOptions view) {
        int pin = pinnedCells(view).indexOf(cell);
        Point2D place = grid().position(cell);
        return "%sx = %s, r = %s m"
                .formatted(
                        pin < 0 ? "" : VelocityViewOptions.letter(pin) + ": ",
                        Numbers.readable(place.getX(), 3),
                        Numbers.readable(place.getY(), 3));
    }

    public double temperature(int cell) {
        return flow.values("T")[cell];
    }

    public double vibrationalTemperature(int cell) {
        return flow.values(LevelDeparture.TEMPERATURE)[cell];
    }

    public Grid grid() {
        return flow.domain().grid();
    }

    private List<Integer> pinnedCells(ViewOptions view) {
        return view.velocities().pins().stream().map(pin -> pin.cell(grid())).toList();
    }
}
