package transportbench.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import transportbench.Fixtures;
import transportbench.analysis.inspect.Measure;
import transportbench.field.FlowCase;
import transportbench.field.Grid;
import transportbench.io.Dataset;
import transportbench.train.Run;

class SampleDataTest {
    @ParameterizedTest
    @CsvSource({
        "cavity, 0, 0.01, 0.03",
        "airfoil, 0, 0.05, 0.15",
        "cylinder, 0, 0.05, 0.15",
        "double-cone, 3, 0.25, 0.6"
    })
    void everyShippedRunOpensAndMeetsItsTarget(String task, int withFourier, double best, double worst) {
        List<Run> runs = Fixtures.sampleRuns(task);
        assertThat(runs).hasSize(6 + withFourier);
        assertThat(runs)
                .filteredOn(run -> run.manifest().protocol().fourierBands() == 0)
                .extracting(run -> run.manifest().model())
                .containsExactlyInAnyOrder("unet", "fno", "deeponet", "vit", "ae", "pt");
        assertThat(runs)
                .allSatisfy(run -> assertThat(run.manifest().dataset().paths()).containsExactly("../../" + task));
        List<Evaluation> evaluations =
                runs.stream().map(run -> Evaluation.of(run, run.dataset())).toList();
        assertThat(evaluations)
                .extracting(each -> each.test().overall().relativeL2())
                .allMatch(error -> error < worst)
                .anyMatch(error -> error < best);
        assertThat(evaluations)
                .allSatisfy(each -> assertThat(each.audit().figures())
                        .containsKey(Measure.PEAK_HEIGHT_ERROR)
                        .allSatisfy((measure, value) -> assertThat(value).isFinite()));
    }

    @Test
    void everyConeCaseIsPositiveAndHasItsShockInsideTheGrid() {
        Dataset cones = Dataset.open(Fixtures.SAMPLES.resolve("double-cone"));
        Grid grid = cones.grid();
        assertThat(cones.cases()).hasSize(51).isEqualTo(cones.task().caseTable());
        assertThat(grid).isEqualTo(cones.task().grid());
        for (int index = 0; index < cones.size(); index++) {
            FlowCase flow = cones.read(index);
            float[] pressure = flow.values("p");
            float[] mach = flow.values("mach");
            assertThat(DoubleStream.concat(
                                    flow.field("rho").fluidValues(),
                                    flow.field("p").fluidValues())
                            .allMatch(value -> value > 0))
                    .isTrue();
            for (int column = 0; column < grid.columns(); column++) {
                int edge = grid.cell(grid.rows() - 1, column);
                assertThat((double) mach[edge])
                        .as("case %d, column %d", index, column)
                        .isCloseTo(flow.conditions().get("ma"), withinPercentage(0.5));
                int place = column;
                assertThat(IntStream.range(0, grid.rows())
                                .anyMatch(row -> pressure[grid.cell(row, place)] > 2 * pressure[edge]))
                        .isTrue();
            }
        }
    }
}
