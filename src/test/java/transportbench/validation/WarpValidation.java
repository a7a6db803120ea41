package transportbench.validation;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import transportbench.Fixtures;
import transportbench.analysis.Scores;
import transportbench.analysis.loads.Load;
import transportbench.analysis.loads.WallFunction;
import transportbench.base.Lists;
import transportbench.base.ProgressMonitor;
import transportbench.dataset.Dataset;
import transportbench.evaluation.loads.EstimateScores;
import transportbench.field.FlowCase;
import transportbench.model.BuiltNetwork;
import transportbench.model.FittedModel;
import transportbench.model.inference.Surrogate;
import transportbench.model.inference.TrainedSurrogate;
import transportbench.model.uncertainty.Band;
import transportbench.model.uncertainty.Estimate;
import transportbench.model.uncertainty.Estimator;
import transportbench.model.zoo.Models;
import transportbench.refine.CaseSuggestions;
import transportbench.run.Run;
import transportbench.run.RunManifest;
import transportbench.run.TrainingPlan;
import transportbench.run.config.ResolvedDevice;
import transportbench.run.config.TrainingOptions;
import transportbench.task.Split;
import transportbench.task.scaling.PaperNormaliser;
import transportbench.train.ModelFitter;
import transportbench.train.Trainer;

/** Cross-validates {@code warp} against {@code pod} on the training cases of the sample data. No test case is read. */
class WarpValidation {
    private static final int FOLDS = 5;
    private static final int CALIBRATED_FOLDS = 3;

    @TempDir
    Path temp;

    private record Result(Scores fields, EstimateScores loads) {
        double error() {
            return fields.physical().relativeL2();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "double-cone-sharp, 0, 0.75", "double-cone, 0, 0.75", "cylinder, 0, 1", "airfoil, 0, 1",
        "double-cone-sharp, 16, 0.75", "double-cone, 16, 0.75", "cylinder, 16, 1", "airfoil, 16, 1"
    })
    void itBeatsPod(String name, int shots, double target) {
        Dataset dataset = Dataset.open(Fixtures.SAMPLES.resolve(name));
        List<Split> folds = folds(dataset).stream()
                .map(split -> shots == 0 ? split : split.withShots(dataset.cases(), shots))
                .toList();
        Result warp = crossValidate(dataset, "warp", folds);
        Result pod = crossValidate(dataset, "pod", folds);
        for (Result result : List.of(warp, pod)) {
            System.out.printf(
                    "%s, %d shots, %s: error %.3f%%, paper's %.4f, %s%n",
                    name,
                    shots,
                    result == warp ? "warp" : "pod",
                    100 * result.error(),
                    result.fields().overall().relativeL2(),
                    describe(result.loads(), dataset));
        }
        assertThat(warp.error() / pod.error()).isLessThanOrEqualTo(target);
    }

    private static List<Split> folds(Dataset dataset) {
        return IntStream.range(0, FOLDS)
                .mapToObj(fold -> dataset.standardSplit().fold(fold, FOLDS, List.of()))
                .toList();
    }

    private static String describe(EstimateScores scores, Dataset dataset) {
        return "wall %s, loads %s"
                .formatted(
                        scores.wall(),
                        Stream.of(Load.values())
                                .map(load -> load.key() + " " + load.formatError(scores.error(load), dataset.task()))
                                .toList());
    }

    /** These are the errors that a perfect model would have. */
    @ParameterizedTest
    @ValueSource(strings = {"cylinder", "double-cone-sharp"})
    void theWallFunctionGivesTheDragOfTheReferenceFlows(String name) {
        Dataset dataset = Dataset.open(Fixtures.SAMPLES.resolve(name));
        List<EstimateScores> cases = new ArrayList<>();
        for (Split split : folds(dataset)) {
            WallFunction function = WallFunction.fit(dataset.task(), Lists.lazyMap(split.train(), dataset::read))
                    .orElseThrow();
            split.test().stream()
                    .map(dataset::read)
                    .forEach(reference -> cases.add(EstimateScores.of(
                            reference,
                            new Estimate(
                                    dataset.task(), function.applyTo(reference), Optional.empty(), Optional.empty()))));
        }
        EstimateScores scores = EstimateScores.of(cases);
        System.out.printf("%s, reference flows: %s%n", name, describe(scores, dataset));

        assertThat(scores.error(Load.DRAG)).isLessThan(0.01);
    }

    private Result crossValidate(Dataset dataset, String model, List<Split> folds) {
        Map<FlowCase, Estimate> estimates = new IdentityHashMap<>();
        List<FlowCase> references = new ArrayList<>();
        for (Split fold : folds) {
            Run run = plan(dataset, model, fold);
            try (Surrogate surrogate = uncalibrated(run, dataset)) {
                Estimator estimator =
                        new Estimator(dataset.task(), surrogate, run.wallFunction(dataset), Optional.empty());
                fold.test().stream().map(dataset::read).forEach(reference -> {
                    references.add(reference);
                    estimates.put(reference, estimator.estimate(reference.conditions(), reference.domain()));
                });
            }
        }
        return new Result(
                Scores.of(
                        PaperNormaliser.fit(dataset.task(), references.stream()),
                        references.stream(),
                        reference -> estimates.get(reference).flow()),
                EstimateScores.of(references.stream()
                        .map(reference -> EstimateScores.of(reference, estimates.get(reference)))
                        .toList()));
    }

    private Run plan(Dataset dataset, String model, Split split) {
        return TrainingPlan.of(dataset, Models.named(model), split, TrainingOptions.NONE, ResolvedDevice::unchecked)
                .create(temp.resolve(UUID.randomUUID().toString()), false);
    }

