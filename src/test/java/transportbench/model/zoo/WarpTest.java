package transportbench.model.zoo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import transportbench.Fixtures;
import transportbench.analysis.Profile;
import transportbench.base.ProgressMonitor;
import transportbench.dataset.Dataset;
import transportbench.dataset.DatasetProvenance;
import transportbench.evaluation.Evaluation;
import transportbench.field.Bounds;
import transportbench.field.Conditions;
import transportbench.field.Domain;
import transportbench.field.Field;
import transportbench.field.FlowCase;
import transportbench.field.Grid;
import transportbench.field.ProfilePath;
import transportbench.field.Quantity;
import transportbench.model.inference.OnnxSurrogate;
import transportbench.model.inference.Surrogate;
import transportbench.model.inference.TorchScriptSurrogate;
import transportbench.model.uncertainty.Estimate;
import transportbench.model.uncertainty.Estimator;
import transportbench.model.warp.Alignment;
import transportbench.model.warp.Raster;
import transportbench.refine.CaseSuggestions;
import transportbench.run.Run;
import transportbench.run.RunExporter;
import transportbench.run.config.TrainingOption;
import transportbench.run.config.TrainingOptions;
import transportbench.task.SolverOptions;
import transportbench.train.Trainer;

class WarpTest {
    private static final Grid GRID = new Grid(9, 64, new Bounds(0, 1, 0, 1));
    private static final Domain DOMAIN = Domain.allFluid(GRID);

    @TempDir
    static Path temp;

    private static Dataset dataset;
    private static Run run;

    /** A front about one cell thick, which moves six cells from one case to the next. */
    private static FlowCase front(double knudsen) {
        Map<String, float[]> fields = new LinkedHashMap<>();
        Fixtures.TASK
                .fields()
                .learned()
                .forEach(field -> fields.put(
                        field.name(),
                        Field.of(DOMAIN, cell -> 2 + Math.tanh(64 * (GRID.x(cell % 64) - position(knudsen))))
                                .values()));
        return new FlowCase(Fixtures.knudsen(knudsen), DOMAIN, fields, null);
    }

    private static double position(double knudsen) {
        return 0.2 + 0.6 * Math.log10(knudsen / 0.1);
    }

    @BeforeAll
    static void train() {
        List<Conditions> cases = IntStream.range(0, 12)
                .mapToObj(k -> Fixtures.knudsen(0.1 * Math.pow(10, k / 11.0)))
                .toList();
        dataset = Dataset.create(
                temp.resolve("fronts"),
                Fixtures.TASK,
                GRID,
                new DatasetProvenance.Simulated(SolverOptions.DEFAULT, 1, 0),
                cases,
                planned -> IntStream.range(0, 12)
                        .forEach(index ->
                                planned.write(index, front(cases.get(index).get("kn")))));
        run = Fixtures.train(dataset, "warp", TrainingOptions.NONE, temp.resolve("warp"));
    }

    private static Estimate estimate(double knudsen) {
        try (Surrogate surrogate = run.load()) {
            return new Estimator(run.task(), surrogate, Optional.empty(), run.calibration())
                    .estimate(Fixtures.knudsen(knudsen), DOMAIN);
        }
    }

    @Test
    void aFrontBetweenTwoCasesMovesAndStaysThin() {
        Run pod = Fixtures.train(dataset, "pod", TrainingOptions.NONE, temp.resolve("pod"));
        Profile profile = Profile.along(
                new ProfilePath.Straight("", true, 0.5), estimate(0.285).flow().field("rho"));

        assertThat(profile.positionOfRise(0.5)).isCloseTo(position(0.285), within(0.5 / 64));
        assertThat(profile.riseDistance()).isLessThan(4.0 / 64);
        assertThat(Evaluation.of(run, dataset).test().physical().relativeL2())
                .isLessThan(Evaluation.of(pod, dataset).test().physical().relativeL2() / 2);
    }

