package transportbench.solver.hypersonic;

import java.util.Arrays;
import java.util.concurrent.ForkJoinTask;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import transportbench.solver.hypersonic.flux.FaceFlux;
import transportbench.solver.hypersonic.gas.GasColumn;
import transportbench.solver.hypersonic.gas.Nitrogen;
import transportbench.solver.hypersonic.linear.BlockLineSolver;
import transportbench.solver.hypersonic.linear.ColumnRange;
import transportbench.solver.hypersonic.mesh.BodyFittedMesh;

/**
 * Takes linearised backward Euler steps. All cells have the same time step, except that it is shortened for a while in a
 * cell whose state would change too much. Steps that follow each cell's size would make the vortices in a large
 * separation bubble oscillate, so that a steady flow appears unsteady.
 */
final class ImplicitStep {
    /**
     * How a step is taken.
     *
     * @param seconds the time step
     * @param relaxation the fraction of the change that is applied. The Jacobian is of first order and the fluxes are
     *     of second order, so the whole change would overshoot.
     * @param sweeps the number of symmetric sweeps that solve the linear system
     */
    record Settings(double seconds, double relaxation, int sweeps) {}

    /** The largest factor by which a cell's density or internal energy per unit volume may change in one step. */
    private static final double MAX_CHANGE_RATIO = 2;

    private static final int MAX_HALVINGS = 60;

    /** The growth factor of a cell's time step after an update that was not limited. */
    private static final double TIME_STEP_GROWTH = 1.2;

    /** The fewest columns that are worth a thread. The result does not depend on how the columns are divided. */
    private static final int COLUMNS_PER_THREAD = 64;

    final PrimitiveState flow;

    /** Each column's wall loads at the start of its last step. */
    final WallFluxes loads;

    /** The fraction of the time step that each cell takes, by column and row. */
    final double[][] timeStepFactors;

    private final LinearSystem system;
    private final BodyFittedMesh mesh;
    private final ResidualAssembler[] assemblers;
    private final double[][] volumeOverStep;

    /** The number of cells in each column whose last update was limited, and of those in which γ M² is below 1. */
    private final int[] limitedCells;

    private final int[] limitedSubsonicCells;

    /** Creates the step for the threads of the caller's fork-join pool, or for one thread outside of any pool. */
    ImplicitStep(PrimitiveState flow) {
        this.flow = flow;
        mesh = flow.mesh;
        loads = WallFluxes.zeros(mesh);
        system = new LinearSystem(mesh, flow.problem.gas());
        int threads = ForkJoinTask.inForkJoinPool() ? ForkJoinTask.getPool().getParallelism() : 1;
        assemblers = new ResidualAssembler[Math.max(1, Math.min(threads, mesh.columns / COLUMNS_PER_THREAD))];
        Arrays.setAll(assemblers, thread -> new ResidualAssembler(flow, system));
        volumeOverStep = new double[mesh.columns + 1][mesh.rows + 2];
        timeStepFactors = new double[mesh.columns + 1][mesh.rows + 2];
        Arrays.stream(timeStepFactors).forEach(factors -> Arrays.fill(factors, 1));
        limitedCells = new int[mesh.columns + 1];
        limitedSubsonicCells = new int[mesh.columns + 1];
    }

    ColumnRange allColumns() {
        return new ColumnRange(1, mesh.columns);
    }

    /** Advances some columns by one step, with a new matrix or with the one that they last had. */
    void take(Settings settings, ColumnRange range, boolean newMatrix) {
        flow.fillGhostCells();
        inParallel(range, (assembler, part) -> {
            for (int i = part.first(); newMatrix && i <= part.last(); i++) {
                setTimeStep(i, settings.seconds());
            }
            assembler.assemble(part, newMatrix ? volumeOverStep : null, loads);
        });
        system.solve(range, settings.sweeps());
        inParallel(
                range,
                (assembler, part) -> IntStream.rangeClosed(part.first(), part.last())
                        .forEach(i -> update(i, settings.relaxation())));
    }

    /** Returns the number of cells whose last update was limited. A moving shock causes that too. */
    int limitedCells() {
        return Arrays.stream(limitedCells).sum();
    }

    /** Returns the number of subsonic cells whose last update was limited, which indicates too long a step. */
    int limitedSubsonicCells() {
        return Arrays.stream(limitedSubsonicCells).sum();
    }

