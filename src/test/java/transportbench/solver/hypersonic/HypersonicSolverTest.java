package transportbench.solver.hypersonic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import transportbench.base.Checkpoint;
import transportbench.field.Unsteadiness;
import transportbench.solver.hypersonic.mesh.AxisymmetricBody;
import transportbench.solver.hypersonic.mesh.BodyFittedMesh;

class HypersonicSolverTest {
    private static final List<HypersonicSolution.Point> POINTS = List.of(new HypersonicSolution.Point(0.13, 0.004));

    /** A checkpoint that stores a deep copy of the state, as a file would. */
    private static final class InMemoryCheckpoint implements Checkpoint {
        Snapshot last;

        @Override
        public Optional<Snapshot> load() {
            return Optional.ofNullable(last);
        }

        @Override
        public void save(Snapshot state) {
            last = new Snapshot(new HashMap<>());
            state.arrays().forEach((name, values) -> last.put(name, values.clone()));
        }
    }

    private static HypersonicSolution solve(HypersonicProblem problem, int columns) {
        return new HypersonicSolver(problem, columns, POINTS, Checkpoint.NONE)
                .solve(() -> false, fraction -> {})
                .orElseThrow();
    }

    /** Returns the half-angle of the cone behind a conical shock, and its pressure ratio p / p_∞, for γ = 1.4. */
    private static double[] taylorMaccoll(double mach, double shockAngle) {
        double normalMachSquared = Math.pow(mach * Math.sin(shockAngle), 2);
        double speed = Math.sqrt(mach * mach / (5 + mach * mach));
        // These are the radial and polar velocities, divided by the maximum speed of expansion into a vacuum.
        double radial = speed * Math.cos(shockAngle);
        double polar = -speed * Math.sin(shockAngle) * (normalMachSquared + 5) / (6 * normalMachSquared);
        double shockEnthalpy = 1 - radial * radial - polar * polar;
        double angle = shockAngle;
        for (double step = -1e-6; polar < 0; angle += step) {
            double soundSquared = 0.2 * (1 - radial * radial - polar * polar);
            double polarDerivative = (radial * polar * polar - soundSquared * (2 * radial + polar / Math.tan(angle)))
                    / (soundSquared - polar * polar);
            radial += step * polar;
            polar += step * polarDerivative;
        }
        return new double[] {
            angle, (7 * normalMachSquared - 1) / 6 * Math.pow((1 - radial * radial) / shockEnthalpy, 3.5)
        };
    }

    @ParameterizedTest
    @CsvSource({"6, 29.5", "12, 28"})
    void anInviscidConeHasTaylorAndMaccollsPressure(double mach, double shockDegrees) {
        double[] exact = taylorMaccoll(mach, Math.toRadians(shockDegrees));
        double slope = Math.tan(exact[0]);
        AxisymmetricBody cone = new AxisymmetricBody(
                new double[] {0, 0.1, 0.2}, new double[] {0, 0.1 * slope, 0.2 * slope}, new double[] {0, 0.5, 1});
        HypersonicProblem problem = ResidualAssemblerTest.coldProblem(cone, mach, false);
        // The shock lies along the rows of a conical mesh. One that crosses them sends ripples to the wall.
        double[] heights = new double[33];
        Arrays.setAll(heights, i -> 1e-6 + 0.1 * cone.length() * i / 32);
        ImplicitStep implicitStep =
                new ImplicitStep(new PrimitiveState(problem, new BodyFittedMesh(cone, 48, 1, heights)));
        for (int step = 0; step < 600; step++) {
            double timeStep = Math.min(1e-8 * Math.pow(1.03, step), 5e-6);
            implicitStep.take(new ImplicitStep.Settings(timeStep, 0.7, 2), implicitStep.allColumns(), true);
        }
        assertThat(Arrays.stream(implicitStep.loads.pressure(), 8, 32).boxed())
                .allSatisfy(
                        pressure -> assertThat(pressure / problem.pressure()).isCloseTo(exact[1], withinPercentage(1)));
    }

    @Test
    void aResumedCaseGivesABitIdenticalSolution() {
        HypersonicProblem problem = ResidualAssemblerTest.coldProblem(ResidualAssemblerTest.DOUBLE_CONE, 10, true);
        assertThat(solveWithInterruptions(problem, new InMemoryCheckpoint()))
                .usingRecursiveComparison()
                .isEqualTo(solve(problem, 64));
    }

    @Test
    void aFlowThatDoesNotConvergeIsTimeAveragedAndMarked() {
        HypersonicProblem problem = ResidualAssemblerTest.coldProblem(ResidualAssemblerTest.DOUBLE_CONE, 10, true);
        InMemoryCheckpoint memory = new InMemoryCheckpoint();
        new HypersonicSolver(problem, 64, POINTS, memory)
                .solve(() -> memory.last != null && memory.last.get("last_round")[0] == 2, fraction -> {});
        // This count imitates a flow that has only one round left in which to converge.
        memory.last.get("last_round")[0] = 59;

        HypersonicSolution averaged = solveWithInterruptions(problem, memory);
        HypersonicSolution steady = solve(problem, 64);
        Unsteadiness.Averaged mark = (Unsteadiness.Averaged) averaged.unsteadiness();
        // The flow is actually steady, so its time average must match the steady solution.
        assertThat(mark.fluctuation()).isLessThan(0.02);
        assertThat(mark.seconds() * problem.speed())
                .isGreaterThan(20 * problem.body().length());
        assertThat(averaged.loads().separationX()).isCloseTo(steady.loads().separationX(), within(1e-3));
        assertThat(averaged.states().get(0).pressure())
                .isCloseTo(steady.states().get(0).pressure(), withinPercentage(3));
    }

