package transportbench.solver.hypersonic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EquationsTest {
    static final Body DOUBLE_CONE =
            new Body(new double[] {0, 0.092, 0.154, 0.194}, new double[] {0, 0.043, 0.131, 0.131}, new double[] {
                0, 26 / 64.0, 58 / 64.0, 1
            });

    /** Too cold and thin for its vibration to matter. */
    static Scene cold(Body body, double mach, boolean viscous) {
        return new Scene(
                new Nitrogen(), body, 1e-3, mach * Nitrogen.soundSpeed(50), 50, Nitrogen.molecules(50), 300, viscous);
    }

    @Test
    void uniformFlowStaysUniformOnTheCurvedMesh() {
        Scene scene = cold(DOUBLE_CONE, 10, true);
        Mesh mesh = new Mesh(DOUBLE_CONE, 16, 0.02, Shock.firstHeights(DOUBLE_CONE, 64));
        Equations equations = new Equations(new Flow(scene, mesh));
        equations.evaluate();
        double[] scales = {1, scene.speed(), scene.speed(), scene.speed() * scene.speed()};
        for (int i = 0; i < mesh.columns; i++) {
            // The two rows next to the wall feel it.
            for (int cell = mesh.cell(i, 2); cell < mesh.cell(i, mesh.rows); cell++) {
                double passing = scene.density() * scene.speed() * mesh.inner.area[cell];
                for (int k = 0; k < Balance.BULK; k++) {
                    assertThat(equations.balance.bulk.inflow[cell * Balance.BULK + k] / (passing * scales[k]))
                            .isCloseTo(0, within(1e-11));
                }
            }
        }
    }

    @Test
    void aStreamThatHitsAWallMakesRankineAndHugoniotsShock() {
        // A flat ring, so far from the axis that the flow is plane.
        Body wall = new Body(new double[] {0, 0, 0}, new double[] {100, 101, 102}, new double[] {0, 0.5, 1});
        double[] heights = new double[9];
        Arrays.fill(heights, 0.001);
        Mesh mesh = new Mesh(wall, 100, 1, heights);
        // Gas at Mach 10/3 is brought to rest by a shock that meets it at Mach 4.236.
        Scene scene = cold(wall, 10 / 3.0, false);
        double mach = 2 + Math.sqrt(5);
        double time = 0.0007 / (mach * Nitrogen.soundSpeed(50) - scene.speed());
        Relaxation relaxation = new Relaxation(new Flow(scene, mesh));
        for (int step = 0; step < 3000; step++) {
            relaxation.step(cell -> time / 3000, 1);
        }

        Flow flow = relaxation.flow;
        double compression = 6 * mach * mach / (mach * mach + 5);
        assertThat(flow.get(mesh.cell(4, 40), Flow.PRESSURE) / scene.pressure())
                .isCloseTo((7 * mach * mach - 1) / 6, withinPercentage(0.5));
        assertThat(flow.get(mesh.cell(4, 40), Flow.DENSITY) / scene.density())
                .isCloseTo(compression, withinPercentage(0.5));
        assertThat(flow.get(mesh.cell(4, 67), Flow.DENSITY) / scene.density()).isGreaterThan(0.95 * compression);
        assertThat(flow.get(mesh.cell(4, 73), Flow.DENSITY) / scene.density()).isLessThan(1.05);
    }

    @Test
    void aReactingFlowConservesMassAndEnergy() {
        Scene scene = new Scene(new Nitrogen(), DOUBLE_CONE, 3e-3, 5000, 300, Nitrogen.molecules(300), 300, true);
        March march = March.start(scene, 64);
        for (int stride = 0; stride < 120; stride++) {
            march.stride(false);
        }
        Flow flow = march.flow();
        Mesh mesh = flow.mesh;
        double mass = 0;
        double energy = 0;
        double radius = 0.131
                + mesh.heights[mesh.columns]
                        * DOUBLE_CONE.at(DOUBLE_CONE.length()).outR();
        for (int f = mesh.cell(mesh.columns, 0); f < mesh.cell(mesh.columns, mesh.rows); f++) {
            double[] gas =
                    Arrays.copyOfRange(flow.values, (f - mesh.stride) * flow.width, (f - mesh.stride + 1) * flow.width);
            double leaving = gas[Flow.DENSITY]
                    * (gas[Flow.AXIAL] * mesh.upstream.normalX[f] + gas[Flow.RADIAL] * mesh.upstream.normalR[f])
                    * mesh.upstream.area[f];
            mass += leaving;
            energy += leaving * enthalpy(gas);
        }
        double[] heatFlux = march.loads().heatFlux();
        double heat = IntStream.range(0, mesh.columns)
                .mapToDouble(i -> heatFlux[i] * mesh.inner.area[mesh.cell(i, 0)])
                .sum();
        double entering = scene.density() * scene.speed() * radius * radius / 2;
        assertThat(IntStream.range(0, mesh.cells)
                        .mapToDouble(cell -> flow.get(cell, Flow.CARRIED))
                        .max()
                        .orElseThrow())
                .as("the share of atoms")
                .isGreaterThan(0.01);
        assertThat(heat / energy).isGreaterThan(0.005);
        assertThat(mass).isCloseTo(entering, withinPercentage(0.1));
        assertThat(energy + heat).isCloseTo(entering * enthalpy(flow.stream), withinPercentage(0.1));
    }

    private static double enthalpy(double[] gas) {
        double atoms = gas[Flow.CARRIED];
        return 296.803 * (3.5 + 1.5 * atoms) * gas[Flow.TEMPERATURE]
                + 3.36e7 * atoms
                + gas[Flow.CARRIED + 1]
                + (gas[Flow.AXIAL] * gas[Flow.AXIAL] + gas[Flow.RADIAL] * gas[Flow.RADIAL]) / 2;
    }
}