    private static Surrogate uncalibrated(Run run, Dataset dataset) {
        RunManifest manifest = run.manifest();
        BuiltNetwork network = ModelFitter.fit((FittedModel) Models.named(manifest.model()), manifest, dataset::read);
        return new TrainedSurrogate(
                manifest.encoder(),
                manifest.tiling(),
                network.program(),
                network.builder().initialWeights(0),
                Optional.empty());
    }

    /** Each run calibrates itself within its own training cases, and is judged on a fold that it has never seen. */
    @ParameterizedTest
    @ValueSource(strings = {"cylinder", "double-cone-sharp"})
    void theBandHoldsNineTenths(String name) {
        Dataset dataset = Dataset.open(Fixtures.SAMPLES.resolve(name));
        Split outer = dataset.standardSplit();
        List<double[]> inside = IntStream.range(0, CALIBRATED_FOLDS)
                .mapToObj(fold -> outer.fold(fold, FOLDS, List.of()))
                .map(fold -> coverageAndWidth(train(dataset, fold), dataset, fold.test()))
                .toList();
        System.out.printf(
                "%s: coverage and width in the folds %s%n",
                name, inside.stream().map(Arrays::toString).toList());

        assertThat(inside.stream().mapToDouble(fold -> fold[0]).average().orElseThrow())
                .isBetween(0.85, 0.95);
    }

    /** One run is trained without the top fifth of a parameter's values, and without one fold of the other cases. */
    @ParameterizedTest
    @CsvSource({"cylinder, ma", "double-cone-sharp, ma", "double-cone-sharp, re"})
    void theBandWidensOutsideTheTrainingRange(String name, String parameter) {
        Dataset dataset = Dataset.open(Fixtures.SAMPLES.resolve(name));
        List<Integer> cases = dataset.standardSplit().train();
        Split top = Split.holdingOut(cases.stream().map(dataset.cases()::get).toList(), parameter, true, 0.2);
        UnaryOperator<List<Integer>> among =
                indices -> indices.stream().map(cases::get).toList();
        Split fold = new Split(among.apply(top.train()), List.of(), List.of()).fold(0, FOLDS, List.of());
        Run run = train(dataset, fold);
        double[] inside = coverageAndWidth(run, dataset, fold.test());
        double[] beyond = coverageAndWidth(run, dataset, among.apply(top.test()));
        System.out.printf(
                "%s: coverage and width inside %s, and at the top of %s %s%n",
                name, Arrays.toString(inside), parameter, Arrays.toString(beyond));

        assertThat(beyond[1]).isGreaterThan(inside[1]);
    }

    private Run train(Dataset dataset, Split split) {
        Run planned = plan(dataset, "warp", split);
        Trainer.run(planned, ProgressMonitor.NONE);
        return Run.open(planned.folder());
    }

    /** Returns the learned fields' coverage, and the median over the cases of the density band's mean relative half-width. */
    private static double[] coverageAndWidth(Run run, Dataset dataset, List<Integer> cases) {
        List<EstimateScores> scores = new ArrayList<>();
        List<Double> widths = new ArrayList<>();
        try (Surrogate surrogate = run.load()) {
            Estimator estimator = new Estimator(dataset.task(), surrogate, Optional.empty(), run.calibration());
            for (FlowCase reference : cases.stream().map(dataset::read).toList()) {
                Estimate estimate = estimator.estimate(reference.conditions(), reference.domain());
                scores.add(EstimateScores.of(reference, estimate));
                Band band = estimate.band(dataset.task().fields().named("rho")).orElseThrow();
                widths.add(reference
                        .domain()
                        .fluidCells()
                        .mapToDouble(cell -> Math.log(band.high()[cell] / band.low()[cell]) / 2)
                        .average()
                        .orElseThrow());
            }
        }
        return new double[] {
            EstimateScores.of(scores).fieldCoverage(dataset.task()), Lists.quantile(widths, width -> width, 0.5)
        };
    }

    /** The solved cases stand in for the solver: ten are given, and ten more are taken from the rest of the fold's training cases. */
    @ParameterizedTest
    @ValueSource(strings = {"cylinder", "double-cone-sharp"})
    void suggestedCasesBeatRandomOnesOnAverage(String name) {
        Dataset dataset = Dataset.open(Fixtures.SAMPLES.resolve(name));
        double difference = 0;
        List<Split> folds = folds(dataset);
        for (int trial = 0; trial < 3 * FOLDS; trial++) {
            Split split = folds.get(trial % FOLDS);
            List<Integer> pool = new ArrayList<>(split.train());
            Collections.shuffle(pool, new Random(trial));
            List<Integer> given = pool.subList(0, 10);
            Stream<Integer> suggested = CaseSuggestions.among(
                            dataset.task(),
                            given.stream().map(dataset::read).toList(),
                            pool.stream().skip(10).map(dataset.cases()::get).toList(),
                            10)
                    .stream()
                    .map(dataset.cases()::indexOf);
            double[] errors = Stream.of(Stream.concat(given.stream(), suggested).toList(), pool.subList(0, 20))
                    .mapToDouble(train -> crossValidate(
                                    dataset, "warp", List.of(new Split(train, List.of(), split.test())))
                            .error())
                    .toArray();
            System.out.printf(
                    "%s, trial %d: suggested %.2f%%, random %.2f%%%n", name, trial, 100 * errors[0], 100 * errors[1]);
            difference += errors[0] - errors[1];
        }
        assertThat(difference).isNegative();
    }
}
