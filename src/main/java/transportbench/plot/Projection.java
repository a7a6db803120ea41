package transportbench.plot;

import java.awt.geom.Point2D;
import java.util.Arrays;
import java.util.Collections;
import java.util.Optional;
import transportbench.field.Bounds;
import transportbench.field.Domain;
import transportbench.field.Grid;
import transportbench.field.Strip;
import transportbench.task.Task;

/**
 * How a grid is laid into a panel. A Cartesian one lies as it is; a body-fitted one is bent to its true shape, or else
 * unrolled along its wall.
 */
public sealed interface Projection {
    static Projection of(Domain domain, Style.Layout layout) {
        Grid grid = domain.grid();
        Strip strip = grid.strip();
        if (strip == null) {
            return new Flat(grid.bounds());
        }
        return layout == Style.Layout.UNROLLED ? new Unrolled(grid.bounds()) : new Bent(grid, strip);
    }

    /** All that there is to see, in the panel's coordinates. */
    Bounds bounds();

    /** A panel's width over its height. */
    default double aspect() {
        return bounds().width() / bounds().height();
    }

    /** From the grid's coordinates to the panel's. */
    default Point2D shown(double x, double y) {
        return new Point2D.Double(x, y);
    }

    /** From the panel's coordinates to the grid's, if the grid is there. */
    default Optional<Point2D> inGrid(double x, double y) {
        return Optional.of(new Point2D.Double(x, y));
    }

    default String acrossLabel(Task task) {
        return task.axisLabel("x");
    }

    default String upLabel(Task task) {
        return task.axisLabel("y");
    }

    /** A Cartesian grid. */
    record Flat(Bounds bounds) implements Projection {}

    /** With the wall as the lower edge, and every column equally high. */
    record Unrolled(Bounds ofGrid) implements Projection {
        @Override
        public Bounds bounds() {
            return new Bounds(ofGrid.left(), ofGrid.right(), 0, 1);
        }

        @Override
        public double aspect() {
            return 1.6;
        }

        @Override
        public String acrossLabel(Task task) {
            return task.axisLabel("along the wall");
        }

        @Override
        public String upLabel(Task task) {
            return "wall to edge";
        }
    }

    /** At its true shape, over the axis. */
    final class Bent implements Projection {
        private final Grid grid;
        private final Strip strip;
        /** Each column's foot, and the step from there to the edge. */
        private final double[] footX;

        private final double[] footY;
        private final double[] spanX;
        private final double[] spanY;
        private final Bounds bounds;

        Bent(Grid grid, Strip strip) {
            this.grid = grid;
            this.strip = strip;
            footX = strip.wallX().stream().mapToDouble(Double::doubleValue).toArray();
            footY = strip.wallY().stream().mapToDouble(Double::doubleValue).toArray();
            spanX = new double[grid.columns()];
            spanY = new double[grid.columns()];
            Arrays.setAll(spanX, i -> strip.edgeX().get(i) - footX[i]);
            Arrays.setAll(spanY, i -> strip.edgeY().get(i) - footY[i]);
            bounds = new Bounds(
                    Math.min(0, Collections.min(strip.edgeX())),
                    Collections.max(strip.wallX()),
                    0,
                    Collections.max(strip.edgeY()));
        }

        @Override
        public Bounds bounds() {
            return bounds;
        }

        @Override
        public Point2D shown(double x, double y) {
            return strip.place(grid.column(x), y);
        }

        @Override
        public Optional<Point2D> inGrid(double x, double y) {
            int before = 0;
            int after = grid.columns() - 1;
            while (after - before > 1) {
                int middle = (before + after) / 2;
                if (past(middle, x, y) >= 0) {
                    before = middle;
                } else {
                    after = middle;
                }
            }
            double share = past(before, x, y) / (past(before, x, y) - past(after, x, y));
            double up = (1 - share) * up(before, x, y) + share * up(after, x, y);
            // Gas just inside the wall is covered by the body, and leaves no gap at a corner.
            return share >= 0 && share <= 1 && up > -0.05 && up <= 1
                    ? Optional.of(new Point2D.Double(grid.x(before) + share * grid.cellWidth(), Math.max(0, up)))
                    : Optional.empty();
        }

        @Override
        public String upLabel(Task task) {
            return task.axisLabel("r");
        }

        /** Positive downstream of a column. */
        private double past(int column, double x, double y) {
            return (x - footX[column]) * spanY[column] - (y - footY[column]) * spanX[column];
        }

        private double up(int column, double x, double y) {
            return ((x - footX[column]) * spanX[column] + (y - footY[column]) * spanY[column])
                    / (spanX[column] * spanX[column] + spanY[column] * spanY[column]);
        }
    }
}
