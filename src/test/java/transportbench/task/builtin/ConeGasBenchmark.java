package transportbench.task.builtin;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.hipparchus.util.MathArrays;
import org.junit.jupiter.api.Test;
import transportbench.base.Checkpoint;
import transportbench.field.Conditions;
import transportbench.field.FlowCase;
import transportbench.field.WallLoads;
import transportbench.task.ConeOptions;
import transportbench.task.Quality;
import transportbench.task.SimulatedTask;
import transportbench.task.SolverOptions;

/**
 * Measures the cost of the state-to-state gas against the two-temperature one, on the paper's case at draft quality, and
 * prints how their flows differ. It is not part of {@code mvn verify}: {@code mvn test -Dtest=ConeGasBenchmark}.
 */
class ConeGasBenchmark {
    /** The steps that a solver takes between two checks of whether to stop. */
    private static final int STEPS_PER_CHECK = 4;

    private static final SimulatedTask CONE = Tasks.named("double-cone");

    private record Timed(FlowCase flow, double secondsPerStep) {}

    /** Solves the case on one thread, and times the steps of its last round. */
    private static Timed solve(ConeOptions.Gas gas, boolean exchange) {
        Conditions papers = CONE.cases()
                .parse(Map.of("ma", "11.628", "re", "341500", "t_inf", "268.7"))
                .get(0);
        ThreadMXBean thread = ManagementFactory.getThreadMXBean();
        long start = thread.getCurrentThreadCpuTime();
        List<Long> checks = new ArrayList<>();
        FlowCase flow = CONE.solver()
                .create(new SolverOptions(Quality.DRAFT, 2, 0).with(new ConeOptions(gas, exchange, 65)))
                .solve(papers, () -> !checks.add(thread.getCurrentThreadCpuTime()), fraction -> {}, Checkpoint.NONE)
                .orElseThrow();
        int last = checks.size() - 1;
        double perStep = (checks.get(last) - checks.get(last - 30)) / 1e9 / (30 * STEPS_PER_CHECK);
        WallLoads wall = flow.wall();
        int separation = IntStream.range(0, wall.x().length)
                .filter(face -> wall.columns().get(3)[face] < 0)
                .findFirst()
                .orElseThrow();
        System.out.printf(
                "%s, V-V %s: separation %.1f mm, peak pressure %.1f kPa, peak heat flux %.2f MW/m², atoms %.1e, %.1f ms a step, %.0f s in all%n",
                gas,
                exchange,
                1e3 * wall.x()[separation],
                NumberUtils.max(wall.columns().get(2)) / 1e3,
                NumberUtils.max(Arrays.copyOfRange(wall.columns().get(4), separation, wall.x().length)) / 1e6,
                NumberUtils.max(flow.values("atoms")),
                1e3 * perStep,
                (checks.get(last) - start) / 1e9);
        return new Timed(flow, perStep);
    }

    private static double relativeL2(FlowCase flow, FlowCase reference, String name) {
        double[] expected = reference.field(name).fluidValues().toArray();
        return MathArrays.distance(flow.field(name).fluidValues().toArray(), expected) / MathArrays.safeNorm(expected);
    }

    @Test
    void aStateToStateStepCostsAtMostTenTwoTemperatureSteps() {
        Timed two = solve(ConeOptions.Gas.TWO_TEMPERATURE, true);
        for (boolean exchange : new boolean[] {false, true}) {
            Timed levels = solve(ConeOptions.Gas.STATE_TO_STATE, exchange);
            Stream.of("rho", "u", "v", "p")
                    .forEach(name -> System.out.printf(
                            "%s differs by %.1f%%%n", name, 100 * relativeL2(levels.flow(), two.flow(), name)));

            assertThat(levels.secondsPerStep() / two.secondsPerStep()).isLessThan(10);
        }
    }
}