    @Test
    void theDisplacementCarriesTheTemplatesFrontToItsPlaceAndItsInverseUndoesThat() {
        Alignment early = estimate(0.2).alignment().orElseThrow();
        Alignment late = estimate(0.5).alignment().orElseThrow();
        Raster roundTrip = late.toTemplate().sampledAt(late.fromTemplate());

        assertThat(late.moved(4, 32).column() - early.moved(4, 32).column())
                .isCloseTo(64 * (position(0.5) - position(0.2)), within(1.5));
        assertThat(late.moved(4, 0).column()).isCloseTo(0, within(1e-4));
        assertThat(roundTrip.values()[4 * 64 + 32])
                .isCloseTo(-late.fromTemplate().values()[4 * 64 + 32], within(0.003f));
    }

    @Test
    void theBandFollowsTheFront() {
        Quantity density = run.task().fields().named("rho");
        Function<Double, double[]> widths = knudsen -> estimate(knudsen)
                .band(density)
                .map(band -> IntStream.range(4 * 64, 5 * 64)
                        .mapToDouble(cell -> band.high()[cell] - band.low()[cell])
                        .toArray())
                .orElseThrow();

        for (double knudsen : new double[] {0.2, 0.5}) {
            double[] width = widths.apply(knudsen);
            assertThat(GRID.x(ArrayUtils.indexOf(width, NumberUtils.max(width))))
                    .isCloseTo(position(knudsen), within(0.08));
        }
    }

    @Test
    void bothExportsPredictWhatTheRunDoes() {
        FlowCase expected = estimate(0.285).flow();
        try (Surrogate onnx = new OnnxSurrogate(RunExporter.onnx(run), "onnx", run.task());
                Surrogate script = new TorchScriptSurrogate(RunExporter.torchScript(run), "script", run.task())) {
            for (Surrogate exported : List.of(onnx, script)) {
                assertThat(exported.predict(expected).values("rho"))
                        .containsExactly(expected.values("rho"), within(1e-3f));
            }
        }
    }

    @Test
    void aFewCasesOfASmoothFlowAreEnoughForFieldsButNotForBands() {
        Dataset smooth = Dataset.open(Fixtures.SAMPLES.resolve("cavity"));
        Run few = Fixtures.train(
                smooth, "warp", TrainingOptions.NONE.with(TrainingOption.SHOTS, 7), temp.resolve("smooth"));

        assertThat(few.calibration()).isEmpty();
        assertThat(Evaluation.of(few, smooth).test().physical().relativeL2()).isLessThan(0.002);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aHandfulOfCasesGivesFinitePredictions(int shots) {
        Run few = Fixtures.train(
                dataset, "warp", TrainingOptions.NONE.with(TrainingOption.SHOTS, shots), temp.resolve("few" + shots));

        assertThat(Evaluation.of(few, dataset).test().physical().relativeL2()).isBetween(0.0, 0.6);
    }

    @Test
    void aStoppedFitLeavesNoWeightsAndEndsAsAnUnbrokenOne() {
        Run planned = Fixtures.plan(dataset, "warp", TrainingOptions.NONE, temp.resolve("stopped"));

        assertThat(Trainer.run(planned, ProgressMonitor.of((done, total, detail) -> {}, () -> true)))
                .isFalse();
        assertThat(planned.canPredict()).isFalse();
        assertThat(Trainer.run(planned, ProgressMonitor.NONE)).isTrue();
        assertThat(Fixtures.weights(planned.folder())).isEqualTo(Fixtures.weights(run.folder()));
    }

    @Test
    void suggestionsFillTheLargestGapAndDoNotCrowdIt() {
        List<FlowCase> solved = DoubleStream.of(0.1, 0.11, 0.12, 0.13, 0.9, 1)
                .mapToObj(WarpTest::front)
                .toList();
        List<Conditions> candidates = DoubleStream.of(0.105, 0.2, 0.34, 0.341, 0.6, 0.95)
                .mapToObj(Fixtures::knudsen)
                .toList();

        List<Double> chosen = CaseSuggestions.among(Fixtures.TASK, solved, candidates, 3).stream()
                .map(each -> each.get("kn"))
                .toList();

        assertThat(chosen.get(0)).isBetween(0.3, 0.4);
        assertThat(chosen.subList(1, 3)).containsExactlyInAnyOrder(0.2, 0.6);
    }
}
