package transportbench.evaluation;

import static transportbench.evaluation.loads.LoadJson.finiteOrNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import transportbench.analysis.DistributionError;
import transportbench.analysis.PaperMetrics;
import transportbench.analysis.PhysicalError;
import transportbench.analysis.Scores;
import transportbench.analysis.inspect.ArtifactMetric;
import transportbench.base.ProgressMonitor;
import transportbench.evaluation.loads.LoadJson;
import transportbench.resampling.RoundTripError;
import transportbench.run.RunManifest;
import transportbench.tensor.device.Device;

/** The records that {@code evaluate --json} prints. Scripts rely on these keys. An error that is not finite is null. */
public final class EvaluationJson {
    /** The relative L2 error in physical units, by which models are ranked. */
    record PhysicalScores(
            @Nullable Double relativeL2,
            Map<String, @Nullable Double> fields,
            @Nullable Double shareOfMeanBaseline,
            @Nullable Double aboveNoiseFloor) {
        static PhysicalScores of(PhysicalError error, Leaderboard board) {
            Map<String, @Nullable Double> fields = new LinkedHashMap<>();
            error.fields().forEach((name, value) -> fields.put(name, finiteOrNull(value)));
            return new PhysicalScores(
                    finiteOrNull(error.relativeL2()),
                    fields,
                    finiteOrNull(error.shareOf(board.meanBaselineError())),
                    finiteOrNull(board.floor()
                            .map(floor -> error.aboveFloor(floor.physical()).relativeL2())
                            .orElse(Double.NaN)));
        }
    }

    /** The paper's metrics of one field. */
    record FieldMetrics(
            @Nullable Double mae,
            @Nullable Double mse,
            @Nullable Double relativeL2) {
        static FieldMetrics of(PaperMetrics metrics) {
            return new FieldMetrics(
                    finiteOrNull(metrics.mae()), finiteOrNull(metrics.mse()), finiteOrNull(metrics.relativeL2()));
        }
    }

    /** A baseline's error in physical units, and its scores in the paper's metrics. */
    record BaselineScores(
            PhysicalScores physical,
            @Nullable Double mae,
            @Nullable Double mse,
            @Nullable Double relativeL2) {
        static BaselineScores of(Scores scores, Leaderboard board) {
            FieldMetrics overall = FieldMetrics.of(scores.overall());
            return new BaselineScores(
                    PhysicalScores.of(scores.physical(), board), overall.mae(), overall.mse(), overall.relativeL2());
        }
    }

    /** Scores on the test cases: the error in physical units, then the paper's metrics. */
    record TestScores(
            PhysicalScores physical,
            @Nullable Double mae,
            @Nullable Double mse,
            @Nullable Double relativeL2,
            String space,
            String relativeL2Space,
            int cases,
            Map<String, FieldMetrics> fields,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Double conservationResidual,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            DistributionErrors distribution) {
        static TestScores of(
                Scores scores,
                Leaderboard board,
                RunManifest run,
                double residual,
                @Nullable DistributionErrors distribution) {
            FieldMetrics overall = FieldMetrics.of(scores.overall());
            Map<String, FieldMetrics> fields = new LinkedHashMap<>();
            scores.fields().forEach((name, metrics) -> fields.put(name, FieldMetrics.of(metrics)));
            return new TestScores(
                    PhysicalScores.of(scores.physical(), board),
                    overall.mae(),
                    overall.mse(),
                    overall.relativeL2(),
                    "normalised",
                    run.normaliser().physicalL2() ? "physical" : "normalised",
                    run.split().test().size(),
                    fields,
                    finiteOrNull(residual),
                    distribution);
        }
    }

    /**
     * The errors of a predicted distribution function, of its compact form with {@code modes} modes, and of the Grad
     * and Maxwellian baselines.
     */
    record DistributionErrors(
            double relativeL2,
            double departureRelativeL2,
            double negativeShare,
            int modes,
            DistributionError form,
            DistributionError grad,
            DistributionError maxwellian) {
        static DistributionErrors of(DistributionScores scores, RunManifest run) {
            DistributionError model = scores.model();
            return new DistributionErrors(
                    model.relativeL2(),
                    model.departureRelativeL2(),
                    model.negativeShare(),
                    run.protocol().distributionModes(),
                    scores.form(),
                    scores.grad(),
                    scores.maxwellian());
        }
    }

