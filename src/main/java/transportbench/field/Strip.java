package transportbench.field;

import java.awt.geom.Point2D;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where a body-fitted grid lies. Each column is a straight line from a point of the wall to a point of the outer edge,
 * and the rows divide it evenly, from the first on the wall to the last on the edge.
 */
public record Strip(List<Double> wallX, List<Double> wallY, List<Double> edgeX, List<Double> edgeY) {
    public Strip {
        if (Stream.of(wallY, edgeX, edgeY).anyMatch(list -> list.size() != wallX.size())) {
            throw new IllegalArgumentException("a strip's four lists differ in length");
        }
    }

    /** The true place at a fractional column, and at a share of the way from the wall to the edge. */
    public Point2D place(double column, double share) {
        return new Point2D.Double(
                (1 - share) * at(wallX, column) + share * at(edgeX, column),
                (1 - share) * at(wallY, column) + share * at(edgeY, column));
    }

    private static double at(List<Double> values, double column) {
        int before = Math.max(0, Math.min(values.size() - 2, (int) column));
        return values.get(before) + (column - before) * (values.get(before + 1) - values.get(before));
    }
}
