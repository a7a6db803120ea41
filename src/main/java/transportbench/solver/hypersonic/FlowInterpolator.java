package transportbench.solver.hypersonic;

import static transportbench.solver.hypersonic.gas.GasColumn.DENSITY;
import static transportbench.solver.hypersonic.gas.GasColumn.PRESSURE;
import static transportbench.solver.hypersonic.gas.GasColumn.SCALARS;
import static transportbench.solver.hypersonic.gas.GasColumn.TEMPERATURE;

import java.util.Arrays;
import java.util.stream.IntStream;
import transportbench.solver.hypersonic.gas.ColumnMath;
import transportbench.solver.hypersonic.gas.GasColumn;
import transportbench.solver.hypersonic.gas.Nitrogen;
import transportbench.solver.hypersonic.mesh.BodyFittedMesh;

/**
 * Interpolates a flow bilinearly at any distance along the wall and height above it. A point beyond the outer boundary
 * takes the freestream state.
 */
final class FlowInterpolator {
    private final PrimitiveState flow;
    private final BodyFittedMesh mesh;
    private final double[] distances;
    /** The heights of the wall, each cell centre and the outer ghost cell, as fractions of a column's height. */
    private final double[] heightFractions;

    /** Each column's variables, with the wall state in place of the ghost cell below it. */
    private final double[][][] columns;

    FlowInterpolator(PrimitiveState flow) {
        this.flow = flow;
        mesh = flow.mesh;
        distances = IntStream.rangeClosed(1, mesh.columns)
                .mapToDouble(mesh::centreDistance)
                .toArray();
        heightFractions = centreFractions(mesh);
        columns = new double[mesh.columns][][];
        for (int i = 1; i <= mesh.columns; i++) {
            GasColumn copy = new GasColumn(flow.problem.gas().scalarCount(), mesh.rows + 2);
            ColumnMath.copy(flow.column(i).variables, copy.variables);
            copy.setState(0, flow.wallState(i));
            columns[i - 1] = copy.variables;
        }
    }

    /** Returns the flow interpolated onto another mesh. */
    PrimitiveState onto(BodyFittedMesh other) {
        PrimitiveState copy = new PrimitiveState(flow.problem, other);
        double[] fractions = centreFractions(other);
        for (int i = 1; i <= other.columns; i++) {
            double distance = other.centreDistance(i);
            for (int j = 1; j <= other.rows; j++) {
                copy.column(i).setState(j, at(distance, other.height(i) * fractions[j]));
            }
        }
        copy.updateDerived();
        return copy;
    }

    /** Returns the primitive variables at a point, laid out as in a {@link GasColumn}. Lengths are in m. */
    double[] at(double distance, double height) {
        double column = fractionalIndex(distances, distance);
        int i = Math.min((int) column, mesh.columns - 2);
        double weight = column - i;
        double row = fractionalIndex(
                heightFractions, height / ((1 - weight) * mesh.height(i + 1) + weight * mesh.height(i + 2)));
        int j = Math.min((int) row, mesh.rows);
        double[] state = new double[flow.freestream.length];
        Arrays.setAll(
                state,
                k -> (1 - weight) * between(columns[i][k], j, row - j)
                        + weight * between(columns[i + 1][k], j, row - j));
        state[TEMPERATURE] = state[PRESSURE] / (state[DENSITY] * Nitrogen.gasConstant(state[SCALARS]));
        return state;
    }

    private static double between(double[] values, int row, double weight) {
        return (1 - weight) * values[row] + weight * values[row + 1];
    }

    private static double[] centreFractions(BodyFittedMesh mesh) {
        return IntStream.rangeClosed(0, mesh.rows + 1)
                .mapToDouble(j -> j == 0 ? 0 : (mesh.heightFraction(j - 1) + mesh.heightFraction(j)) / 2)
                .toArray();
    }

    /** Returns the fractional index of a value in an ascending array, clamped to its ends. */
    private static double fractionalIndex(double[] ascending, double variable) {
        int found = Arrays.binarySearch(ascending, variable);
        int next = -found - 1;
        if (found >= 0 || next == 0 || next == ascending.length) {
            return found >= 0 ? found : Math.max(0, next - 1);
        }
        return next - (ascending[next] - variable) / (ascending[next] - ascending[next - 1]);
    }
}
