package transportbench.solver.dsmc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import transportbench.field.Bounds;
import transportbench.field.Conditions;
import transportbench.field.FlowCase;
import transportbench.field.GasState;
import transportbench.field.Outline;
import transportbench.field.Site;
import transportbench.field.Wall;
import transportbench.task.Task;
import transportbench.task.Tasks;

class DsmcSolverTest {
    private static final Outline CIRCLE = Outline.circle(1, 64);
    private static final Scene CYLINDER = Scenes.of(Gas.ARGON, 0.2, 3, CIRCLE, true);

    static Stream<Outline> bodies() {
        Task airfoil = Tasks.named("airfoil");
        // The sliver is far thinner than a cell, and its vertices lie on the lines of the grid.
        return Stream.of(
                CIRCLE,
                airfoil.domain(Scenes.GRID, airfoil.caseTable().get(0)).requireBody(),
                new Outline(new double[] {0, 0, 0.9}, new double[] {0, 0.002, 0}));
    }

    @ParameterizedTest
    @CsvSource({"0.3, false", "3, false", "3, true"})
    void anEmptyBoxKeepsTheFreestream(double mach, boolean symmetric) {
        Scene scene = Scenes.of(Gas.NITROGEN, 0.2, mach, Scenes.NO_BODY, symmetric);
        Flow flow = Scenes.start(scene, 40);
        // Stripes of other paces and collision cells must leave no trace either.
        float[] paces = new float[flow.mesh.grid.cells()];
        int[] splits = new int[paces.length];
        IntStream.range(0, paces.length).forEach(cell -> paces[cell] = cell % 24 / 4 % 2 == 0 ? 1 : 0.25f);
        Arrays.setAll(splits, cell -> paces[cell] < 1 ? 3 : 1);
        Tally tally = flow.on(flow.mesh.refined(paces, splits)).run(1000, () -> {});
        for (int column = 0; column < 24; column += 4) {
            int stripe = column / 4;
            Sample gas = tally.over(IntStream.range(0, paces.length).filter(cell -> cell % 24 / 4 == stripe));
            assertThat(gas.numberDensity()).isCloseTo(scene.numberDensity(), withinPercentage(1.5));
            assertThat(gas.u()).isCloseTo(scene.speed(), within(4.0));
            assertThat(gas.v()).isCloseTo(0, within(4.0));
            assertThat(gas.temperature(Gas.NITROGEN)).isCloseTo(Scenes.TEMPERATURE, withinPercentage(1.5));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void sampledVelocitiesIntegrateToTheFieldsAndLeaveThemAsTheyAre(boolean symmetric) {
        Scene scene = Scenes.of(Gas.ARGON, 0.2, 3, CIRCLE, symmetric);
        List<Site> sites = List.of(new Site(-0.7, 0.05), new Site(-0.4, 0.55), new Site(-0.4, -0.55));
        FlowCase flow = Scenes.solve(scene.sampledAt(sites), Resolution.STANDARD, 3);
        assertThat(flow.fields())
                .usingRecursiveComparison()
                .isEqualTo(Scenes.solve(scene, Resolution.STANDARD, 3).fields());
        assertThat(flow.samples()).hasSize(3).allSatisfy((cell, distribution) -> {
            GasState gas = distribution.moments();
            assertThat(gas.density()).isCloseTo(flow.values("rho")[cell], withinPercentage(1.5));
            assertThat(gas.u()).isCloseTo(flow.values("u")[cell], within(6.0));
            assertThat(gas.v()).isCloseTo(flow.values("v")[cell], within(6.0));
            assertThat(gas.theta() / Gas.ARGON.constant()).isCloseTo(flow.values("T")[cell], withinPercentage(2));
        });
        assertThat(flow.samples().get(sites.get(2).cell(Scenes.GRID)).moments().v())
                .isLessThan(-100);
    }

    @ParameterizedTest
    @MethodSource("bodies")
    void noParticleEntersTheBody(Outline body) {
        Flow flow = Scenes.start(Scenes.of(Gas.NITROGEN, 0.2, 1, body, false), 100);
        Bounds box = Scenes.GRID.bounds();
        Tally tally = flow.run(200, () -> {
            float[] values = flow.particles.values;
            assertThat(IntStream.range(0, flow.particles.count)
                            .map(index -> index * Particles.STRIDE)
                            .filter(at -> body.contains(
                                    box.left() + values[at + Particles.X] * Scenes.GRID.cellWidth(),
                                    box.bottom() + values[at + Particles.Y] * Scenes.GRID.cellHeight())))
                    .isEmpty();
        });
        assertThat(tally.drag()).isPositive();
    }

    @ParameterizedTest
    @MethodSource("bodies")
    void aGasAtRestStaysAtRestInTheCellsThatABodyCuts(Outline body) {
        Scene scene = Scenes.of(Gas.NITROGEN, 0.2, 0, body, false);
        Flow flow = Scenes.start(scene, 60);
        Tally tally = flow.run(1000, () -> {});
        Sample cut = tally.over(IntStream.range(0, Scenes.GRID.cells()).filter(flow.mesh.surface::cuts));
        assertThat(cut.numberDensity()).isCloseTo(scene.numberDensity(), withinPercentage(2));
        assertThat(cut.temperature(Gas.NITROGEN)).isCloseTo(Scenes.TEMPERATURE, withinPercentage(2));
        double pressure = scene.numberDensity() * Gas.BOLTZMANN * Scenes.TEMPERATURE;
        double push = IntStream.range(0, body.faces())
                .mapToDouble(face -> -tally.forceX(face) * body.normalX(face) - tally.forceY(face) * body.normalY(face))
                .sum();
        assertThat(push
                        / IntStream.range(0, body.faces())
                                .mapToDouble(body::length)
                                .sum())
                .isCloseTo(pressure, withinPercentage(2));
    }

    /** The closed form for a diffuse cylinder at the freestream's temperature. */
    @ParameterizedTest
    @CsvSource({"2, 3.19372, true", "5, 2.37655, true", "2, 3.19372, false"})
    void freeMolecularDragIsTheClosedForms(double mach, double drag, boolean symmetric) {
        FlowCase flow =
                Scenes.solve(Scenes.of(Gas.ARGON, 1e6, mach, CIRCLE, symmetric), new Resolution(100, 1, 1, 24), 0);
        assertThat(flow.forces().drag()).isCloseTo(drag, withinPercentage(1));
        assertThat(flow.forces().lift()).isCloseTo(0, within(0.02));
    }

    @Test
    void theWallsLoadsAddUpToTheDrag() {
        FlowCase flow = Scenes.solve(CYLINDER, Resolution.STANDARD, 0);
        Wall wall = flow.wall();
        double drag = IntStream.range(0, CIRCLE.faces())
                .mapToDouble(face -> CIRCLE.length(face)
                        * (wall.shear()[face] * Math.abs(CIRCLE.normalY(face))
                                - wall.pressure()[face] * CIRCLE.normalX(face)))
                .sum();
        assertThat(drag / CYLINDER.referenceForce()).isCloseTo(flow.forces().drag(), withinPercentage(1e-3));
        assertThat(wall.heatFlux()[0]).isPositive();
        assertThat(wall.shear()[8]).isPositive().isEqualTo(wall.shear()[55]);
    }

    @Test
    void aSeedGivesTheSameFlowOnAnyNumberOfThreads() {
        List<FlowCase> flows = Stream.of(1, 3)
                .map(threads -> {
                    ForkJoinPool pool = new ForkJoinPool(threads);
                    FlowCase flow = pool.submit(() -> Scenes.solve(CYLINDER, Resolution.DRAFT, 5))
                            .join();
                    pool.shutdown();
                    return flow;
                })
                .toList();
        assertThat(flows.get(0)).usingRecursiveComparison().isEqualTo(flows.get(1));
        assertThat(Scenes.solve(CYLINDER, Resolution.DRAFT, 6).values("T"))
                .isNotEqualTo(flows.get(0).values("T"));
    }

    @Test
    void theNoiseIsTheScatterBetweenSeeds() {
        List<FlowCase> flows = IntStream.range(0, 6)
                .mapToObj(seed -> Scenes.solve(CYLINDER, Resolution.STANDARD, seed))
                .toList();
        for (String field : flows.get(0).fields().keySet()) {
            assertThat(Agreement.noiseOverScatter(flows, field)).as(field).isBetween(0.75, 1.25);
        }
    }

    @Test
    void stoppingGivesNoFlow() {
        assertThat(DsmcSolver.solve(new Conditions(Map.of()), CYLINDER, Resolution.DRAFT, 0, () -> true, share -> {}))
                .isEmpty();
    }
}
