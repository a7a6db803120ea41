package transportbench.solver.hypersonic;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;
import transportbench.base.Checkpoint;
import transportbench.field.Unsteadiness;
import transportbench.solver.hypersonic.gas.TwoTemperatureNitrogen;

/**
 * Solves one problem on successively finer meshes (grid sequencing) with two temperatures, and then with the problem's
 * own gas if that is another. It works in rounds of steps and saves a checkpoint after each.
 *
 * <p>A flow that oscillates is damped more and more. If it still does not converge, it is advanced in time without
 * damping, and averaged. A flow that diverges throws an {@link ArithmeticException}.
 */
public final class HypersonicSolver {
    private static final int COARSEST_COLUMNS = 128;

    /** The factor that loosens the tolerances of a solution that only supplies the next one's initial state. */
    private static final double PRELIMINARY_TOLERANCE_FACTOR = 10;

    private static final int MAX_PRELIMINARY_ROUNDS = 10;
    private static final int MAX_STEADY_ROUNDS = 30;

    /** A flow whose mass residual is this small is nearly steady, and may take twice as many rounds. */
    private static final double SMALL_RESIDUAL = 0.005;

    /** The fluctuation of the wall pressure above which an oscillation is too large for more damping to end it. */
    private static final double LARGE_FLUCTUATION = 0.05;

    /** The number of rounds that may oscillate so much, or under the strongest damping, before a flow is unsteady. */
    private static final int PATIENCE = 3;

    /**
     * The number of initial unsteady rounds that are left out of the average. With 256 columns or more, a round lasts
     * three flow-through times.
     */
    private static final int TRANSIENT_ROUNDS = 2;

    private static final int UNSTEADY_ROUNDS = 10;
    private static final int CYCLES_PER_SAMPLE = 2;

    /** The key of the scalar count and the two counters. A checkpoint without it is of another scheme, and is ignored. */
    private static final String STAGE_KEY = "stage";

    private final HypersonicProblem problem;
    private final List<HypersonicSolution.Point> points;
    private final int columns;
    private final Checkpoint checkpoint;
    private TimeMarcher marcher;
    private ConvergenceMonitor convergence;

    /** The running time average, which is null until the flow is found to be unsteady. */
    private @Nullable TimeAverage average;

    private int oscillatingRounds;
    private int unsteadyRounds;

    /** @param columns the number of columns of the finest mesh, a power of two; it has a quarter as many rows */
    public HypersonicSolver(
            HypersonicProblem problem, int columns, List<HypersonicSolution.Point> points, Checkpoint checkpoint) {
        this.problem = problem;
        this.points = points;
        this.columns = columns;
        this.checkpoint = checkpoint;
        HypersonicProblem preliminary = problem.with(new TwoTemperatureNitrogen());
        Checkpoint.Snapshot saved = checkpoint
                .load()
                .filter(state -> state.arrays().containsKey(STAGE_KEY))
                .orElse(null);
        if (saved == null) {
            marcher = TimeMarcher.start(preliminary, Math.min(COARSEST_COLUMNS, columns));
            convergence = new ConvergenceMonitor(marcher.columns());
            return;
        }
        double[] stage = saved.get(STAGE_KEY);
        marcher = TimeMarcher.restore(stage[0] == problem.gas().scalarCount() ? problem : preliminary, saved);
        convergence = new ConvergenceMonitor(marcher.columns());
        convergence.restore(saved);
        oscillatingRounds = (int) stage[1];
        unsteadyRounds = (int) stage[2];
        if (TimeAverage.isIn(saved)) {
            average = new TimeAverage(points, marcher.flow());
            average.restore(saved);
        }
    }

    /**
     * Starts from a guess, on the mesh before the finest. On the finest itself, the transient from a guess would set off
     * the damping, and the flow would end elsewhere than after a cold start.
     */
    public void startFrom(GuessedFlow guess) {
        marcher = TimeMarcher.start(
                problem.with(new TwoTemperatureNitrogen()), Math.max(COARSEST_COLUMNS, columns / 2), guess);
        convergence = new ConvergenceMonitor(marcher.columns());
    }

