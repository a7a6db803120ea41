package transportbench.solver.hypersonic;

import java.util.Arrays;
import org.hipparchus.util.MathArrays;
import org.jspecify.annotations.Nullable;
import transportbench.base.Checkpoint;
import transportbench.solver.hypersonic.gas.ThermochemistryModel;
import transportbench.solver.hypersonic.linear.ColumnRange;
import transportbench.solver.hypersonic.mesh.BodyFittedMesh;

/** Advances a flow on a mesh with a fixed number of cells, and moves the outer boundary when the shock nears it. */
final class TimeMarcher {
    /** The number of steps in a cycle. A cycle starts with a step of the whole mesh, and the damping acts after that. */
    static final int STEPS_PER_CYCLE = 4;

    private static final double UNDER_RELAXATION = 0.8;

    /** The number of columns of average width that the freestream crosses in one step of a time-accurate run. */
    private static final double UNSTEADY_CFL = 6;

    private static final double CFL_GROWTH = 1.1;
    private static final double CFL_REDUCTION = 0.8;
    private static final double MIN_REDUCED_CFL = 2;

    /** The number of subsonic cells whose update may be limited before the CFL number falls. */
    private static final int TOLERATED_CELLS = 3;

    /** The mass residuals below which a flow may take long steps on the next mesh, and above which it gives them up. */
    private static final double CALM_RESIDUAL = 0.003;

    private static final double AGITATED_RESIDUAL = 0.1;

    /** A guess's shock is sought on a mesh this many times as tall as the initial one. */
    private static final double TALL_MESH_FACTOR = 5;

    /** A guess does not resolve the boundary layer, so the first steps from it are short. */
    private static final double GUESS_CFL = 0.01;

    private ImplicitStep step;
    private Damping damping;
    private double cfl;

    /** The running mean of the flow's arrays, which is null until the damping first acts on this mesh. */
    private double @Nullable [][] mean;

    private double massResidual;

    private TimeMarcher(PrimitiveState flow, Damping damping, double cfl) {
        step = new ImplicitStep(flow);
        this.damping = damping;
        this.cfl = cfl;
    }

    /** Starts from the freestream. The start is impulsive, so the initial CFL number is very small. */
    static TimeMarcher start(HypersonicProblem problem, int columns) {
        BodyFittedMesh mesh = problem.mesh(ShockAlignment.initialHeights(problem.body(), columns));
        return new TimeMarcher(new PrimitiveState(problem, mesh), Damping.NONE, 1e-3);
    }

    /** Starts from a guess, on a mesh that is fitted to its shock. The gas has the freestream's composition. */
    static TimeMarcher start(HypersonicProblem problem, int columns, GuessedFlow guess) {
        double[] tall = MathArrays.scale(TALL_MESH_FACTOR, ShockAlignment.initialHeights(problem.body(), columns));
        double[] fitted = new ShockAlignment(guessed(problem, tall, guess)).fittedHeights(columns);
        return new TimeMarcher(guessed(problem, fitted, guess), Damping.NONE, GUESS_CFL);
    }

    private static PrimitiveState guessed(HypersonicProblem problem, double[] heights, GuessedFlow guess) {
        BodyFittedMesh mesh = problem.mesh(heights);
        PrimitiveState flow = new PrimitiveState(problem, mesh);
        for (int i = 1; i <= mesh.columns; i++) {
            for (int j = 1; j <= mesh.rows; j++) {
                double height = mesh.height(i) * (mesh.heightFraction(j - 1) + mesh.heightFraction(j)) / 2;
                flow.column(i)
                        .setState(j, guess.at(mesh.centreDistance(i), height).orElse(flow.freestream));
            }
        }
        flow.updateDerived();
        return flow;
    }

    static TimeMarcher restore(HypersonicProblem problem, Checkpoint.Snapshot saved) {
        PrimitiveState flow = new PrimitiveState(problem, problem.mesh(saved.get("heights")));
        saved.copyInto("state", flow.arrays());
        TimeMarcher marcher =
                new TimeMarcher(flow, Damping.STAGES.get((int) saved.get("damping")[0]), saved.get("cfl")[0]);
        saved.copyInto("time_step_factors", marcher.step.timeStepFactors);
        if (saved.arrays().containsKey("mean")) {
            double[][] mean = copyOf(flow.arrays());
            saved.copyInto("mean", mean);
            marcher.mean = mean;
        }
        return marcher;
    }

    void save(Checkpoint.Snapshot into) {
        into.put("heights", flow().mesh.heights);
        into.putRows("state", flow().arrays());
        into.put("damping", Damping.STAGES.indexOf(damping));
        into.put("cfl", cfl);
        into.putRows("time_step_factors", step.timeStepFactors);
        if (mean != null) {
            into.putRows("mean", mean);
        }
    }

