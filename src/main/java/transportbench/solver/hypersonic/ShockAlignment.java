package transportbench.solver.hypersonic;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import transportbench.solver.hypersonic.mesh.AxisymmetricBody;
import transportbench.solver.hypersonic.mesh.BodyFittedMesh;

/**
 * Locates the outermost shock and fits the mesh's outer boundary to it, so that few cells lie in the freestream. The
 * shock itself is captured within the mesh.
 */
final class ShockAlignment {
    /** The ratio to the freestream pressure that marks the shock. */
    private static final double SHOCK_PRESSURE_RATIO = 1.5;
    /** The height of a fitted mesh divided by the height of the shock. */
    private static final double HEIGHT_MARGIN = 1.15;
    /** The fraction of a column's height beyond which the shock is too near the outer boundary. */
    private static final double MAX_SHOCK_FRACTION = 0.96;
    /** The radius of the filter that smooths the outer boundary, as a fraction of the number of columns. */
    private static final double SMOOTHING_FRACTION = 1 / 64.0;

    private final BodyFittedMesh mesh;
    /** The shock's height in each column, as a fraction of the column's height. */
    private final double[] shockFractions;

    ShockAlignment(PrimitiveState flow) {
        mesh = flow.mesh;
        shockFractions = new double[mesh.columns];
        for (int i = 0; i < mesh.columns; i++) {
            double[] pressure = flow.column(i + 1).pressure;
            int rows = mesh.rows;
            while (rows > 0 && pressure[rows] < SHOCK_PRESSURE_RATIO * flow.problem.pressure()) {
                rows--;
            }
            // The position is interpolated in log p, since a staircase in the mesh would cause ripples in the flow.
            double logRatioInside = Math.log(pressure[rows] / flow.problem.pressure());
            double logRatioOutside = Math.log(pressure[rows + 1] / flow.problem.pressure());
            shockFractions[i] = rows == 0
                    ? 0
                    : mesh.heightFraction(rows
                            - 0.5
                            + (logRatioInside - Math.log(SHOCK_PRESSURE_RATIO)) / (logRatioInside - logRatioOutside));
        }
    }

    /** Returns the grid line lengths of the initial mesh, in m. They err on the short side, and grow as needed. */
    static double[] initialHeights(AxisymmetricBody body, int columns) {
        return IntStream.rangeClosed(0, columns)
                .mapToDouble(i -> 0.002 * body.length() + 0.15 * body.distance((double) i / columns))
                .toArray();
    }

    boolean shockIsNearBoundary() {
        return Arrays.stream(shockFractions).anyMatch(fraction -> fraction > MAX_SHOCK_FRACTION);
    }

    /** Returns the shock's distance from the wall at a fractional column, in m. */
    private double shockHeight(double column) {
        int before = (int) Math.max(0, Math.min(mesh.columns - 2, column));
        double fraction = Math.max(0, column - before);
        return (1 - fraction) * shockFractions[before] * mesh.height(before + 1)
                + fraction * shockFractions[before + 1] * mesh.height(before + 2);
    }

    /** Returns smoothed grid line lengths for a mesh of that many columns, with a margin outside the shock. */
    double[] fittedHeights(int columns) {
        int radius = (int) Math.ceil(SMOOTHING_FRACTION * columns);
        double[] needed = new double[columns + 1];
        Arrays.setAll(needed, i -> HEIGHT_MARGIN * shockHeight((double) i * mesh.columns / columns - 0.5));
        double[] envelope = movingFilter(needed, radius, DoubleSummaryStatistics::getMax);
        return movingFilter(
                movingFilter(envelope, radius, DoubleSummaryStatistics::getAverage),
                radius,
                DoubleSummaryStatistics::getAverage);
    }

    /** Returns the present grid line lengths, extended wherever the shock needs more room. */
    double[] enlargedHeights() {
        double[] heights = fittedHeights(mesh.columns);
        Arrays.setAll(heights, i -> Math.max(heights[i], mesh.heights[i]));
        return heights;
    }

    private static double[] movingFilter(
            double[] values, int radius, ToDoubleFunction<DoubleSummaryStatistics> summary) {
        return IntStream.range(0, values.length)
                .mapToObj(i -> Arrays.stream(values, Math.max(0, i - radius), Math.min(values.length, i + radius + 1)))
                .mapToDouble(window -> summary.applyAsDouble(window.summaryStatistics()))
                .toArray();
    }
}
