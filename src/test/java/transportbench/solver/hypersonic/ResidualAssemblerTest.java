package transportbench.solver.hypersonic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import transportbench.field.levels.VibrationalLevels;
import transportbench.solver.hypersonic.gas.GasColumn;
import transportbench.solver.hypersonic.gas.Nitrogen;
import transportbench.solver.hypersonic.gas.StateToStateNitrogen;
import transportbench.solver.hypersonic.gas.TwoTemperatureNitrogen;
import transportbench.solver.hypersonic.linear.ColumnRange;
import transportbench.solver.hypersonic.mesh.AxisymmetricBody;
import transportbench.solver.hypersonic.mesh.BodyFittedMesh;
import transportbench.solver.hypersonic.mesh.FaceLine;

class ResidualAssemblerTest {
    static final AxisymmetricBody DOUBLE_CONE = new AxisymmetricBody(
            new double[] {0, 0.092, 0.154, 0.194},
            new double[] {0, 0.043, 0.131, 0.131},
            new double[] {0, 26 / 64.0, 58 / 64.0, 1});

    /** Returns a problem whose gas is too cold and rarefied for vibration to matter. */
    static HypersonicProblem coldProblem(AxisymmetricBody body, double mach, boolean viscous) {
        return new HypersonicProblem(
                new TwoTemperatureNitrogen(), body, 1e-3, mach * Nitrogen.soundSpeed(50), 50, 50, 300, viscous);
    }

    @Test
    void uniformFlowStaysUniformOnTheCurvedMesh() {
        HypersonicProblem problem = coldProblem(DOUBLE_CONE, 10, true);
        BodyFittedMesh mesh = new BodyFittedMesh(DOUBLE_CONE, 16, 0.02, ShockAlignment.initialHeights(DOUBLE_CONE, 64));
        PrimitiveState flow = new PrimitiveState(problem, mesh);
        LinearSystem system = new LinearSystem(mesh, problem.gas());
        flow.fillGhostCells();

        new ResidualAssembler(flow, system).assemble(new ColumnRange(1, mesh.columns), null, WallFluxes.zeros(mesh));

        double[] scales = {1, problem.speed(), problem.speed(), problem.speed() * problem.speed()};
        for (int i = 1; i <= mesh.columns; i++) {
            // The two rows next to the wall are skipped, because the wall affects them.
            for (int j = 3; j <= mesh.rows; j++) {
                double massFlow = problem.density() * problem.speed() * mesh.wallNormalFaces(i).area[j];
                for (int k = 0; k < scales.length; k++) {
                    assertThat(system.residual[i][k][j] / (massFlow * scales[k]))
                            .isCloseTo(0, within(1e-11));
                }
            }
        }
    }

    @Test
    void aShockReflectedFromAWallObeysRankineHugoniot() {
        // The wall is a flat ring, so far from the axis that the flow is planar.
        AxisymmetricBody wall =
                new AxisymmetricBody(new double[] {0, 0, 0}, new double[] {100, 101, 102}, new double[] {0, 0.5, 1});
        double[] heights = new double[9];
        Arrays.fill(heights, 0.001);
        BodyFittedMesh mesh = new BodyFittedMesh(wall, 100, 1, heights);
        // Gas at Mach 10/3 is brought to rest by a shock that meets it at Mach 4.236.
        HypersonicProblem problem = coldProblem(wall, 10 / 3.0, false);
        double mach = 2 + Math.sqrt(5);
        double time = 0.0007 / (mach * Nitrogen.soundSpeed(50) - problem.speed());
        ImplicitStep implicitStep = new ImplicitStep(new PrimitiveState(problem, mesh));
        for (int step = 0; step < 3000; step++) {
            implicitStep.take(new ImplicitStep.Settings(time / 3000, 1, 2), implicitStep.allColumns(), true);
        }

        PrimitiveState flow = implicitStep.flow;
        double compression = 6 * mach * mach / (mach * mach + 5);
        assertThat(flow.column(5).pressure[41] / problem.pressure())
                .isCloseTo((7 * mach * mach - 1) / 6, withinPercentage(0.5));
        assertThat(flow.column(5).density[41] / problem.density()).isCloseTo(compression, withinPercentage(0.5));
        assertThat(flow.column(5).density[68] / problem.density()).isGreaterThan(0.95 * compression);
        assertThat(flow.column(5).density[74] / problem.density()).isLessThan(1.05);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aReactingFlowConservesMassAndEnergy(boolean stateToState) {
        HypersonicProblem problem =
                new HypersonicProblem(new TwoTemperatureNitrogen(), DOUBLE_CONE, 3e-3, 5000, 300, 300, 300, true);
        TimeMarcher marcher = settled(TimeMarcher.start(problem, 64), 200);
        if (stateToState) {
            marcher = settled(marcher.with(new StateToStateNitrogen(true)), 80);
        }

        PrimitiveState flow = marcher.flow();
        BodyFittedMesh mesh = flow.mesh;
        GasColumn last = flow.column(mesh.columns);
        FaceLine outflow = mesh.streamwiseFaces(mesh.columns + 1);
        double mass = 0;
        double energy = 0;
        for (int j = 1; j <= mesh.rows; j++) {
            double leaving = last.density[j]
                    * (last.u[j] * outflow.normalX[j] + last.v[j] * outflow.normalR[j])
                    * outflow.area[j];
            mass += leaving;
            energy += leaving * totalEnthalpy(last.state(j));
        }
        double[] heatFlux = marcher.loads().heatFlux();
        double heat = IntStream.range(0, mesh.columns)
                .mapToDouble(i -> heatFlux[i] * mesh.wallNormalFaces(i + 1).area[1])
                .sum();
        double entering = problem.density() * problem.speed() * Math.pow(mesh.outerRadius(), 2) / 2;

        assertThat(Arrays.stream(last.atoms).max().orElseThrow())
                .as("the share of atoms")
                .isGreaterThan(0.005);
        assertThat(heat / energy).isGreaterThan(0.005);
        assertThat(mass).isCloseTo(entering, withinPercentage(0.1));
        assertThat(energy + heat).isCloseTo(entering * totalEnthalpy(flow.freestream), withinPercentage(0.1));
    }

    private static TimeMarcher settled(TimeMarcher marcher, int cycles) {
        for (int cycle = 0; cycle < cycles; cycle++) {
            marcher.advanceTowardSteadyState();
        }
        return marcher;
    }

    private static double totalEnthalpy(double[] state) {
        double atoms = state[GasColumn.SCALARS];
        double[] rest = Arrays.copyOfRange(state, GasColumn.SCALARS + 1, state.length);
        double vibration = rest.length == 1 ? rest[0] : 296.803 * VibrationalLevels.meanEnergy(rest);
        return 296.803 * (3.5 + 1.5 * atoms) * state[GasColumn.TEMPERATURE]
                + 3.36e7 * atoms
                + vibration
                + (state[GasColumn.U] * state[GasColumn.U] + state[GasColumn.V] * state[GasColumn.V]) / 2;
    }
}
