package transportbench.solver.hypersonic;

import transportbench.solver.hypersonic.flux.FaceFlux;
import transportbench.solver.hypersonic.gas.ThermochemistryModel;
import transportbench.solver.hypersonic.linear.BlockLineSolver;
import transportbench.solver.hypersonic.linear.ColumnRange;
import transportbench.solver.hypersonic.linear.ScalarLineSolver;
import transportbench.solver.hypersonic.mesh.BodyFittedMesh;

/**
 * The equations (V / Δt − ∂R/∂U) ΔU = R of an implicit step, where the residual R is each cell's net inflow plus its
 * sources. The transported scalars are solved first, and the flow's energy equation then loses the energy that they
 * absorbed.
 */
final class LinearSystem {
    /** The residuals of mass, axial and radial momentum, and energy, by column, equation and row. */
    final double[][][] residual;

    /** The four coupled equations. Their unknowns are the changes of ρ, u, v and p. */
    final BlockLineSolver flow;

    /** A scalar's equation has the mass equation times the scalar subtracted, so its unknown is per unit mass. */
    final ScalarLineSolver scalars;

    private final ThermochemistryModel gas;

    LinearSystem(BodyFittedMesh mesh, ThermochemistryModel gas) {
        this.gas = gas;
        int columns = mesh.columns;
        residual = new double[columns + 1][BlockLineSolver.N][mesh.rows + 2];
        flow = new BlockLineSolver(columns, mesh.rows);
        scalars = new ScalarLineSolver(columns, mesh.rows, gas.scalarCount());
    }

    void solve(ColumnRange range, int sweeps) {
        scalars.solve(range);
        for (int i = range.first(); i <= range.last(); i++) {
            scalars.subtractStoredPower(i, gas, residual[i][FaceFlux.ENERGY]);
            flow.setRightSide(i, residual[i]);
        }
        for (int sweep = 0; sweep < sweeps; sweep++) {
            flow.sweep(range);
        }
    }
}
