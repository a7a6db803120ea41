package transportbench.model.warp;

import java.util.Collections;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * Finds for each case a smooth displacement that moves its shocks onto those of a common template. The displacements
 * are bilinear between the nodes of a lattice, which is refined level by level together with the images.
 *
 * <p>Each iteration fits the template to the aligned cases, and then takes one Gauss-Newton step for each case. The
 * template is linear in the parameters once the large displacements are known. An edge of the grid slides only along
 * itself, and a body does not move.
 */
final class Registration {
    private static final int LEVELS = 4;
    private static final int COARSEST_INTERVALS = 4;
    private static final int CELLS_PER_INTERVAL = 4;
    private static final int ITERATIONS_PER_LEVEL = 20;
    private static final int SWEEPS = 20;

    /** Below this level the template is the mean, since a linear one would explain a blurred shift by itself. */
    private static final int FIRST_LINEAR_LEVEL = 2;

    /** The weight of the displacement's squared gradient, against the squared difference from the template. */
    private static final double STIFFNESS = 0.3;

    private final List<Raster> cases;
    private final Raster solid;
    private final double[][] parameters;

    /**
     * @param solid one channel, which is positive in the cells that are solid in any case
     * @param parameters a row for each case, scaled to order one
     */
    Registration(List<Raster> cases, Raster solid, double[][] parameters) {
        this.cases = cases;
        this.solid = solid;
        this.parameters = parameters;
    }

    /** Returns each case's displacement, from a point of the template to the same feature in that case. */
    List<Raster> displacements() {
        List<Raster> displacements = Collections.nCopies(cases.size(), Raster.zeros(2, 2, 2));
        for (int level = 0; level < LEVELS; level++) {
            int intervals = COARSEST_INTERVALS << level;
            Raster pinned = solid.resized(nodes(solid.rows(), intervals), nodes(solid.columns(), intervals));
            int size = CELLS_PER_INTERVAL * intervals + 1;
            List<Raster> images = cases.stream()
                    .map(image -> image.resized(Math.min(image.rows(), size), Math.min(image.columns(), size))
                            .withGradients())
                    .toList();
            DMatrixRMaj design = DenseMatrices.of(
                    cases.size(),
                    level < FIRST_LINEAR_LEVEL ? 1 : 1 + parameters[0].length,
                    (n, term) -> term == 0 ? 1 : parameters[n][term - 1]);
            displacements = displacements.stream()
                    .map(displacement -> displacement.resized(pinned.rows(), pinned.columns()))
                    .toList();
            for (int iteration = 0; iteration < ITERATIONS_PER_LEVEL; iteration++) {
                displacements = improved(displacements, images, design, pinned);
            }
        }
        return displacements;
    }

    private static int nodes(int cells, int intervals) {
        return Math.min(cells, 1 + Math.max(1, Math.min(intervals, (cells - 1) / CELLS_PER_INTERVAL)));
    }

    private List<Raster> improved(List<Raster> displacements, List<Raster> images, DMatrixRMaj design, Raster pinned) {
        List<Raster> aligned = indices()
                .mapToObj(n -> images.get(n).sampledAt(displacements.get(n)))
                .toList();
        int length = aligned.get(0).values().length / 3;
        DMatrixRMaj regression = ridgeRegression(design);
        List<Raster> terms = IntStream.range(0, design.numCols)
                .mapToObj(term -> aligned.get(0).with(combination(aligned, n -> regression.get(term, n), length)))
                .toList();
        List<Raster> steps = indices()
                .mapToObj(n -> step(
                        displacements.get(n),
                        normalEquations(aligned.get(n), combination(terms, term -> design.get(n, term), length)),
                        pinned))
                .toList();
        // The mean displacement is removed, so that the template does not drift.
        int size = 2 * pinned.cells();
        Raster mean = pinned.with(combination(steps, n -> 1.0 / steps.size(), size));
        return steps.stream()
                .map(step -> pinned.with(combination(List.of(step, mean), k -> k == 0 ? 1 : -1, size)))
                .toList();
    }

    /** Returns the matrix that maps the cases' values to the coefficients of the terms. The first term is not shrunk. */
    private static DMatrixRMaj ridgeRegression(DMatrixRMaj design) {
        DMatrixRMaj normal = CommonOps_DDRM.multTransA(design, design, null);
        IntStream.range(1, normal.numRows).forEach(term -> normal.add(term, term, 1));
        CommonOps_DDRM.invert(normal);
        return CommonOps_DDRM.multTransB(normal, design, null);
    }

    private IntStream indices() {
        return IntStream.range(0, cases.size());
    }

    private static float[] combination(List<Raster> rasters, IntToDoubleFunction weights, int length) {
        float[] sum = new float[length];
        for (int n = 0; n < rasters.size(); n++) {
            float weight = (float) weights.applyAsDouble(n);
            float[] values = rasters.get(n).values();
            for (int k = 0; k < length; k++) {
                sum[k] += weight * values[k];
            }
        }
        return sum;
    }

    /** Returns each cell's Gauss-Newton matrix (xx, xy, yy) and right-hand side (x, y), as five channels. */
    private static Raster normalEquations(Raster aligned, float[] template) {
        int cells = aligned.cells();
        float[] values = aligned.values();
        float[] terms = new float[5 * cells];
        for (int start = 0; start < template.length; start += cells) {
            for (int cell = 0; cell < cells; cell++) {
                int k = start + cell;
                float residual = template[k] - values[k];
                float x = values[template.length + k];
                float y = values[2 * template.length + k];
                terms[cell] += x * x;
                terms[cells + cell] += x * y;
                terms[2 * cells + cell] += y * y;
                terms[3 * cells + cell] += x * residual;
                terms[4 * cells + cell] += y * residual;
            }
        }
        return aligned.with(terms);
    }

    /** Solves the lumped normal equations of the lattice, with the stiffness, by Gauss-Seidel sweeps. */
    private static Raster step(Raster displacement, Raster cellTerms, Raster pinned) {
        int rows = pinned.rows();
        int columns = pinned.columns();
        int nodes = pinned.cells();
        float[] terms = cellTerms.resized(rows, columns).values();
        float[] old = displacement.values();
        float[] next = old.clone();
        double alongX = STIFFNESS * (columns - 1) * (columns - 1);
        double alongY = STIFFNESS * (rows - 1) * (rows - 1);
        for (int update = 0; update < SWEEPS * next.length; update++) {
            int k = update % next.length;
            int axis = k / nodes;
            int node = k % nodes;
            int row = node / columns;
            int column = node % columns;
            boolean onEdge = axis == 0 ? column == 0 || column == columns - 1 : row == 0 || row == rows - 1;
            if (onEdge || pinned.values()[node] > 0) {
                continue;
            }
            int other = (1 - axis) * nodes + node;
            double diagonal = terms[2 * axis * nodes + node];
            double neighbours = alongX * sumOfNeighbours(next, k, column, columns, 1)
                    + alongY * sumOfNeighbours(next, k, row, rows, columns);
            next[k] = (float) ((diagonal * old[k]
                            + terms[(3 + axis) * nodes + node]
                            - terms[nodes + node] * (next[other] - old[other])
                            + neighbours)
                    / (diagonal + 2 * (alongX + alongY)));
        }
        return displacement.with(next);
    }

    /** Returns the sum of a node's two neighbours along an axis, which are mirrored at an edge. */
    private static double sumOfNeighbours(float[] values, int element, int index, int size, int stride) {
        return size == 1
                ? 0
                : values[index == 0 ? element + stride : element - stride]
                        + values[index == size - 1 ? element - stride : element + stride];
    }
}
