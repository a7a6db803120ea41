package transportbench.solver.dvm;

import java.util.Optional;
import java.util.function.BooleanSupplier;
import transportbench.base.Numbers;
import transportbench.base.UserException;

/**
 * Finds the cavity's steady state: the fixed point of {@link Iteration} on the full velocity grid.
 *
 * <p>A dense gas needs hundreds of iterations, so they run on a small velocity grid, as a defect correction: each full
 * sweep measures what the small grid gets wrong, and the small grid solves the problem with that difference added. The
 * small grid leaves no trace in the result, since only a full sweep can declare it steady.
 *
 * <p>A solver starts each case from those it solved before, so give it neighbouring Knudsen numbers, on one thread.
 */
public final class CavitySolver {
    /**
     * The problem and its resolution.
     *
     * @param velocityNodes per direction, on [-5, 5]; even
     * @param tolerance the largest change of any state value in one full sweep that counts as steady
     */
    public record Settings(int cellsPerSide, int velocityNodes, int order, double lidSpeed, double tolerance) {}

    private static final VelocityGrid SMALL_GRID = new VelocityGrid(12, 4);
    private static final int MOST_FULL_SWEEPS = 30;
    private static final int MOST_SMALL_SWEEPS = 500;
    /** How far the small grid lowers the residual before the next full sweep. */
    private static final double REDUCTION = 0.01;

    private final Settings settings;
    private final Continuation continuation = new Continuation();

    public CavitySolver(Settings settings) {
        this.settings = settings;
    }

    /** The steady flow, or nothing if {@code stop} turned true first. A flow that does not converge is an error. */
    public Optional<CavityFlow> solve(double knudsen, BooleanSupplier stop) {
        Iteration full = new Iteration(settings, new VelocityGrid(settings.velocityNodes(), 5), knudsen);
        Iteration small = new Iteration(settings, SMALL_GRID, knudsen);
        Anderson anderson = new Anderson();
        double[] state = continuation.guess(knudsen).orElseGet(full::atRest);
        for (int sweeps = 1; !stop.getAsBoolean(); sweeps++) {
            Sweep.Result result = full.sweep(state);
            double[] image = full.next(state, result);
            double residual = Vectors.largestDifference(state, image);
            if (residual <= settings.tolerance()) {
                continuation.add(knudsen, image);
                return Optional.of(new CavityFlow(settings, result));
            }
            if (Double.isNaN(residual) || sweeps == MOST_FULL_SWEEPS) {
                throw new UserException(
                        "The cavity at kn = %s did not converge (residual %s after %d sweeps); use a larger Knudsen number."
                                .formatted(Numbers.plain(knudsen), Numbers.scientific(residual), sweeps));
            }
            state = anderson.next(state, correct(small, state, image, REDUCTION * residual));
        }
        return Optional.empty();
    }

    private static double[] correct(Iteration small, double[] start, double[] fullImage, double tolerance) {
        double[] defect = Vectors.minus(fullImage, small.next(start));
        Anderson anderson = new Anderson();
        double[] state = start;
        double[] image = fullImage;
        for (int sweeps = 0;
                sweeps < MOST_SMALL_SWEEPS && Vectors.largestDifference(state, image) > tolerance;
                sweeps++) {
            state = anderson.next(state, image);
            image = small.next(state);
            Vectors.addTo(image, 1, defect);
        }
        return image;
    }
}
