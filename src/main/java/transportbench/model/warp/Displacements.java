package transportbench.model.warp;

import transportbench.tensor.graph.ProgramBuilder;
import transportbench.tensor.graph.SymbolicTensor;

/**
 * Inverts and applies displacements, in Java for fitting and as a part of a program for prediction. A displacement is
 * x and y in units of the grid's sides.
 */
final class Displacements {
    /** The damped fixed-point iteration converges wherever the grid is stretched less than fourfold. */
    private static final double DAMPING = 0.5;

    private static final int ITERATIONS = 24;

    /** The inverse is smooth between its kinks, so it is found on a lattice this much finer than the displacement's. */
    private static final int REFINEMENT = 3;

    private Displacements() {}

    /** Returns the displacement that undoes the given one. */
    static Raster inverse(Raster forward) {
        Raster inverse = Raster.zeros(2, refined(forward.rows()), refined(forward.columns()));
        float[] values = inverse.values();
        double[] sample = new double[2];
        for (int cell = 0, cells = inverse.cells(); cell < cells; cell++) {
            double x = Raster.position(cell % inverse.columns(), inverse.columns());
            double y = Raster.position(cell / inverse.columns(), inverse.rows());
            for (int iteration = 0; iteration < ITERATIONS; iteration++) {
                forward.sample(x + values[cell], y + values[cells + cell], sample);
                values[cell] -= (float) (DAMPING * (values[cell] + sample[0]));
                values[cells + cell] -= (float) (DAMPING * (values[cells + cell] + sample[1]));
            }
        }
        return inverse;
    }

    /** Returns {@link #inverse(Raster)} for a batch, as (batch, 2, rows, columns). */
    static SymbolicTensor inverse(SymbolicTensor forward) {
        SymbolicTensor points = points(forward, refined(forward.size(2)), refined(forward.size(3)));
        SymbolicTensor inverse = forward.gridSample(points).times(-DAMPING);
        for (int iteration = 1; iteration < ITERATIONS; iteration++) {
            inverse = inverse.minus(
                    inverse.plus(forward.gridSample(moved(points, inverse))).times(DAMPING));
        }
        return inverse;
    }

    private static int refined(int nodes) {
        return REFINEMENT * (nodes - 1) + 1;
    }

    /** Returns {@link Raster#sampledAt} for a batch. The displacement has the image's rows and columns. */
    static SymbolicTensor sampledAt(SymbolicTensor image, SymbolicTensor displacement) {
        return image.gridSample(moved(points(image, image.size(2), image.size(3)), displacement));
    }

    /** Interpolates a batch of images bilinearly to another size. */
    static SymbolicTensor resized(SymbolicTensor image, int rows, int columns) {
        return image.gridSample(points(image, rows, columns));
    }

    private static SymbolicTensor moved(SymbolicTensor points, SymbolicTensor displacement) {
        return points.plus(displacement.permute(0, 2, 3, 1).times(2));
    }

    /** Returns evenly spaced points from -1 to 1 for each image of a batch, as (batch, rows, columns, x and y). */
    private static SymbolicTensor points(SymbolicTensor batch, int rows, int columns) {
        ProgramBuilder builder = batch.builder();
        return builder.constant(k -> k % 2 == 0 ? 2 * Raster.position(k / 2, columns) - 1 : 0, 1, 1, columns, 2)
                .plus(builder.constant(k -> k % 2 == 1 ? 2 * Raster.position(k / 2, rows) - 1 : 0, 1, rows, 1, 2))
                .expandToBatch(batch);
    }
}
