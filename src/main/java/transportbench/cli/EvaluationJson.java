package transportbench.cli;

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
import transportbench.analysis.Metrics;
import transportbench.analysis.Scores;
import transportbench.analysis.inspect.Measure;
import transportbench.study.Audit;
import transportbench.study.DistributionScorer;
import transportbench.study.DistributionScores;
import transportbench.study.Evaluation;
import transportbench.study.Leaderboard;
import transportbench.tensor.Device;
import transportbench.train.RunManifest;

/** What {@code evaluate --json} prints. Scripts rely on these keys. */
final class EvaluationJson {
    /** Test scores. */
    record Test(
            double mae,
            double mse,
            double relativeL2,
            String space,
            String relativeL2Space,
            int cases,
            Map<String, Metrics> fields,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Double conservationResidual,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Kinetic distribution) {
        static Test of(Evaluation evaluation, Optional<DistributionScores> distribution) {
            return of(
                    evaluation.test(),
                    evaluation.manifest(),
                    Double.isFinite(evaluation.residual()) ? evaluation.residual() : null,
                    distribution
                            .map(scores -> Kinetic.of(scores, evaluation.manifest()))
                            .orElse(null));
        }

        static Test of(Scores scores, RunManifest run, @Nullable Double residual, @Nullable Kinetic distribution) {
            Metrics overall = scores.overall();
            return new Test(
                    overall.mae(),
                    overall.mse(),
                    overall.relativeL2(),
                    "normalised",
                    run.normaliser().physicalL2() ? "physical" : "normalised",
                    run.split().test().size(),
                    scores.fields(),
                    residual,
                    distribution);
        }
    }

    /** The errors of a distribution, of its compact form of so many modes, and of the two baselines. */
    record Kinetic(
            double relativeL2,
            double departureRelativeL2,
            double negativeShare,
            int modes,
            DistributionError form,
            DistributionError grad,
            DistributionError maxwellian) {
        static Kinetic of(DistributionScores scores, RunManifest run) {
            DistributionError model = scores.model();
            return new Kinetic(
                    model.relativeL2(),
                    model.departureRelativeL2(),
                    model.negativeShare(),
                    run.protocol().distributionModes(),
                    scores.form(),
                    scores.grad(),
                    scores.maxwellian());
        }
    }

    /** The relative L2 over the runs that differ only by seed. */
    record Seeds(int count, double relativeL2Mean, @Nullable Double relativeL2Deviation) {}

    /** One of the inspector's findings. */
    record Told(int caseIndex, String measure, String field, double severity, String text) {}

    /** What the inspector finds on the test cases. A figure that does not apply is null. */
    record Artifacts(int cases, Map<String, @Nullable Double> figures, List<Told> findings) {
        static Artifacts of(Audit audit) {
            Map<String, @Nullable Double> figures = new LinkedHashMap<>();
            Stream.of(Measure.values())
                    .forEach(measure ->
                            figures.put(measure.key(), audit.figures().get(measure)));
            return new Artifacts(
                    audit.cases(),
                    figures,
                    audit.findings().stream()
                            .map(each -> new Told(
                                    each.index(),
                                    each.finding().measure().key(),
                                    each.finding().field(),
                                    each.finding().severity(),
                                    each.finding().text()))
                            .toList());
        }
    }

    /** One run. Only runs with the same {@code leaderboard} can be ranked together. */
    record Entry(
            String run,
            String model,
            long parameters,
            Device device,
            long seed,
            boolean finished,
            boolean splitVerified,
            double trainingSeconds,
            double predictionSeconds,
            Test test,
            int leaderboard,
            Seeds seeds,
            Map<String, Metrics> baselines,
            @Nullable Test noiseFloor,
            @Nullable Double paperRelativeL2OnOtherData,
            Artifacts artifacts) {}

    private EvaluationJson() {}

    /** An entry for each of the runs, in their order. */
    static List<Entry> entries(List<Leaderboard> boards, List<Path> folders) {
        Map<Path, Entry> entries = new HashMap<>();
        for (Leaderboard board : boards) {
            Map<String, Metrics> baselines = new TreeMap<>();
            board.rows().stream()
                    .filter(row -> row.manifest().plainBaseline())
                    .forEach(row -> baselines.put(
                            row.manifest().model(), row.seeds().get(0).test().overall()));
            for (Leaderboard.Row row : board.rows()) {
                for (Evaluation seed : row.seeds()) {
                    Optional.ofNullable(seed.folder())
                            .ifPresent(folder ->
                                    entries.put(folder, entry(seed, row, board, boards.indexOf(board), baselines)));
                }
            }
        }
        return folders.stream().map(entries::get).toList();
    }

    private static Entry entry(
            Evaluation evaluation, Leaderboard.Row row, Leaderboard board, int number, Map<String, Metrics> baselines) {
        RunManifest run = evaluation.manifest();

        Leaderboard.Spread spread = row.relativeL2();
        return new Entry(
                String.valueOf(evaluation.folder()),
                run.model(),
                run.parameters(),
                run.compute().device(),
                run.seed(),
                run.outcome().finished(),
                row.verified(),
                run.outcome().seconds(),
                evaluation.predictionSeconds(),
                Test.of(evaluation, new DistributionScorer().of(evaluation, board.dataset())),
                number,
                new Seeds(row.seeds().size(), spread.mean(), row.seeds().size() > 1 ? spread.deviation() : null),
                baselines,
                board.floor().map(scores -> Test.of(scores, run, null, null)).orElse(null),
                row.paperFigure().orElse(null),
                Artifacts.of(evaluation.audit()));
    }
}
