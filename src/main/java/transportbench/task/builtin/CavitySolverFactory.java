package transportbench.task.builtin;

import transportbench.field.Domain;
import transportbench.field.FlowCase;
import transportbench.solver.dvm.CavitySolver;
import transportbench.task.Solver;
import transportbench.task.SolverFactory;
import transportbench.task.SolverOptions;

/** Sets up the discrete-velocity solver for the cavity. */
final class CavitySolverFactory implements SolverFactory {
    private static final double LID_SPEED = 0.15;

    private static final double TOLERANCE = 1e-9;

    @Override
    public double caseSeconds() {
        return 1;
    }

    @Override
    public boolean supportsFirstOrder() {
        return true;
    }

    @Override
    public boolean takesInitialGuess() {
        return true;
    }

    @Override
    public Solver create(SolverOptions options) {
        CavitySolver solver = new CavitySolver(settings(options, TOLERANCE));
        return (conditions, stop, progress, checkpoint) -> solver.solve(
                        conditions.get(Cavity.KNUDSEN.name()),
                        InitialGuess.read(checkpoint, CavitySolver.CONSERVED),
                        stop)
                .map(flow -> new FlowCase(conditions, Domain.allFluid(Cavity.GRID), flow.fields(), flow.wall()));
    }

    @Override
    public int warmStartChainLength() {
        return 25;
    }

    static CavitySolver.Settings settings(SolverOptions options, double tolerance) {
        int velocityNodes = switch (options.quality()) {
            case DRAFT -> 24;
            case STANDARD -> 80;
            case FINE -> 160;
        };
        return new CavitySolver.Settings(Cavity.CELLS, velocityNodes, options.order(), LID_SPEED, tolerance);
    }
}
