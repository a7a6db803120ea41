package transportbench.solver.hypersonic.linear;

import java.util.Arrays;

/**
 * Solves a linear system of 4 × 4 blocks, in which each cell is coupled to its four neighbours, by line Gauss-Seidel
 * relaxation. Each wall-normal column is solved exactly by the block Thomas algorithm.
 *
 * <p>The sweeps are limited by the speed of memory, so they use single precision, and read each column's blocks from a
 * few long arrays. The precision does not affect the steady solution, which depends only on the residual.
 */
public final class BlockLineSolver {
    /** The number of unknowns in a cell. */
    public static final int N = 4;

    private static final int SIZE = Matrix4.SIZE;

    /** The solution. Each column has one array, with a cell's four unknowns side by side. */
    public final float[][] delta;

    private final int rows;

    private final float[][] rightSide;

    /** The term of the neighbouring column that the last pass came from. The next pass, running back, reuses it. */
    private final float[][] neighbourTerm;

    private final float[][] upstream;
    private final float[][] downstream;
    private final float[][] below;
    private final float[][] inversePivots;

    /** The product of the inverse pivot and the block of the cell above. */
    private final float[][] above;

    public BlockLineSolver(int columns, int rows) {
        this.rows = rows;
        delta = new float[columns + 2][N * (rows + 2)];
        rightSide = new float[columns + 1][N * (rows + 2)];
        neighbourTerm = new float[columns + 1][N * (rows + 2)];
        upstream = new float[columns + 1][SIZE * (rows + 1)];
        downstream = new float[columns + 1][SIZE * (rows + 1)];
        below = new float[columns + 1][SIZE * (rows + 1)];
        inversePivots = new float[columns + 1][SIZE * (rows + 1)];
        above = new float[columns + 1][SIZE * (rows + 1)];
    }

    /** Stores and factorises one column's blocks. Different threads may do this for different columns. */
    public void factorise(int column, Stencil<double[][]> blocks) {
        double[] block = new double[SIZE];
        double[] pivot = new double[SIZE];
        double[] inverse = new double[SIZE];
        double[] eliminated = new double[SIZE];
        for (int j = 1; j <= rows; j++) {
            Matrix4.gather(blocks.upstream(), j, block);
            Matrix4.store(block, upstream[column], SIZE * j);
            Matrix4.gather(blocks.downstream(), j, block);
            Matrix4.store(block, downstream[column], SIZE * j);
            Matrix4.gather(blocks.below(), j, block);
            Matrix4.store(block, below[column], SIZE * j);
            Matrix4.multiply(block, eliminated, pivot);
            for (int k = 0; k < SIZE; k++) {
                pivot[k] = blocks.diagonal()[k][j] - pivot[k];
            }
            Matrix4.invert(pivot, inverse);
            Matrix4.store(inverse, inversePivots[column], SIZE * j);
            Matrix4.gather(blocks.above(), j, block);
            Matrix4.multiply(inverse, block, eliminated);
            Matrix4.store(eliminated, above[column], SIZE * j);
        }
    }

    /** Sets one column's right-hand side, given by equation and row, and starts its solution from zero. */
    public void setRightSide(int column, double[][] values) {
        for (int k = 0; k < N; k++) {
            for (int j = 1; j <= rows; j++) {
                rightSide[column][N * j + k] = (float) values[k][j];
            }
        }
        Arrays.fill(neighbourTerm[column], 0);
    }

    /** Performs one symmetric sweep over the columns, downstream and back. */
    public void sweep(ColumnRange range) {
        Arrays.fill(delta[range.first() - 1], 0);
        Arrays.fill(delta[range.last() + 1], 0);
        for (int i = range.first(); i <= range.last(); i++) {
            solveColumn(i, upstream[i], delta[i - 1]);
        }
        for (int i = range.last(); i >= range.first(); i--) {
            solveColumn(i, downstream[i], delta[i + 1]);
        }
    }

    private void solveColumn(int column, float[] neighbourBlocks, float[] neighbour) {
        float[] solution = delta[column];
        float[] known = rightSide[column];
        float[] term = neighbourTerm[column];
        for (int j = 1; j <= rows; j++) {
            int at = N * j;
            float a = neighbour[at];
            float b = neighbour[at + 1];
            float c = neighbour[at + 2];
            float d = neighbour[at + 3];
            for (int k = at; k < at + N; k++) {
                float newTerm = Matrix4.dotRow(neighbourBlocks, N * k, a, b, c, d);
                solution[k] = known[k] + term[k] + newTerm;
                term[k] = newTerm;
            }
        }
        eliminate(below[column], inversePivots[column], solution);
        substitute(above[column], solution);
    }

    private void eliminate(float[] blocks, float[] pivots, float[] solution) {
        float density = 0;
        float u = 0;
        float v = 0;
        float pressure = 0;
        for (int at = N; at <= N * rows; at += N) {
            int block = N * at;
            float mass = solution[at] + Matrix4.dotRow(blocks, block, density, u, v, pressure);
            float axial = solution[at + 1] + Matrix4.dotRow(blocks, block + 4, density, u, v, pressure);
            float radial = solution[at + 2] + Matrix4.dotRow(blocks, block + 8, density, u, v, pressure);
            float energy = solution[at + 3] + Matrix4.dotRow(blocks, block + 12, density, u, v, pressure);
            density = Matrix4.dotRow(pivots, block, mass, axial, radial, energy);
            u = Matrix4.dotRow(pivots, block + 4, mass, axial, radial, energy);
            v = Matrix4.dotRow(pivots, block + 8, mass, axial, radial, energy);
            pressure = Matrix4.dotRow(pivots, block + 12, mass, axial, radial, energy);
            solution[at] = density;
            solution[at + 1] = u;
            solution[at + 2] = v;
            solution[at + 3] = pressure;
        }
    }

    private void substitute(float[] blocks, float[] solution) {
        for (int at = N * (rows - 1); at >= N; at -= N) {
            int block = N * at;
            float a = solution[at + 4];
            float b = solution[at + 5];
            float c = solution[at + 6];
            float d = solution[at + 7];
            solution[at] += Matrix4.dotRow(blocks, block, a, b, c, d);
            solution[at + 1] += Matrix4.dotRow(blocks, block + 4, a, b, c, d);
            solution[at + 2] += Matrix4.dotRow(blocks, block + 8, a, b, c, d);
            solution[at + 3] += Matrix4.dotRow(blocks, block + 12, a, b, c, d);
        }
    }
}
