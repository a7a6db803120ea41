package transportbench.solver.hypersonic;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import transportbench.field.Unsteadiness;

/**
 * A solved flow.
 *
 * @param parcels the gas at each of the points that were asked for
 * @param unsteadiness null if the flow settled
 */
public record Solution(
        List<Parcel> parcels, Loads loads, @Nullable Unsteadiness unsteadiness) {
    /** A place, by the distance along the wall and then along the body's line from there. */
    public record Point(double distance, double height) {}

    /** The gas at a point. Its Mach number is the frozen one. */
    public record Parcel(
            double density,
            double axial,
            double radial,
            double pressure,
            double temperature,
            double mach,
            double[] carried) {
        /** From a run of values as in a {@link Flow}. */
        static Parcel of(double[] gas) {
            double sound = Math.sqrt(Flow.squaredSound(gas, 0));
            return new Parcel(
                    gas[Flow.DENSITY],
                    gas[Flow.AXIAL],
                    gas[Flow.RADIAL],
                    gas[Flow.PRESSURE],
                    gas[Flow.TEMPERATURE],
                    Math.hypot(gas[Flow.AXIAL], gas[Flow.RADIAL]) / sound,
                    Arrays.copyOfRange(gas, Flow.CARRIED, gas.length));
        }
    }
}