    /**
     * Mean and standard deviation of the paper's and the physical relative L2, over the runs that differ only by seed.
     */
    record SeedStatistics(
            int count,
            @Nullable Double relativeL2Mean,
            @Nullable Double relativeL2Deviation,
            @Nullable Double physicalRelativeL2Mean,
            @Nullable Double physicalRelativeL2Deviation) {
        static SeedStatistics of(Leaderboard.Row row) {
            return new SeedStatistics(
                    row.seeds().size(),
                    finiteOrNull(row.relativeL2().mean()),
                    finiteOrNull(row.relativeL2().deviation()),
                    finiteOrNull(row.error().mean()),
                    finiteOrNull(row.error().deviation()));
        }
    }

    /** One of the inspector's findings. */
    record FindingEntry(int caseIndex, String measure, String field, double severity, String text) {}

    /** The inspector's metrics and findings on the test cases. A metric that does not apply is null. */
    record Artifacts(int cases, Map<String, @Nullable Double> figures, List<FindingEntry> findings) {
        static Artifacts of(InspectionSummary inspection) {
            Map<String, @Nullable Double> figures = new LinkedHashMap<>();
            Stream.of(ArtifactMetric.values())
                    .forEach(metric ->
                            figures.put(metric.key(), inspection.figures().get(metric)));
            return new Artifacts(
                    inspection.cases(),
                    figures,
                    inspection.findings().stream()
                            .map(finding -> new FindingEntry(
                                    finding.index(),
                                    finding.measure().key(),
                                    finding.field(),
                                    finding.severity(),
                                    finding.text()))
                            .toList());
        }
    }

    /** The results of one run. Only runs with the same {@code leaderboard} can be ranked together. */
    public record Entry(
            String run,
            String model,
            long parameters,
            Device device,
            long seed,
            boolean finished,
            boolean splitVerified,
            double trainingSeconds,
            @Nullable Double predictionSeconds,
            TestScores test,
            int leaderboard,
            SeedStatistics seeds,
            Map<String, BaselineScores> baselines,
            @Nullable TestScores noiseFloor,
            RoundTripError.@Nullable Summary resamplingError,
            @Nullable Double paperRelativeL2OnOtherData,
            Artifacts artifacts,
            Map<String, @Nullable Double> wall,
            Map<String, LoadJson.Entry> loads,
            LoadJson.@Nullable Reliability uncertainty) {}

    private EvaluationJson() {}

    /**
     * Returns an entry for each folder, in the same order. With {@code rescore}, stored scores of distributions are
     * ignored.
     */
    public static List<Entry> entries(List<Leaderboard> boards, List<Path> folders, boolean rescore) {
        Map<Path, Entry> entries = new HashMap<>();
        for (Leaderboard board : boards) {
            for (Leaderboard.Row row : board.rows()) {
                for (Evaluation seed : row.seeds()) {
                    Optional.ofNullable(seed.folder())
                            .ifPresent(folder ->
                                    entries.put(folder, entry(seed, row, board, boards.indexOf(board), rescore)));
                }
            }
        }
        return folders.stream().map(entries::get).toList();
    }

    private static Entry entry(
            Evaluation evaluation, Leaderboard.Row row, Leaderboard board, int leaderboardIndex, boolean rescore) {
        RunManifest run = evaluation.manifest();
        Map<String, BaselineScores> baselines = new TreeMap<>();
        board.baselines().forEach((name, scores) -> baselines.put(name, BaselineScores.of(scores, board)));
        DistributionErrors distribution = new DistributionScorer()
                .of(evaluation, board.dataset(), rescore, ProgressMonitor.NONE)
                .map(scores -> DistributionErrors.of(scores, run))
                .orElse(null);
        return new Entry(
                String.valueOf(evaluation.folder()),
                run.model(),
                run.parameters(),
                run.compute().device(),
                run.seed(),
                run.outcome().finished(),
                row.splitVerified(),
                run.outcome().seconds(),
                run.kind().storesPredictions() ? null : evaluation.predictionSecondsHere(board.dataset()),
                TestScores.of(evaluation.test(), board, run, evaluation.residual(), distribution),
                leaderboardIndex,
                SeedStatistics.of(row),
                baselines,
                board.floor()
                        .map(scores -> TestScores.of(scores, board, run, Double.NaN, null))
                        .orElse(null),
                board.roundTrip().map(RoundTripError::summary).orElse(null),
                row.publishedRelativeL2().orElse(null),
                Artifacts.of(evaluation.inspectionSummary()),
                LoadJson.wall(evaluation.estimates()),
                LoadJson.loads(evaluation.estimates(), board.dataset().task()),
                LoadJson.reliability(evaluation.estimates(), board.dataset().task()));
    }
}
