package transportbench.analysis.loads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import transportbench.Fixtures;
import transportbench.base.Lists;
import transportbench.dataset.Dataset;
import transportbench.evaluation.loads.LoadParity;
import transportbench.field.Conditions;
import transportbench.field.Field;
import transportbench.field.FlowCase;
import transportbench.field.WallLoads;
import transportbench.task.SimulatedTask;
import transportbench.task.Split;
import transportbench.task.builtin.Tasks;

class LoadsTest {
    @ParameterizedTest
    @ValueSource(strings = {"cylinder", "airfoil"})
    void theWallsLoadsAddUpToTheForceThatTheParticlesGave(String name) {
        Dataset dataset = Dataset.open(Fixtures.SAMPLES.resolve(name));
        FlowCase flow = dataset.read(5);
        Map<Load, Double> loads = Loads.of(dataset.task(), flow);

        assertThat(loads.get(Load.DRAG)).isCloseTo(flow.forces().drag(), withinPercentage(0.01));
        assertThat(loads.getOrDefault(Load.LIFT, 0.0)).isCloseTo(flow.forces().lift(), within(1e-5));
        assertThat(loads.get(Load.STAND_OFF)).isBetween(0.02, 1.5);
    }

    @Test
    void aConeInNewtonianFlowHasTwiceTheSquaredSineAsItsDrag() {
        SimulatedTask task = Tasks.named("double-cone");
        Conditions conditions = task.cases().table().get(0);
        SimulatedTask.Freestream freestream = task.freestream(conditions).orElseThrow();
        float pressure = (float) (freestream.pressure() + 2 * 0.36 * freestream.dynamicPressure());
        WallLoads wall = new WallLoads(
                new float[] {0, 0.4f, 0.8f, 1.2f, 1.6f},
                new float[] {0, 0.3f, 0.6f, 0.9f, 1.2f},
                new float[] {pressure, pressure, pressure, pressure, pressure},
                new float[] {1e-6f, 3e-6f, -1e-6f, 1e-6f, 1e-6f},
                new float[] {99, 1, 2, 5, 3});

        Map<Load, Double> loads =
                Loads.of(task, new FlowCase(conditions, task.domain(task.grid(), conditions), Map.of(), wall));

        assertThat(loads.get(Load.DRAG)).isCloseTo(2 * 0.36, within(1e-5));
        assertThat(loads.get(Load.SEPARATION)).isCloseTo(0.7, within(1e-6));
        assertThat(loads.get(Load.REATTACHMENT)).isCloseTo(1.0, within(1e-6));
        assertThat(loads.get(Load.PEAK_HEATING)).isEqualTo(5);
        assertThat(loads.get(Load.PEAK_HEATING_X)).isCloseTo(1.2, within(1e-6));
    }

    @Test
    void theWallFunctionGivesAnUnseenFlowsLoadsAndPassesOnAnErrorInTheFlow() {
        Dataset dataset = Dataset.open(Fixtures.SAMPLES.resolve("cylinder"));
        Split split = dataset.standardSplit();
        WallFunction function = WallFunction.fit(dataset.task(), Lists.lazyMap(split.train(), dataset::read))
                .orElseThrow();
        FlowCase unseen = dataset.read(split.test().get(6));
        Map<String, float[]> denser = new HashMap<>(unseen.fields());
        denser.put(
                "rho",
                Field.of(unseen.domain(), cell -> 1.3 * unseen.values("rho")[cell])
                        .values());
        ToDoubleFunction<FlowCase> drag =
                flow -> Loads.of(dataset.task(), function.applyTo(flow)).get(Load.DRAG);

        assertThat(drag.applyAsDouble(unseen)).isCloseTo(unseen.forces().drag(), withinPercentage(1.5));
        assertThat(drag.applyAsDouble(new FlowCase(unseen.conditions(), unseen.domain(), denser, null)))
                .isGreaterThan(1.03 * drag.applyAsDouble(unseen));
    }

    @Test
    void theWallFunctionFindsWhereAnUnseenReferenceFlowSeparates() {
        Dataset dataset = Dataset.open(Fixtures.SAMPLES.resolve("double-cone-sharp"));
        Split fold = dataset.standardSplit().fold(2, 5, List.of());
        WallFunction function = WallFunction.fit(
                        dataset.task(), fold.train().stream().map(dataset::read).toList())
                .orElseThrow();
        ToDoubleFunction<FlowCase> separation =
                flow -> Loads.of(dataset.task(), flow).get(Load.SEPARATION);

        assertThat(fold.test().stream().map(dataset::read))
                .hasSize(9)
                .allSatisfy(unseen -> assertThat(separation.applyAsDouble(function.applyTo(unseen)))
                        .isCloseTo(separation.applyAsDouble(unseen), within(0.002)));
    }

    @Test
    void aMissedSeparationIsAnInfiniteErrorAndTheMedianForgivesOne() {
        List<Double> none = List.of(Double.NaN, Double.NaN, Double.NaN);
        List<Double> reference = List.of(0.05, 0.06, 0.07);

        assertThat(new LoadParity(reference, List.of(0.051, Double.NaN, 0.073), none, none).error(Load.SEPARATION))
                .isCloseTo(0.003, within(1e-9));
        assertThat(new LoadParity(reference, none, none, none).error(Load.SEPARATION))
                .isInfinite();
    }
}
