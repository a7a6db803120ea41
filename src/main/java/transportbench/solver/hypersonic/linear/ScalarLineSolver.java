package transportbench.solver.hypersonic.linear;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import transportbench.solver.hypersonic.gas.ColumnMath;
import transportbench.solver.hypersonic.gas.SourceTerms;
import transportbench.solver.hypersonic.gas.ThermochemistryModel;

/**
 * Solves the linearised equations of the transported scalars, which share their transport coefficients and differ in
 * their sources.
 *
 * <p>Each scalar after the atoms first gets one symmetric line Gauss-Seidel sweep, with only its own loss rate. A
 * tridiagonal solve across those scalars then adds what each gains from its two neighbours within a cell. The atoms come
 * last, and gain from all the others. The cost therefore grows only linearly with the number of scalars.
 */
public final class ScalarLineSolver {
    /** The solution, which is the change of each scalar per unit mass, by column, scalar and row. */
    public final double[][][] delta;

    private final int rows;
    private final int count;

    /** Each column's transport coefficients, in kg/s. */
    private final List<Stencil<double[]>> transport;

    /** Each column's sources. Their derivatives include the cell's mass, and their rates are the right-hand side. */
    private final List<SourceTerms> sources;

    private final double[][][] inversePivots;

    public ScalarLineSolver(int columns, int rows, int count) {
        this.rows = rows;
        this.count = count;
        int length = rows + 2;
        delta = new double[columns + 2][count][length];
        inversePivots = new double[columns + 2][count][length];
        transport = Stream.generate(() -> new Stencil<>(
                        new double[length],
                        new double[length],
                        new double[length],
                        new double[length],
                        new double[length]))
                .limit(columns + 1)
                .toList();
        sources = Stream.generate(() -> SourceTerms.zeros(count, length))
                .limit(columns + 1)
                .toList();
    }

    /** Returns the arrays into which the caller writes a column's transport coefficients. */
    public Stencil<double[]> transport(int column) {
        return transport.get(column);
    }

    /** Returns the arrays into which the caller writes a column's source derivatives and right-hand sides. */
    public SourceTerms sources(int column) {
        return sources.get(column);
    }

    /** Factorises a column. Different threads may do this for different columns. */
    public void factorise(int column) {
        Stencil<double[]> stencil = transport(column);
        double[][] stiffness = sources(column).stiffness();
        double[][] pivots = inversePivots[column];
        // The scalars are the inner loop, so that one division need not wait for the last.
        for (int j = 1; j <= rows; j++) {
            double diagonal = stencil.diagonal()[j];
            double coupling = j == 1 ? 0 : stencil.below()[j] * stencil.above()[j - 1];
            for (int k = 0; k < count; k++) {
                pivots[k][j] = 1 / (diagonal + stiffness[k][j] - coupling * pivots[k][j - 1]);
            }
        }
    }

    public void solve(ColumnRange range) {
        Arrays.stream(delta, range.first() - 1, range.last() + 2)
                .flatMap(Arrays::stream)
                .forEach(scalar -> Arrays.fill(scalar, 0));
        sweep(range, 1, count);
        double[][] ratios = new double[count][rows + 2];
        double[][] corrections = new double[count + 1][rows + 2];
        for (int i = range.first(); i <= range.last(); i++) {
            if (count > 2) {
                exchangeWithinCells(i, ratios, corrections);
            }
            SourceTerms terms = sources(i);
            for (int k = 1; k < count; k++) {
                ColumnMath.addProduct(terms.rates()[0], 1, terms.toAtoms()[k], delta[i][k]);
            }
        }
        sweep(range, 0, 1);
    }

    /** Subtracts from a column's energy residual the power that its linearised sources have newly stored. */
    public void subtractStoredPower(int column, ThermochemistryModel gas, double[] energy) {
        SourceTerms terms = sources(column);
        for (int k = 0; k < count; k++) {
            double[] change = delta[column][k];
            ColumnMath.addProduct(energy, gas.storedEnergy(k), terms.stiffness()[k], change);
            if (k > 0) {
                ColumnMath.addProduct(energy, -gas.storedEnergy(0), terms.toAtoms()[k], change);
            }
            if (k > 1) {
                ColumnMath.addProduct(energy, -gas.storedEnergy(k), terms.fromPrevious()[k], delta[column][k - 1]);
                ColumnMath.addProduct(energy, -gas.storedEnergy(k - 1), terms.fromNext()[k - 1], change);
            }
        }
    }

    private void sweep(ColumnRange range, int from, int to) {
        for (int step = range.first(); step <= 2 * range.last() - range.first(); step++) {
            int column = Math.min(step, 2 * range.last() - step);
            for (int k = from; k < to; k++) {
                solveColumn(column, k);
            }
        }
    }

    private void solveColumn(int column, int scalar) {
        Stencil<double[]> stencil = transport(column);
        double[] rightSide = sources(column).rates()[scalar];
        double[] pivots = inversePivots[column][scalar];
        double[] before = delta[column - 1][scalar];
        double[] after = delta[column + 1][scalar];
        double[] change = delta[column][scalar];
        double[] upstream = stencil.upstream();
        double[] downstream = stencil.downstream();
        for (int j = 1; j <= rows; j++) {
            change[j] = pivots[j] * (rightSide[j] + upstream[j] * before[j] + downstream[j] * after[j]);
        }
        double[] below = stencil.below();
        double last = 0;
        for (int j = 1; j <= rows; j++) {
            last = change[j] + pivots[j] * below[j] * last;
            change[j] = last;
        }
        double[] above = stencil.above();
        for (int j = rows - 1; j >= 1; j--) {
            last = change[j] + pivots[j] * above[j] * last;
            change[j] = last;
        }
    }

    /** Solves for the gains from adjacent scalars by the Thomas algorithm, in all of a column's cells at once. */
    private void exchangeWithinCells(int column, double[][] ratios, double[][] corrections) {
        double[] diagonal = transport(column).diagonal();
        SourceTerms terms = sources(column);
        double[][] change = delta[column];
        for (int k = 1; k < count; k++) {
            double[] stiffness = terms.stiffness()[k];
            double[] fromPrevious = terms.fromPrevious()[k];
            double[] fromNext = terms.fromNext()[k];
            double[] previous = change[k - 1];
            double[] next = change[Math.min(k + 1, count - 1)];
            double[] lastRatio = ratios[k - 1];
            double[] lastCorrection = corrections[k - 1];
            double[] ratio = ratios[k];
            double[] correction = corrections[k];
            for (int j = 1; j <= rows; j++) {
                double inversePivot = 1 / (diagonal[j] + stiffness[j] - fromPrevious[j] * lastRatio[j]);
                correction[j] =
                        inversePivot * (fromPrevious[j] * (previous[j] + lastCorrection[j]) + fromNext[j] * next[j]);
                ratio[j] = inversePivot * fromNext[j];
            }
        }
        for (int k = count - 1; k >= 1; k--) {
            double[] correction = corrections[k];
            double[] nextCorrection = corrections[k + 1];
            double[] ratio = ratios[k];
            double[] own = change[k];
            for (int j = 1; j <= rows; j++) {
                correction[j] += ratio[j] * nextCorrection[j];
                own[j] += correction[j];
            }
        }
    }
}