    /**
     * Returns the sum of the cells' absolute mass imbalances at the start of their last step, divided by the freestream
     * mass flow into the mesh.
     */
    double massResidual() {
        double imbalance = IntStream.rangeClosed(1, mesh.columns)
                .mapToDouble(i -> Arrays.stream(system.residual[i][FaceFlux.MASS], 1, mesh.rows + 1)
                        .map(Math::abs)
                        .sum())
                .sum();
        return imbalance / (flow.problem.density() * flow.problem.speed() * Math.pow(mesh.outerRadius(), 2) / 2);
    }

    private void inParallel(ColumnRange range, BiConsumer<ResidualAssembler, ColumnRange> work) {
        IntStream.range(0, assemblers.length)
                .parallel()
                .forEach(thread -> work.accept(assemblers[thread], range.part(thread, assemblers.length)));
    }

    private void setTimeStep(int column, double seconds) {
        double[] into = volumeOverStep[column];
        double[] volume = mesh.volume[column];
        double[] factors = timeStepFactors[column];
        for (int j = 0; j < into.length; j++) {
            into[j] = volume[j] / (factors[j] * seconds);
        }
    }

    private void update(int column, double relaxation) {
        double[] applied = new double[mesh.rows + 2];
        limitedCells[column] = 0;
        limitedSubsonicCells[column] = 0;
        GasColumn gas = flow.column(column);
        for (int j = 1; j <= mesh.rows; j++) {
            applied[j] = updateCell(column, j, relaxation);
        }
        for (int k = 0; k < gas.scalars.length; k++) {
            double[] scalar = gas.scalars[k];
            double[] change = system.scalars.delta[column][k];
            for (int j = 1; j <= mesh.rows; j++) {
                scalar[j] = Math.max(scalar[j] / 10, scalar[j] + applied[j] * change[j]);
            }
        }
        flow.problem.gas().clamp(gas.scalars);
        // The pressure holds the internal energy per unit volume until the new composition is known.
        for (int j = 1; j <= mesh.rows; j++) {
            gas.pressure[j] /= Nitrogen.cvOverR(gas.atoms[j]);
        }
        gas.updateDerived();
    }

    /**
     * Changes a cell's conserved variables, after halving the change as often as needed to stay within
     * {@link #MAX_CHANGE_RATIO}. Returns the fraction of their changes that the scalars take.
     */
    private double updateCell(int column, int row, double fullRelaxation) {
        GasColumn gas = flow.column(column);
        float[] delta = system.flow.delta[column];
        int at = BlockLineSolver.N * row;
        double density = gas.density[row];
        double energy = gas.pressure[row] * gas.cvOverR[row];
        double du = delta[at + GasColumn.U];
        double dv = delta[at + GasColumn.V];
        double relaxation = fullRelaxation;
        for (int halvings = 0; halvings < MAX_HALVINGS; halvings++, relaxation /= 2) {
            double newDensity = density + relaxation * delta[at + GasColumn.DENSITY];
            double perMass = relaxation * density / newDensity;
            // The last term is the kinetic energy that the linearisation leaves out.
            double newEnergy = energy
                    + relaxation
                            * (gas.cvOverR[row] * delta[at + GasColumn.PRESSURE]
                                    - perMass * density * (du * du + dv * dv) / 2);
            if (withinChangeLimit(newDensity, density) && withinChangeLimit(newEnergy, energy)) {
                if (halvings > 0) {
                    limitedCells[column]++;
                    limitedSubsonicCells[column] +=
                            density * (gas.u[row] * gas.u[row] + gas.v[row] * gas.v[row]) < gas.pressure[row] ? 1 : 0;
                }
                double[] factors = timeStepFactors[column];
                factors[row] = halvings == 0
                        ? Math.min(1, factors[row] * TIME_STEP_GROWTH)
                        : Math.max(1e-6, factors[row] * relaxation / fullRelaxation);
                gas.density[row] = newDensity;
                gas.u[row] += perMass * du;
                gas.v[row] += perMass * dv;
                gas.pressure[row] = newEnergy;
                return perMass;
            }
        }
        throw new ArithmeticException("no step keeps the density and pressure positive");
    }

    private static boolean withinChangeLimit(double next, double last) {
        return next < last * MAX_CHANGE_RATIO && next * MAX_CHANGE_RATIO > last;
    }
}
