package transportbench.solver.hypersonic;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import transportbench.field.Unsteadiness;
import transportbench.solver.hypersonic.gas.GasColumn;

/**
 * The result of a hypersonic simulation, in SI units.
 *
 * @param states the state of the gas at each requested point
 * @param unsteadiness the details of the time average, or null if the flow reached a steady state
 */
public record HypersonicSolution(
        List<PointState> states, WallFluxes loads, @Nullable Unsteadiness unsteadiness) {
    /** A position, given by the distance along the wall and the height along the grid line that starts there. */
    public record Point(double distance, double height) {}

    /** The state of the gas at a point. The Mach number uses the frozen speed of sound. */
    public record PointState(
            double density,
            double axialVelocity,
            double radialVelocity,
            double pressure,
            double temperature,
            double mach,
            double[] transportedScalars) {
        /** Converts primitive variables that are laid out as in a {@link GasColumn}. */
        static PointState of(double[] primitives) {
            double soundSpeed = Math.sqrt((1 + 1 / primitives[GasColumn.CV_OVER_R])
                    * primitives[GasColumn.PRESSURE]
                    / primitives[GasColumn.DENSITY]);
            return new PointState(
                    primitives[GasColumn.DENSITY],
                    primitives[GasColumn.U],
                    primitives[GasColumn.V],
                    primitives[GasColumn.PRESSURE],
                    primitives[GasColumn.TEMPERATURE],
                    Math.hypot(primitives[GasColumn.U], primitives[GasColumn.V]) / soundSpeed,
                    Arrays.copyOfRange(primitives, GasColumn.SCALARS, primitives.length));
        }
    }
}
