package transportbench.solver.dvm;

import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import transportbench.base.Numbers;
import transportbench.base.UserException;
import transportbench.field.DistributionField;
import transportbench.field.FlowCase;
import transportbench.field.Grid;

/**
 * Computes the cavity's steady state, which is the fixed point of {@link SourceIteration} on the full velocity grid.
 *
 * <p>A dense gas needs hundreds of iterations, so these run on a coarse velocity grid, as a defect correction. Each
 * full sweep measures the coarse grid's error (the defect), and the coarse grid then solves the problem with that
 * defect added. The coarse grid does not affect the converged result, because only a full sweep tests convergence.
 *
 * <p>Each case starts from an extrapolation of the cases solved before it, so a solver should be given neighbouring
 * Knudsen numbers in turn. It is not thread-safe.
 */
public final class CavitySolver {
    /**
     * The lid speed and the numerical resolution.
     *
     * @param velocityNodes the number of velocity nodes per direction on [-5, 5], which must be even
     * @param order the order of the upwind scheme, 1 or 2
     * @param lidSpeed the lid's speed, in units of sqrt(2 R T_wall)
     * @param tolerance the largest change of any state value in one full sweep that counts as converged
     */
    public record Settings(int cellsPerSide, int velocityNodes, int order, double lidSpeed, double tolerance) {
        public Grid velocityPlane() {
            return velocities().plane();
        }

        VelocityGrid velocities() {
            return new VelocityGrid(velocityNodes, SPEED_LIMIT);
        }
    }

    /** A recovered velocity distribution, and the flow that its moments give. */
    public record Recovered(CavityFlow flow, DistributionField distributions) {}

    private record SteadyState(SourceIteration iteration, double[] state, TransportSweep.Result result) {}

    /** The fields that make up the state of a cell. */
    public static final List<String> CONSERVED = List.of("rho", "rho_u", "rho_v", "rho_E");

    private static final double SPEED_LIMIT = 5;

    private static final VelocityGrid COARSE_VELOCITIES = new VelocityGrid(12, 4);
    private static final int MAX_FULL_SWEEPS = 30;
    private static final int MAX_COARSE_SWEEPS = 500;
    /** The factor by which the coarse iterations reduce the residual before the next full sweep. */
    private static final double COARSE_RESIDUAL_REDUCTION = 0.01;

    private final Settings settings;
    private final KnudsenContinuation continuation = new KnudsenContinuation();

    public CavitySolver(Settings settings) {
        this.settings = settings;
    }

    /** Returns the steady flow, or empty if {@code stop} became true first. Throws if the flow does not converge. */
    public Optional<CavityFlow> solve(double knudsen, BooleanSupplier stop) {
        return solve(knudsen, Optional.empty(), stop);
    }

    /** Solves a case from a guess of the {@link #CONSERVED} fields, if there is one. */
    public Optional<CavityFlow> solve(double knudsen, Optional<List<double[]>> guess, BooleanSupplier stop) {
        return converge(knudsen, new double[0], guess, stop).map(steady -> {
            continuation.add(knudsen, steady.state());
            return new CavityFlow(settings, steady.result());
        });
    }

    /**
     * Recovers the velocity distribution of a steady flow from its moments. Mass, momentum and energy determine the
     * collision term, so only the density that each wall face emits is left to iterate on.
     */
    public Recovered recover(double knudsen, FlowCase flow) {
        SteadyState steady = converge(knudsen, SourceIteration.conserved(flow), Optional.empty(), () -> false)
                .orElseThrow();
        DistributionRecorder recorder =
                new DistributionRecorder(flow.domain().grid().cells(), settings.velocities());
        return new Recovered(new CavityFlow(settings, steady.iteration().sweep(steady.state(), recorder)), recorder);
    }

    private Optional<SteadyState> converge(
            double knudsen, double[] fixedValues, Optional<List<double[]>> guess, BooleanSupplier stop) {
        SourceIteration full = new SourceIteration(settings, settings.velocities(), knudsen, fixedValues);
        SourceIteration coarse = new SourceIteration(settings, COARSE_VELOCITIES, knudsen, fixedValues);
        AndersonAcceleration anderson = new AndersonAcceleration();
        double[] state =
                guess.map(full::withCells).or(() -> continuation.guess(knudsen)).orElseGet(full::atRest);
        for (int sweeps = 1; !stop.getAsBoolean(); sweeps++) {
            TransportSweep.Result result = full.sweep(state, TransportSweep.Observer.NONE);
            double[] output = full.next(state, result);
            double residual = Vectors.maxAbsDifference(state, output);
            if (residual <= settings.tolerance()) {
                return Optional.of(new SteadyState(full, output, result));
            }
            if (Double.isNaN(residual) || sweeps == MAX_FULL_SWEEPS) {
                throw new UserException(
                        "The cavity at kn = %s did not converge (residual %s after %d sweeps); use a larger Knudsen number."
                                .formatted(Numbers.plain(knudsen), Numbers.scientific(residual), sweeps));
            }
            state = anderson.next(state, defectCorrection(coarse, state, output, COARSE_RESIDUAL_REDUCTION * residual));
        }
        return Optional.empty();
    }

    /** Iterates x = G_coarse(x) + defect, where the defect is G_full − G_coarse at the starting state. */
    private static double[] defectCorrection(
            SourceIteration coarse, double[] start, double[] fullOutput, double tolerance) {
        double[] defect = Vectors.minus(fullOutput, coarse.next(start));
        AndersonAcceleration anderson = new AndersonAcceleration();
        double[] state = start;
        double[] output = fullOutput;
        for (int sweeps = 0;
                sweeps < MAX_COARSE_SWEEPS && Vectors.maxAbsDifference(state, output) > tolerance;
                sweeps++) {
            state = anderson.next(state, output);
            output = coarse.next(state);
            Vectors.addTo(output, 1, defect);
        }
        return output;
    }
}
