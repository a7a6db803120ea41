package transportbench.task.builtin;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import transportbench.base.Numbers;
import transportbench.base.UserException;
import transportbench.field.Conditions;
import transportbench.field.FlowCase;
import transportbench.field.Grid;
import transportbench.field.WallLoads;
import transportbench.field.levels.LevelPopulations;
import transportbench.solver.hypersonic.HypersonicProblem;
import transportbench.solver.hypersonic.HypersonicSolution;
import transportbench.solver.hypersonic.HypersonicSolver;
import transportbench.solver.hypersonic.WallFluxes;
import transportbench.solver.hypersonic.gas.StateToStateNitrogen;
import transportbench.solver.hypersonic.gas.ThermochemistryModel;
import transportbench.solver.hypersonic.gas.TwoTemperatureNitrogen;
import transportbench.task.ConeOptions;
import transportbench.task.Quality;
import transportbench.task.Solver;
import transportbench.task.SolverFactory;
import transportbench.task.SolverOptions;

/** Sets up the Navier-Stokes solver for the double cone, and turns its solution into the task's fields. */
final class ConeSolverFactory implements SolverFactory {
    private static final double WALL_TEMPERATURE = 295.8;

    /** No density or temperature is this small, and a speed or a fraction of atoms that is means nothing. */
    private static final double NEGLIGIBLE = 1e-9;

    @Override
    public double caseSeconds() {
        return 120;
    }

    @Override
    public int revision() {
        return 1;
    }

    @Override
    public boolean hasConeOptions() {
        return true;
    }

    @Override
    public int maxThreads(double bytes, Conditions conditions, SolverOptions options) {
        // A cell takes about 0.7 kB and 0.1 kB for each scalar, and twice that while the mesh is being replaced.
        double perCase = 2
                * (700 + 100 * gas(options.coneOrDefault()).scalarCount())
                * Math.pow(columns(options.quality()), 2)
                / 4;
        if (perCase > bytes) {
            throw new UserException(
                    "One case at this quality needs %s GB of memory, and a simulation may use %s GB of this machine's; choose a lower quality."
                            .formatted(Numbers.significant(perCase / 1e9, 2), Numbers.significant(bytes / 1e9, 2)));
        }
        return (int) (bytes / perCase);
    }

    @Override
    public boolean takesInitialGuess() {
        return true;
    }

    @Override
    public Solver create(SolverOptions options) {
        ThermochemistryModel gas = gas(options.coneOrDefault());
        Grid grid = ConeShape.grid(options.coneOrDefault().rows());
        return (conditions, stop, progress, checkpoint) -> {
            HypersonicSolver solver = new HypersonicSolver(
                    problem(conditions, gas), columns(options.quality()), ConeShape.samplePoints(grid), checkpoint);
            InitialGuess.read(
                            checkpoint,
                            DoubleCone.LEARNED.stream()
                                    .map(field -> field.quantity().name())
                                    .toList())
                    .map(ConeShape::guess)
                    .ifPresent(solver::startFrom);
            return solver.solve(stop, progress).map(solution -> flow(conditions, grid, gas, solution));
        };
    }

    private static ThermochemistryModel gas(ConeOptions options) {
        return switch (options.gas()) {
            case TWO_TEMPERATURE -> new TwoTemperatureNitrogen();
            case STATE_TO_STATE -> new StateToStateNitrogen(options.vibrationExchange());
        };
    }

    private static int columns(Quality quality) {
        return switch (quality) {
            case DRAFT -> 256;
            case STANDARD -> 512;
            case FINE -> 1024;
        };
    }

    static HypersonicProblem problem(Conditions conditions, ThermochemistryModel gas) {
        return new HypersonicProblem(
                gas,
                ConeShape.BODY,
                ConeConditions.density(conditions),
                ConeConditions.speed(conditions),
                conditions.get(ConeConditions.TEMPERATURE.name()),
                ConeConditions.vibrationalTemperature(conditions),
                WALL_TEMPERATURE,
                true);
    }

    private static FlowCase flow(
            Conditions conditions, Grid grid, ThermochemistryModel gas, HypersonicSolution solution) {
        Map<String, float[]> fields = new LinkedHashMap<>();
        Stream.concat(DoubleCone.LEARNED.stream(), DoubleCone.EXTRAS.stream())
                .forEach(field -> fields.put(
                        field.quantity().name(),
                        roundedTo12Bits(solution.states().stream()
                                .mapToDouble(state -> field.value().applyAsDouble(state, gas))
                                .toArray())));
        WallFluxes loads = solution.loads();
        WallLoads wall = WallLoads.of(Stream.of(loads.x(), loads.r(), loads.pressure(), loads.shear(), loads.heatFlux())
                .map(ConeSolverFactory::toFloats)
                .toList());
        FlowCase flow =
                new FlowCase(conditions, ConeShape.domain(grid), fields, wall, null, null, solution.unsteadiness());
        return gas instanceof StateToStateNitrogen
                ? flow.with(LevelPopulations.of(solution.states().stream()
                        .map(state -> StateToStateNitrogen.shares(state.transportedScalars()))
                        .toList()))
                : flow;
    }

    /** Rounds to 12 significant bits, far below the solver's error, and drops mere traces, so that a case file compresses well. */
    private static float[] roundedTo12Bits(double[] values) {
        return toFloats(Arrays.stream(values)
                .map(value -> Math.abs(value) < NEGLIGIBLE ? 0 : value)
                .map(value -> Math.scalb(
                        Math.rint(Math.scalb(value, 11 - Math.getExponent(value))), Math.getExponent(value) - 11))
                .toArray());
    }

    private static float[] toFloats(double[] values) {
        float[] floats = new float[values.length];
        for (int k = 0; k < values.length; k++) {
            floats[k] = (float) values[k];
        }
        return floats;
    }
}