    /** Returns a marcher that continues on a mesh with twice as many rows and columns, with light damping at most. */
    TimeMarcher refined() {
        // The coarsest mesh is calm for every flow, so it says nothing.
        Damping undamped =
                columns() >= 256 && massResidual < CALM_RESIDUAL ? Damping.NONE_WITH_LONG_STEPS : Damping.NONE;
        return new TimeMarcher(
                interpolateOnto(new ShockAlignment(flow()).fittedHeights(2 * columns())),
                damping.acts() ? Damping.LIGHT : undamped,
                1);
    }

    /** Returns a marcher that continues with another model of the gas, at the same vibrational temperatures. */
    TimeMarcher with(ThermochemistryModel gas) {
        return new TimeMarcher(flow().with(gas), damping, 1);
    }

    PrimitiveState flow() {
        return step.flow;
    }

    int columns() {
        return flow().mesh.columns;
    }

    WallFluxes loads() {
        return step.loads;
    }

    Damping damping() {
        return damping;
    }

    void dampMore() {
        damping = damping.stronger();
    }

    /** Returns the {@link ImplicitStep#massResidual} at the start of the last steady cycle. */
    double massResidual() {
        return massResidual;
    }

    /** Returns the time that a time-accurate cycle covers, in s. */
    double cycleSeconds() {
        return STEPS_PER_CYCLE * seconds(UNSTEADY_CFL);
    }

    /** Takes one cycle of time-accurate steps, without damping. */
    void advanceInTime() {
        makeRoomForShock();
        ImplicitStep.Settings settings =
                new ImplicitStep.Settings(seconds(UNSTEADY_CFL) / UNDER_RELAXATION, UNDER_RELAXATION, 1);
        for (int k = 0; k < STEPS_PER_CYCLE; k++) {
            step.take(settings, step.allColumns(), k % 2 == 0 || !isCalm());
        }
    }

    /**
     * Takes one cycle of long steps toward the steady state. The separation bubble settles last, so in a calm flow
     * the later steps advance only its columns, and every second step keeps the matrix.
     */
    void advanceTowardSteadyState() {
        makeRoomForShock();
        takeLongStep(step.allColumns(), true);
        massResidual = step.massResidual();
        if (damping == Damping.NONE_WITH_LONG_STEPS
                && massResidual > AGITATED_RESIDUAL
                && cfl == damping.cfl(columns())) {
            dampMore();
        }
        if (damping.acts()) {
            mean = mean == null ? copyOf(flow().arrays()) : mean;
            damping.apply(flow().arrays(), mean);
            flow().updateDerived();
        }
        for (int k = 1; k < STEPS_PER_CYCLE; k++) {
            boolean calm = cfl == damping.cfl(columns()) && isCalm();
            takeLongStep(calm ? bubbleColumns() : step.allColumns(), k % 2 == 0 || !calm);
        }
    }

    private void takeLongStep(ColumnRange range, boolean newMatrix) {
        step.take(new ImplicitStep.Settings(seconds(cfl), UNDER_RELAXATION, 2), range, newMatrix);
        double next = step.limitedSubsonicCells() > TOLERATED_CELLS
                ? Math.max(Math.min(cfl, MIN_REDUCED_CFL), CFL_REDUCTION * cfl)
                : CFL_GROWTH * cfl;
        cfl = Math.min(next, damping.cfl(columns()));
    }

    private boolean isCalm() {
        return step.limitedCells() < columns() / 32;
    }

    /** Returns the columns from just before the separation to well past the peak pressure, or all if none separate. */
    private ColumnRange bubbleColumns() {
        int separation = loads().firstSeparatedFace();
        int peak = loads().peakPressureFace();
        return separation < peak
                ? new ColumnRange(Math.max(1, separation - columns() / 32), Math.min(columns(), peak + columns() / 10))
                : step.allColumns();
    }

    private double seconds(double cflNumber) {
        return cflNumber
                * flow().problem.body().length()
                / columns()
                / flow().problem.speed();
    }

    private void makeRoomForShock() {
        ShockAlignment shock = new ShockAlignment(flow());
        if (shock.shockIsNearBoundary()) {
            step = new ImplicitStep(interpolateOnto(shock.enlargedHeights()));
            mean = null;
        }
    }

    private PrimitiveState interpolateOnto(double[] heights) {
        return new FlowInterpolator(flow()).onto(flow().problem.mesh(heights));
    }

    private static double[][] copyOf(double[][] arrays) {
        return Arrays.stream(arrays).map(double[]::clone).toArray(double[][]::new);
    }
}
