package transportbench.train;

import java.util.BitSet;
import java.util.stream.IntStream;
import transportbench.field.Field;
import transportbench.field.FlowCase;
import transportbench.field.Grid;
import transportbench.field.Line;
import transportbench.task.Task;

/** The spatial curriculum: the smooth flow is learned first, then shock cells and near-wall cells gain weight. */
final class Curriculum {
    private static final double START = 0.3;
    private static final double END = 0.6;
    private static final double FULL_WEIGHT = 5;
    /** A cell is in a shock if the log of the pressure changes by this much to a neighbour. */
    private static final double STEEP = 0.1;

    private static final int NEAR_WALL_CELLS = 3;

    private Curriculum() {}

    /** What an emphasised cell weighs beyond 1, at a share of the training. */
    static double boost(double progress) {
        return (FULL_WEIGHT - 1) * Math.max(0, Math.min(1, (progress - START) / (END - START)));
    }

    /** 1 in the fluid cells that gain weight, and 0 elsewhere. */
    static Field emphasis(Task task, FlowCase reference) {
        Field pressure = task.field(reference, task.pressureField());
        Grid grid = reference.domain().grid();
        BitSet nearWall = new BitSet();
        for (Line wall : task.walls()) {
            Line.Trace trace = wall.in(reference.domain());
            for (int k = 0; k < trace.x().length; k++) {
                grid.around(grid.cellAt(trace.x()[k], trace.y()[k]), NEAR_WALL_CELLS - 1)
                        .forEach(nearWall::set);
            }
        }
        return Field.of(
                reference.domain(),
                cell -> nearWall.get(cell) || steep(pressure, cell / grid.columns(), cell % grid.columns()) ? 1 : 0);
    }

    private static boolean steep(Field pressure, int row, int column) {
        Grid grid = pressure.domain().grid();
        return IntStream.of(
                        grid.cell(Math.max(row - 1, 0), column),
                        grid.cell(Math.min(row + 1, grid.rows() - 1), column),
                        grid.cell(row, Math.max(column - 1, 0)),
                        grid.cell(row, Math.min(column + 1, grid.columns() - 1)))
                .filter(neighbour -> pressure.domain().fluid()[neighbour])
                .anyMatch(neighbour ->
                        Math.abs(Math.log(pressure.values()[neighbour] / pressure.values()[grid.cell(row, column)]))
                                > STEEP);
    }
}