    /** Returns the solution, or empty if {@code stop} became true first. */
    public Optional<HypersonicSolution> solve(BooleanSupplier stop, DoubleConsumer progress) {
        while (true) {
            TimeAverage sums = average;
            WallAverage round = new WallAverage(marcher.loads());
            int cycles = Math.max(COARSEST_COLUMNS, marcher.columns() / 2) / TimeMarcher.STEPS_PER_CYCLE;
            for (int cycle = 1; cycle <= cycles; cycle++) {
                if (stop.getAsBoolean()) {
                    return Optional.empty();
                }
                advance(cycle, sums);
                round.add(marcher.loads());
            }
            Optional<HypersonicSolution> solution = sums == null ? finishSteadyRound(round) : finishUnsteadyRound(sums);
            if (solution.isPresent()) {
                return solution;
            }
            save();
            progress.accept(fractionDone());
        }
    }

    private void advance(int cycle, @Nullable TimeAverage sums) {
        if (sums == null) {
            marcher.advanceTowardSteadyState();
        } else {
            marcher.advanceInTime();
            if (unsteadyRounds >= TRANSIENT_ROUNDS && cycle % CYCLES_PER_SAMPLE == 0) {
                sums.add(marcher.flow(), marcher.loads());
            }
        }
    }

    /** Returns the solution if it has converged. Otherwise it may go on to the next stage, or damp more. */
    private Optional<HypersonicSolution> finishSteadyRound(WallAverage round) {
        convergence.add(round, marcher.massResidual());
        if (isPreliminary()
                && (convergence.hasConverged(PRELIMINARY_TOLERANCE_FACTOR)
                        || convergence.rounds() == MAX_PRELIMINARY_ROUNDS)) {
            marcher = marcher.columns() < columns ? marcher.refined() : marcher.with(problem.gas());
            convergence = new ConvergenceMonitor(marcher.columns());
        } else if (convergence.hasConverged(1)) {
            TimeAverage singleSample = new TimeAverage(points, marcher.flow());
            singleSample.add(marcher.flow(), marcher.loads());
            return Optional.of(singleSample.solution(
                    marcher.damping().acts() ? new Unsteadiness.Damped(marcher.massResidual()) : null));
        } else if (convergence.keepsOscillating()) {
            boolean persistent = marcher.damping() == Damping.STRONG || round.fluctuation() > LARGE_FLUCTUATION;
            oscillatingRounds += persistent && !isPreliminary() ? 1 : 0;
            marcher.dampMore();
            if (!marcher.damping().acts()) {
                // Damping marks the case, so the shorter steps first get a round in which to calm the flow.
                convergence.forgetFluctuation();
            }
        }
        if (oscillatingRounds == PATIENCE
                || convergence.rounds() >= (marcher.massResidual() < SMALL_RESIDUAL ? 2 : 1) * MAX_STEADY_ROUNDS) {
            average = new TimeAverage(points, marcher.flow());
        }
        return Optional.empty();
    }

    private Optional<HypersonicSolution> finishUnsteadyRound(TimeAverage sums) {
        if (++unsteadyRounds < UNSTEADY_ROUNDS) {
            return Optional.empty();
        }
        double seconds = sums.wall.samples() * CYCLES_PER_SAMPLE * marcher.cycleSeconds();
        return Optional.of(sums.solution(new Unsteadiness.Averaged(seconds, sums.wall.fluctuation())));
    }

    private boolean isPreliminary() {
        return marcher.columns() < columns
                || marcher.flow().problem.gas().scalarCount() != problem.gas().scalarCount();
    }

    private void save() {
        Checkpoint.Snapshot state = new Checkpoint.Snapshot(new LinkedHashMap<>());
        state.put(STAGE_KEY, marcher.flow().problem.gas().scalarCount(), oscillatingRounds, unsteadyRounds);
        marcher.save(state);
        convergence.save(state);
        if (average != null) {
            average.save(state);
        }
        checkpoint.save(state);
    }

    /** Returns the progress as a fraction of the work of an unsteady case. A steady case ends before reaching 1. */
    private double fractionDone() {
        double done = unsteadyRounds + Math.min(convergence.rounds(), MAX_STEADY_ROUNDS / 2);
        return isPreliminary() ? 0.01 : (1 + done) / (1 + MAX_STEADY_ROUNDS / 2.0 + UNSTEADY_ROUNDS);
    }
}
