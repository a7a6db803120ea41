package transportbench.solver.hypersonic;

import transportbench.solver.hypersonic.flux.FaceFlux;
import transportbench.solver.hypersonic.gas.ColumnMath;
import transportbench.solver.hypersonic.gas.GasColumn;
import transportbench.solver.hypersonic.linear.Stencil;

/** Gathers the Jacobians of a column's faces and its time steps into its part of the matrix, and factorises that. */
final class ColumnMatrix {
    private final PrimitiveState flow;
    private final LinearSystem system;
    private final double[][] diagonal;
    private final double[][] above;

    ColumnMatrix(PrimitiveState flow, LinearSystem system) {
        this.flow = flow;
        this.system = system;
        int length = flow.mesh.rows + 2;
        diagonal = new double[16][length];
        above = new double[16][length];
    }

    void factorise(int column, FaceFlux upstream, FaceFlux downstream, FaceFlux wallNormal, double[] volumeOverStep) {
        ColumnMath.copyFromAbove(wallNormal.leftJacobian, diagonal);
        ColumnMath.copyFromAbove(wallNormal.rightJacobian, above);
        for (int k = 0; k < diagonal.length; k++) {
            add(diagonal[k], wallNormal.rightJacobian[k], upstream.rightJacobian[k], downstream.leftJacobian[k]);
        }
        addTimeDerivative(flow.column(column), volumeOverStep);
        // This is the pressure's part in the axisymmetric source.
        double[] radialByPressure = diagonal[4 * FaceFlux.RADIAL + GasColumn.PRESSURE];
        ColumnMath.subtract(radialByPressure, flow.mesh.planarArea[column], radialByPressure);
        system.flow.factorise(
                column,
                new Stencil<>(
                        diagonal, upstream.leftJacobian, downstream.rightJacobian, wallNormal.leftJacobian, above));

        Stencil<double[]> transport = system.scalars.transport(column);
        int length = volumeOverStep.length;
        System.arraycopy(upstream.forward, 0, transport.upstream(), 0, length);
        System.arraycopy(downstream.backward, 0, transport.downstream(), 0, length);
        System.arraycopy(wallNormal.forward, 0, transport.below(), 0, length);
        System.arraycopy(wallNormal.backward, 1, transport.above(), 0, length - 1);
        System.arraycopy(transport.above(), 0, transport.diagonal(), 0, length);
        add(transport.diagonal(), transport.below(), transport.upstream(), transport.downstream());
        ColumnMath.addProduct(transport.diagonal(), 1, flow.column(column).density, volumeOverStep);
        system.scalars.factorise(column);
    }

    private static void add(double[] sum, double[] first, double[] second, double[] third) {
        for (int j = 0; j < sum.length; j++) {
            sum[j] += first[j] + second[j] + third[j];
        }
    }

    /** Adds V / Δt times the derivative of (ρ, ρ u, ρ v, ρ E) by (ρ, u, v, p). */
    private void addTimeDerivative(GasColumn gas, double[] volumeOverStep) {
        double[] massByDensity = diagonal[0];
        double[] energyByDensity = diagonal[12];
        for (int j = 0; j < gas.length; j++) {
            double rate = volumeOverStep[j];
            energyByDensity[j] += rate * (gas.u[j] * gas.u[j] + gas.v[j] * gas.v[j]) / 2;
            massByDensity[j] += rate;
        }
        addMomentum(gas, volumeOverStep, gas.u, diagonal[4], diagonal[5], diagonal[13]);
        addMomentum(gas, volumeOverStep, gas.v, diagonal[8], diagonal[10], diagonal[14]);
        ColumnMath.addProduct(diagonal[15], 1, volumeOverStep, gas.cvOverR);
    }

    private static void addMomentum(
            GasColumn gas,
            double[] volumeOverStep,
            double[] velocity,
            double[] byDensity,
            double[] byVelocity,
            double[] energyByVelocity) {
        for (int j = 0; j < gas.length; j++) {
            double rate = volumeOverStep[j];
            double massRate = rate * gas.density[j];
            double component = velocity[j];
            byDensity[j] += rate * component;
            byVelocity[j] += massRate;
            energyByVelocity[j] += massRate * component;
        }
    }
}
