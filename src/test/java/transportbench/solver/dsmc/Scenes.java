package transportbench.solver.dsmc;

import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import transportbench.field.Bounds;
import transportbench.field.Conditions;
import transportbench.field.FlowCase;
import transportbench.field.Grid;
import transportbench.field.Outline;

/** Small flows for the solver's tests. */
final class Scenes {
    static final double TEMPERATURE = 273;
    static final Grid GRID = new Grid(20, 24, new Bounds(-1.5, 2.1, -1.5, 1.5));
    /** Beyond the grid, so that the box is empty. */
    static final Outline NO_BODY = new Outline(new double[] {10, 10, 11}, new double[] {0, 1, 0});

    private Scenes() {}

    static Scene of(Gas gas, double meanFreePath, double mach, Outline body, boolean symmetric) {
        return new Scene(
                gas,
                gas.numberDensity(meanFreePath, TEMPERATURE),
                mach * gas.soundSpeed(TEMPERATURE),
                TEMPERATURE,
                body,
                TEMPERATURE,
                GRID,
                symmetric);
    }

    static Flow start(Scene scene, double particlesPerCell) {
        return Flow.start(
                Mesh.uniform(scene, particlesPerCell, Resolution.STANDARD.timeStep(scene)), new SplittableRandom(1));
    }

    static FlowCase solve(Scene scene, Resolution resolution, long seed) {
        return DsmcSolver.solve(new Conditions(Map.of()), scene, resolution, seed, () -> false, share -> {})
                .orElseThrow();
    }

    /** One value of every particle. */
    static DoubleStream values(Particles particles, int which) {
        return IntStream.range(0, particles.count)
                .mapToDouble(index -> particles.values[index * Particles.STRIDE + which]);
    }
}
