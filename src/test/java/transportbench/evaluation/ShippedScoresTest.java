package transportbench.evaluation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import transportbench.Fixtures;
import transportbench.analysis.inspect.ArtifactMetric;
import transportbench.base.ProgressMonitor;
import transportbench.dataset.Dataset;
import transportbench.model.zoo.Models;
import transportbench.run.Run;

/** Checks that the scores stored with the shipped runs are those that this program computes. */
class ShippedScoresTest {
    private static final String REMEDY = "refresh the kept scores: evaluate --rescore sample-data/runs/*";

    /** The tests share the scores, which are slow to compute: each run's by its name, and each dataset's baselines. */
    private static final Map<String, Evaluation> EVALUATIONS = new HashMap<>();

    private static final Map<String, BaselineScores> BASELINES = new HashMap<>();

    @ParameterizedTest
    @ValueSource(strings = {"cavity", "airfoil", "cylinder", "double-cone", "double-cone-sharp"})
    void everyRunHasStoredScoresForItsWeightsAndData(String task) {
        String data = ScoreKey.digestOfFiles(Dataset.open(Fixtures.SAMPLES.resolve(task)));

        assertThat(Fixtures.sampleRuns(task)).isNotEmpty().allSatisfy(run -> {
            assertThat(ScoreFile.TEST.read(run, ScoreKey.of(run, data)))
                    .as(REMEDY)
                    .isPresent();
            assertThat(ScoreFile.BASELINES.read(run, ScoreKey.ofBaselines(run.manifest(), data)))
                    .as(REMEDY)
                    .isPresent();
            assertThat(ScoreFile.DISTRIBUTION.read(run, ScoreKey.of(run, data)).isPresent())
                    .as(REMEDY)
                    .isEqualTo(run.manifest().protocol().distributionModes() > 0);
        });
    }

    /** Detects a change to the scoring that did not raise {@link ScoreKey#VERSION}. */
    @ParameterizedTest
    @ValueSource(strings = {"cylinder-deeponet", "double-cone-deeponet"})
    void rescoringGivesTheStoredScores(String name) {
        Run run = Run.open(Fixtures.SAMPLES.resolve("runs").resolve(name));

        assertStoredScoresMatch(run);
        assertStoredBaselinesMatch(run);
    }

    @ParameterizedTest
    @ValueSource(strings = {"cavity", "airfoil", "cylinder", "double-cone", "double-cone-sharp"})
    void rescoringGivesTheStoredScoresOfEveryRun(String task) {
        List<Run> runs = Fixtures.sampleRuns(task);

        runs.forEach(ShippedScoresTest::assertStoredScoresMatch);
        assertStoredBaselinesMatch(runs.get(0));
    }

    @ParameterizedTest
    @CsvSource({
        "cavity, 2, 0.01, 0.03",
        "airfoil, 1, 0.05, 0.15",
        "cylinder, 1, 0.05, 0.15",
        "double-cone, 3, 0.25, 0.6",
        "double-cone-sharp, 4, 0.25, 0.65"
    })
    void everyShippedRunOpensAndMeetsItsTarget(String task, int variants, double best, double worst) {
        List<Run> runs = Fixtures.sampleRuns(task);
        assertThat(runs).hasSize(6 + variants);
        assertThat(runs)
                .filteredOn(run -> run.manifest().protocol().fourierBands() == 0
                        && Models.inPaper(run.manifest().model())
                        && run.manifest().protocol().distributionModes() == 0)
                .extracting(run -> run.manifest().model())
                .containsExactlyInAnyOrder("unet", "fno", "deeponet", "vit", "ae", "pt");
        assertThat(runs)
                .allSatisfy(run -> assertThat(run.manifest().dataset().paths()).containsExactly("../../" + task));
        List<Evaluation> evaluations =
                runs.stream().map(ShippedScoresTest::evaluation).toList();
        assertThat(evaluations)
                .extracting(evaluation -> evaluation.test().overall().relativeL2())
                .allMatch(error -> error < worst)
                .anyMatch(error -> error < best);
        assertThat(evaluations)
                .allSatisfy(
                        evaluation -> assertThat(evaluation.inspectionSummary().figures())
                                .containsKey(ArtifactMetric.PEAK_HEIGHT_ERROR)
                                .allSatisfy((metric, value) -> assertThat(value).isFinite()));
    }

    private static Evaluation evaluation(Run run) {
        return EVALUATIONS.computeIfAbsent(run.name(), name -> Evaluation.of(run, run.dataset()));
    }

    private static void assertStoredScoresMatch(Run run) {
        Dataset dataset = Dataset.open(run.requireDatasetFolder());
        assertAlike(
                ScoreFile.TEST.read(run, ScoreKey.of(run, ScoreKey.digestOfFiles(dataset))),
                evaluation(run).storedScores());
    }

    private static void assertStoredBaselinesMatch(Run run) {
        Dataset dataset = Dataset.open(run.requireDatasetFolder());
        assertAlike(
                ScoreFile.BASELINES.read(run, ScoreKey.ofBaselines(run.manifest(), ScoreKey.digestOfFiles(dataset))),
                BASELINES.computeIfAbsent(
                        dataset.folder().toString(),
                        folder -> BaselineScores.of(run.manifest(), dataset, ProgressMonitor.NONE)));
    }

    /** Compares scores loosely and ignores timings, because processors differ in rounding and speed. Rounding can also move a peak to another face or a value across a band's end. */
    private static <T> void assertAlike(Optional<T> stored, T computed) {
        assertThat(stored).as(REMEDY).isPresent();
        assertThat(stored.orElseThrow())
                .as("raise ScoreKey.VERSION, and " + REMEDY)
                .usingRecursiveComparison()
                .ignoringFieldsMatchingRegexes(".*Seconds", ".*timedOn", ".*estimates.(loads|coverage).*")
                .withEqualsForType((a, b) -> a.equals(b) || Math.abs(a - b) <= 1e-3 * Math.abs(b) + 1e-9, Double.class)
                .withEqualsForType(
                        (a, b) -> a.replaceAll("[\\d.]", "").equals(b.replaceAll("[\\d.]", "")), String.class)
                .isEqualTo(computed);
    }
}
