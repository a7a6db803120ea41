package transportbench.solver.hypersonic;

import transportbench.solver.hypersonic.gas.GasColumn;
import transportbench.solver.hypersonic.gas.Nitrogen;
import transportbench.solver.hypersonic.gas.NitrogenTransport;
import transportbench.solver.hypersonic.gas.ThermochemistryModel;
import transportbench.solver.hypersonic.mesh.AxisymmetricBody;
import transportbench.solver.hypersonic.mesh.BodyFittedMesh;

/**
 * A body of revolution in a uniform stream of undissociated nitrogen along its axis. All values are in SI units.
 *
 * @param viscous false for an inviscid flow with a slip wall
 */
public record HypersonicProblem(
        ThermochemistryModel gas,
        AxisymmetricBody body,
        double density,
        double speed,
        double temperature,
        double vibrationalTemperature,
        double wallTemperature,
        boolean viscous) {
    /**
     * Returns the mesh that has those grid line lengths and a quarter as many rows as columns. Its clustering toward
     * the wall scales with the boundary layer's thickness, as 1 / sqrt(Re).
     */
    BodyFittedMesh mesh(double[] heights) {
        double reynolds = density * speed * body.length() / NitrogenTransport.sutherland(temperature);
        return new BodyFittedMesh(body, (heights.length - 1) / 4, viscous ? 3.6 / Math.sqrt(reynolds) : 1, heights);
    }

    double pressure() {
        return density * Nitrogen.GAS_CONSTANT * temperature;
    }

    /** Returns the freestream, as a column of one cell. */
    GasColumn freestream() {
        GasColumn stream = new GasColumn(gas.scalarCount(), 1);
        stream.density[0] = density;
        stream.u[0] = speed;
        stream.pressure[0] = pressure();
        double[] scalars = gas.scalars(0, vibrationalTemperature);
        for (int k = 0; k < scalars.length; k++) {
            stream.scalars[k][0] = scalars[k];
        }
        gas.clamp(stream.scalars);
        stream.updateDerived();
        return stream;
    }

    HypersonicProblem with(ThermochemistryModel otherGas) {
        return new HypersonicProblem(
                otherGas, body, density, speed, temperature, vibrationalTemperature, wallTemperature, viscous);
    }
}
