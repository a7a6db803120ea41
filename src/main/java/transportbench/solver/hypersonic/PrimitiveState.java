package transportbench.solver.hypersonic;

import static transportbench.solver.hypersonic.gas.GasColumn.DENSITY;
import static transportbench.solver.hypersonic.gas.GasColumn.TEMPERATURE;
import static transportbench.solver.hypersonic.gas.GasColumn.U;
import static transportbench.solver.hypersonic.gas.GasColumn.V;

import java.util.Arrays;
import org.hipparchus.util.MathArrays;
import transportbench.solver.hypersonic.gas.ColumnMath;
import transportbench.solver.hypersonic.gas.GasColumn;
import transportbench.solver.hypersonic.gas.ThermochemistryModel;
import transportbench.solver.hypersonic.mesh.BodyFittedMesh;
import transportbench.solver.hypersonic.mesh.FaceLine;

/** The primitive variables in every cell of a mesh, including its ghost cells. */
final class PrimitiveState {
    final HypersonicProblem problem;
    final BodyFittedMesh mesh;
    final double[] freestream;
    private final GasColumn[] columns;

    /** Creates a state with the freestream in every cell. */
    PrimitiveState(HypersonicProblem problem, BodyFittedMesh mesh) {
        this.problem = problem;
        this.mesh = mesh;
        freestream = problem.freestream().state(0);
        columns = new GasColumn[mesh.columns + 2];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = new GasColumn(problem.gas().scalarCount(), mesh.rows + 2);
            for (int k = 0; k < freestream.length; k++) {
                Arrays.fill(columns[i].variables[k], freestream[k]);
            }
        }
    }

    GasColumn column(int column) {
        return columns[column];
    }

    /** Returns every variable of every column, in a fixed order. The arrays are not copies. */
    double[][] arrays() {
        return Arrays.stream(columns)
                .flatMap(column -> Arrays.stream(column.variables))
                .toArray(double[][]::new);
    }

    /** Returns this flow with another model of the gas, whose molecules keep their vibrational temperature. */
    PrimitiveState with(ThermochemistryModel gas) {
        PrimitiveState other = new PrimitiveState(problem.with(gas), mesh);
        for (int i = 1; i <= mesh.columns; i++) {
            for (int j = 1; j <= mesh.rows; j++) {
                double[] state = columns[i].state(j);
                double vibrational = problem.gas()
                        .vibrationalTemperature(Arrays.copyOfRange(state, GasColumn.SCALARS, state.length));
                other.columns[i].setState(
                        j,
                        MathArrays.concatenate(
                                Arrays.copyOf(state, GasColumn.SCALARS),
                                gas.scalars(columns[i].atoms[j], vibrational)));
            }
            gas.clamp(other.columns[i].scalars);
        }
        return other;
    }

    void updateDerived() {
        Arrays.stream(columns).forEach(GasColumn::updateDerived);
    }

    /** Returns the wall state of a column: no slip at the wall temperature, or slip if the flow is inviscid. */
    double[] wallState(int column) {
        double[] wall = columns[column].state(1);
        if (problem.viscous()) {
            wall[U] = 0;
            wall[V] = 0;
            wall[DENSITY] *= wall[TEMPERATURE] / problem.wallTemperature();
            wall[TEMPERATURE] = problem.wallTemperature();
        } else {
            FaceLine faces = mesh.wallNormalFaces(column);
            double normalVelocity = wall[U] * faces.normalX[1] + wall[V] * faces.normalR[1];
            wall[U] -= normalVelocity * faces.normalX[1];
            wall[V] -= normalVelocity * faces.normalR[1];
        }
        return wall;
    }

    /**
     * Applies the boundary conditions. A wall ghost cell and its neighbour average to the wall state, and the outflow
     * ghost cells copy the last column. The other ghost cells keep the freestream.
     */
    void fillGhostCells() {
        for (int i = 1; i <= mesh.columns; i++) {
            double[] wall = wallState(i);
            double[][] variables = columns[i].variables;
            for (int k = 0; k < wall.length; k++) {
                variables[k][0] = 2 * wall[k] - variables[k][1];
            }
        }
        ColumnMath.copy(columns[mesh.columns].variables, columns[mesh.columns + 1].variables);
    }
}