    @Test
    void dampingLeavesTheSteadySolutionUnchangedAndMarksIt() {
        HypersonicProblem problem = ResidualAssemblerTest.coldProblem(ResidualAssemblerTest.DOUBLE_CONE, 10, true);
        InMemoryCheckpoint memory = new InMemoryCheckpoint();
        new HypersonicSolver(problem, 64, POINTS, memory).solve(() -> memory.last != null, fraction -> {});
        memory.last.put("damping", Damping.STAGES.indexOf(Damping.LIGHT));

        HypersonicSolution damped = solveWithInterruptions(problem, memory);
        HypersonicSolution steady = solve(problem, 64);

        assertThat(steady.unsteadiness()).isNull();
        assertThat(((Unsteadiness.Damped) damped.unsteadiness()).massResidual()).isLessThan(0.02);
        assertThat(damped.loads().separationX()).isCloseTo(steady.loads().separationX(), within(1e-3));
        assertThat(damped.states().get(0).pressure())
                .isCloseTo(steady.states().get(0).pressure(), withinPercentage(3));
    }

    @Test
    void dampingStabilisesAGrowingOscillation() {
        double[][] state = {{2, 1}};
        double[][] mean = {{2, 1}};
        for (int cycle = 0; cycle < 400; cycle++) {
            // Undamped, the state would spiral away from (1, 1), and grow by 5% in each cycle.
            double x = state[0][0] - 1;
            double y = state[0][1] - 1;
            state[0][0] = 1 + 1.05 * (Math.cos(0.6) * x - Math.sin(0.6) * y);
            state[0][1] = 1 + 1.05 * (Math.sin(0.6) * x + Math.cos(0.6) * y);
            Damping.STRONG.apply(state, mean);
        }

        assertThat(state[0]).containsExactly(new double[] {1, 1}, within(1e-6));
    }

    @Test
    void theNumberOfThreadsDoesNotChangeTheFlow() {
        HypersonicProblem problem = ResidualAssemblerTest.coldProblem(ResidualAssemblerTest.DOUBLE_CONE, 10, true);
        Callable<double[][]> march = () -> {
            TimeMarcher marcher = TimeMarcher.start(problem, 128);
            for (int cycle = 0; cycle < 25; cycle++) {
                marcher.advanceTowardSteadyState();
            }
            return marcher.flow().arrays();
        };

        assertThat(new ForkJoinPool(2).submit(march).join())
                .isDeepEqualTo(new ForkJoinPool(1).submit(march).join());
    }

    @Test
    void aCheckpointOfAnotherSchemeStartsTheCaseAgain() {
        HypersonicProblem problem = ResidualAssemblerTest.coldProblem(ResidualAssemblerTest.DOUBLE_CONE, 10, true);
        InMemoryCheckpoint memory = new InMemoryCheckpoint();
        memory.save(new Checkpoint.Snapshot(Map.of("heights", new double[65], "flow", new double[8])));

        assertThat(solveWithInterruptions(problem, memory))
                .usingRecursiveComparison()
                .isEqualTo(solve(problem, 64));
    }

    @Test
    void aGrowingSeparationBubbleIsNotConverged() {
        ConvergenceMonitor convergence = new ConvergenceMonitor(3);

        convergence.add(round(-1, 1), 1e-9);
        convergence.add(round(-3, 1), 1e-9);
        assertThat(convergence.hasConverged(1)).isFalse();
        convergence.add(round(-3, 1), 1e-9);
        assertThat(convergence.hasConverged(1)).isTrue();
    }

    @Test
    void anOscillationAboutAFixedMeanIsNotConverged() {
        ConvergenceMonitor convergence = new ConvergenceMonitor(3);

        convergence.add(round(-1, 0.99, 1.01), 1e-9);
        convergence.add(round(-1, 0.99, 1.01), 1e-9);

        assertThat(convergence.hasConverged(1)).isFalse();
        assertThat(convergence.keepsOscillating()).isTrue();
    }

    @Test
    void aDriftIsNotAnOscillation() {
        ConvergenceMonitor convergence = new ConvergenceMonitor(3);

        convergence.add(round(-1, 1.0, 1.1), 1e-9);
        convergence.add(round(-1, 1.2, 1.3), 1e-9);
        convergence.add(round(-1, 1.4, 1.5), 1e-9);

        assertThat(convergence.keepsOscillating()).isFalse();
    }

    /** Returns a round on a wall of three faces, with a sample at each of those uniform pressures. */
    private static WallAverage round(double lastShear, double... pressures) {
        double[] x = {0, 0.001, 0.002};
        WallAverage round = new WallAverage(new WallFluxes(x, x, x, x, x));
        for (double p : pressures) {
            round.add(new WallFluxes(x, x, new double[] {p, p, p}, new double[] {1, 1, lastShear}, x));
        }
        return round;
    }

    /** Stops the solver shortly after each round, and resumes from the checkpoint with a new one. */
    private static HypersonicSolution solveWithInterruptions(HypersonicProblem problem, Checkpoint checkpoint) {
        Optional<HypersonicSolution> solution = Optional.empty();
        while (solution.isEmpty()) {
            AtomicLong stopChecks = new AtomicLong();
            solution = new HypersonicSolver(problem, 64, POINTS, checkpoint)
                    .solve(() -> stopChecks.incrementAndGet() > 34, fraction -> {});
        }
        return solution.orElseThrow();
    }
}
