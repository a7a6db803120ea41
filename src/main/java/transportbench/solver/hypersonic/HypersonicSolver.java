package transportbench.solver.hypersonic;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;
import transportbench.base.Checkpoint;

/**
 * Solves one scene on ever finer meshes, in rounds of steps with a checkpoint after each. If the finest does not settle,
 * the flow is followed through time and averaged. One that diverges is an {@link ArithmeticException}.
 */
public final class HypersonicSolver {
    private static final int COARSEST = 128;
    /** A coarse mesh only gives the next one its start, and need not settle as well. */
    private static final double COARSE_SLACK = 10;

    private static final int MOST_COARSE_ROUNDS = 8;
    private static final int MOST_ROUNDS = 20;
    /** This many rounds without progress mean that the flow is unsteady. */
    private static final int PATIENCE = 5;
    /** In a timed round the stream passes the wall one and a half times. The first rounds are not averaged. */
    private static final int FORGOTTEN_ROUNDS = 4;

    private static final int TIMED_ROUNDS = 20;
    private static final String TIMED = "timed_rounds";

    private final List<Solution.Point> points;
    private final int columns;
    private final Checkpoint checkpoint;

    private March march;
    private Convergence convergence = new Convergence();
    /** Only once the flow is followed through time. */
    private @Nullable Average average;

    private int timedRounds;

    /** @param columns of the finest mesh, a power of two. It has a quarter as many rows. */
    public HypersonicSolver(Scene scene, int columns, List<Solution.Point> points, Checkpoint checkpoint) {
        this.points = points;
        this.columns = columns;
        this.checkpoint = checkpoint;
        Checkpoint.Snapshot saved = checkpoint.load().orElse(null);
        march = saved == null ? March.start(scene, Math.min(COARSEST, columns)) : March.restore(scene, saved);
        if (saved != null) {
            convergence = Convergence.restore(saved);
            if (saved.named().containsKey(TIMED)) {
                timedRounds = (int) saved.get(TIMED)[0];
                average = new Average(points, march.flow());
                average.restore(saved);
            }
        }
    }

    /** The flow, or nothing if {@code stop} turned true first. */
    public Optional<Solution> solve(BooleanSupplier stop, DoubleConsumer progress) {
        while (round(stop)) {
            Optional<Solution> solution = average == null ? judge() : count(average);
            if (solution.isPresent()) {
                return solution;
            }
            save();
            progress.accept(share());
        }
        return Optional.empty();
    }

    private boolean round(BooleanSupplier stop) {
        int steps = Math.max(COARSEST, march.columns() / 2);
        for (int step = 0; step < steps; step += March.STRIDE) {
            if (stop.getAsBoolean()) {
                return false;
            }
            march.stride(average != null);
            if (average != null && timedRounds >= FORGOTTEN_ROUNDS) {
                average.add(march.flow(), march.loads());
            }
        }
        return true;
    }

    private Optional<Solution> judge() {
        convergence.add(march.loads(), march.residual());
        if (march.columns() < columns) {
            if (convergence.settled(COARSE_SLACK) || convergence.rounds() == MOST_COARSE_ROUNDS) {
                march = march.refined();
                convergence = new Convergence();
            }
        } else if (convergence.settled(1)) {
            Average moment = new Average(points, march.flow());
            moment.add(march.flow(), march.loads());
            return Optional.of(moment.solution(march.loads(), 0));
        } else if (convergence.stalled(PATIENCE) || convergence.rounds() == MOST_ROUNDS) {
            average = new Average(points, march.flow());
        } else if (convergence.stalled(1)) {
            march.slowDown();
        }
        return Optional.empty();
    }

    private Optional<Solution> count(Average sums) {
        timedRounds++;
        return timedRounds < TIMED_ROUNDS
                ? Optional.empty()
                : Optional.of(sums.solution(march.loads(), March.STRIDE * march.timeStep()));
    }

    private void save() {
        Checkpoint.Snapshot state = new Checkpoint.Snapshot(new LinkedHashMap<>());
        march.save(state);
        convergence.save(state);
        if (average != null) {
            state.put(TIMED, timedRounds);
            average.save(state);
        }
        checkpoint.save(state);
    }

    /** Of the work that an unsteady case takes. A steady one ends early. */
    private double share() {
        double done = timedRounds + Math.min(convergence.rounds(), MOST_ROUNDS / 2);
        return march.columns() < columns ? 0.01 : (1 + done) / (1 + MOST_ROUNDS / 2.0 + TIMED_ROUNDS);
    }
}
