package transportbench.task.builtin;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import transportbench.base.Numbers;
import transportbench.field.levels.VibrationalLevels;
import transportbench.solver.hypersonic.gas.HeatBath;
import transportbench.solver.hypersonic.gas.Nitrogen;
import transportbench.solver.hypersonic.gas.StateToStateNitrogen;
import transportbench.solver.hypersonic.gas.ThermochemistryModel;

/**
 * A heat bath of the double cone's state-to-state gas, in SI units. Its molecules start with a Boltzmann distribution at
 * the vibrational temperature.
 *
 * @param atoms the initial mass fraction of atoms
 * @param vibrationExchange whether the molecules exchange quanta with each other (V-V)
 */
public record NitrogenBath(
        double temperature, double density, double vibrationalTemperature, double atoms, boolean vibrationExchange) {
    private static final double MAX_SECONDS = 1000;
    private static final int MAX_TIMES = 1000;

    /**
     * The gas at one time.
     *
     * @param vibrationalEnergy the energy above level 0, in J per kg of N2
     * @param atoms the mass fraction of atoms
     * @param shares each level's share of the N2
     */
    public record State(double time, double vibrationalEnergy, double atoms, double[] shares) {}

    public NitrogenBath {
        Numbers.requireWithin("t", temperature, 200, 20_000);
        Numbers.requireWithin("rho", density, 1e-6, 10);
        Numbers.requireWithin("t-vib", vibrationalTemperature, 25, 20_000);
        Numbers.requireWithin("atoms", atoms, 0, 0.999);
    }

    /** Returns the gas at each time, in the order given. */
    public List<State> relax(List<Double> times) {
        Numbers.requireWithin("The number of times", times.size(), 1, MAX_TIMES);
        times.forEach(time -> Numbers.requireWithin("A time", time, 0, MAX_SECONDS));
        ThermochemistryModel gas = new StateToStateNitrogen(vibrationExchange);
        Map<Double, double[]> states =
                new HeatBath(gas, temperature, density).relax(gas.scalars(atoms, vibrationalTemperature), times);
        return times.stream()
                .map(time -> state(time, Objects.requireNonNull(states.get(time))))
                .toList();
    }

    private static State state(double time, double[] scalars) {
        // A fraction far below the integrator's accuracy can come out just below zero.
        double[] fractions =
                Arrays.stream(scalars).map(fraction -> Math.max(0, fraction)).toArray();
        double[] shares = StateToStateNitrogen.shares(fractions);
        return new State(time, Nitrogen.GAS_CONSTANT * VibrationalLevels.meanEnergy(shares), fractions[0], shares);
    }
}
