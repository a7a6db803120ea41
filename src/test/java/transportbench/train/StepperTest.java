package transportbench.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import transportbench.Fixtures;
import transportbench.analysis.Metrics;
import transportbench.analysis.Scores;
import transportbench.analysis.SharpCells;
import transportbench.field.Bounds;
import transportbench.field.Domain;
import transportbench.field.Field;
import transportbench.field.FlowCase;
import transportbench.field.Grid;
import transportbench.model.Architecture;
import transportbench.model.Design;
import transportbench.model.Learned;
import transportbench.model.Model;
import transportbench.model.Models;
import transportbench.model.Surrogate;
import transportbench.tensor.Array;

class StepperTest {
    private static final List<Integer> BATCH = List.of(0, 1, 2, 3, 4);

    @TempDir
    Path temp;

    private RunManifest plan(String model, Settings settings) {
        try {
            Path folder = Files.createTempDirectory(temp, "run");
            return Fixtures.plan(Fixtures.dataset(folder.resolve("data"), 8), model, settings, folder.resolve("run"))
                    .manifest();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Design design(RunManifest run) {
        return ((Architecture) Models.named(run.model())).design(run.encoder().signature(), run.sizes());
    }

    private static FlowCase flow(int index, float solidValue) {
        return Fixtures.flow(Fixtures.GRID, Fixtures.knudsen(0.1 + index / 10.0), solidValue);
    }

    private static Stepper stepper(RunManifest run, float solidValue) {
        return new Stepper(
                run,
                design(run).program(),
                design(run).graph().initialWeights(0).named(),
                index -> flow(index, solidValue));
    }

    /** The loss, then every element of the gradient. */
    private static float[] lossAndGradient(RunManifest run, float solidValue) {
        try (Stepper stepper = stepper(run, solidValue)) {
            stepper.accumulate(BATCH, 0, 2);
            DoubleStream gradient = stepper.learner().gradients().stream()
                    .flatMapToDouble(
                            array -> IntStream.range(0, array.values().length).mapToDouble(k -> array.values()[k]));
            return Array.vector(DoubleStream.concat(
                                    DoubleStream.of(stepper.learner().takeLoss()), gradient)
                            .toArray())
                    .values();
        }
    }

    @ParameterizedTest
    @EnumSource(Loss.class)
    void theLossIsTheMetricOfTheSameName(Loss loss) {
        RunManifest run = plan("unet", Fixtures.small(1).with(Setting.LOSS, loss));
        try (Stepper stepper = stepper(run, 0);
                Surrogate surrogate = new Learned(
                        run.encoder(),
                        run.tiling(),
                        design(run).program(),
                        design(run).graph().initialWeights(0),
                        Optional.empty())) {
            Metrics metrics = Scores.of(
                            run.normaliser(), BATCH.stream().map(index -> flow(index, 0)), surrogate::predict)
                    .overall();
            assertThat(stepper.loss(BATCH))
                    .isCloseTo(loss == Loss.MSE ? metrics.mse() : metrics.mae(), withinPercentage(0.01));
        }
    }

    @Test
    void solidCellsChangeNeitherLossNorGradient() {
        RunManifest run = plan("unet", Fixtures.small(1).with(Setting.CURRICULUM, true));
        assertThat(lossAndGradient(run, Float.NaN))
                .isEqualTo(lossAndGradient(run, 0))
                .isEqualTo(lossAndGradient(run, 1e9f));
    }

    @ParameterizedTest
    @MethodSource("networks")
    void aBatchInChunksHasTheSameGradient(String model) {
        Settings settings = Fixtures.small(1).with(Setting.CURRICULUM, true);
        assertThat(lossAndGradient(plan(model, settings.with(Setting.CHUNK, 2)), 0))
                .containsExactly(lossAndGradient(plan(model, settings.with(Setting.CHUNK, 5)), 0), within(2e-6f));
    }

    @Test
    void casesThatDoNotFitAreReadAgainEachTime() {
        RunManifest run = plan("unet", Fixtures.small(1));
        List<Integer> read = new ArrayList<>();
        try (Stepper stepper = stepper(run, 0)) {
            // Room for two cases of 13 planes each.
            Shelf shelf = new Shelf(
                    run,
                    stepper.learner(),
                    index -> {
                        read.add(index);
                        return flow(index, 0);
                    },
                    30 * Float.BYTES * Fixtures.GRID.cells());
            int passing = shelf.take(List.of(0, 1, 2)).get(2).example();
            shelf.take(List.of(1, 2, 0));
            assertThat(read).containsExactly(0, 1, 2, 2);
            assertThatThrownBy(() -> stepper.learner().forget(passing)).isInstanceOf(NullPointerException.class);
        }
    }

    static Stream<String> networks() {
        return Models.ALL.stream().filter(Architecture.class::isInstance).map(Model::name);
    }

    @Test
    void theCurriculumEmphasisesWallsAndPressureJumps() {
        Grid grid = new Grid(12, 20, new Bounds(0, 1, 0, 1));
        Domain domain = Domain.open(grid);
        float[] zero = new float[grid.cells()];
        float[] jump = Field.of(domain, cell -> cell % 20 < 10 ? 1 : 3).values();
        Field emphasis = SharpCells.of(
                Fixtures.TASK,
                new FlowCase(
                        Fixtures.knudsen(1),
                        domain,
                        Map.of("rho", jump, "rho_u", zero, "rho_v", zero, "rho_E", jump),
                        null));
        assertThat(Arrays.copyOfRange(emphasis.values(), grid.cell(6, 0), grid.cell(7, 0)))
                .containsExactly(1, 1, 1, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 1, 1, 1);
    }
}
