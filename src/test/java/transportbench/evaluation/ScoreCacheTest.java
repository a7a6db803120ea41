package transportbench.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import transportbench.Fixtures;
import transportbench.analysis.Scores;
import transportbench.base.ProgressMonitor;
import transportbench.base.UserException;
import transportbench.dataset.Dataset;
import transportbench.field.FlowCase;
import transportbench.io.AtomicFiles;
import transportbench.io.Json;
import transportbench.run.Run;

/** Tests the score cache. No two timings of a prediction are equal, so an equal evaluation must be a cached one. */
class ScoreCacheTest {
    @TempDir
    Path temp;

    private Dataset dataset;
    private Run run;

    @BeforeEach
    void train() {
        dataset = Fixtures.dataset(temp.resolve("data"), 10);
        run = Fixtures.train(dataset, "deeponet", Fixtures.small(1), temp.resolve("run"));
    }

    private static Leaderboard rank(
            LeaderboardBuilder leaderboardBuilder, boolean again, ProgressMonitor monitor, Run... runs) {
        return leaderboardBuilder
                .rank(List.of(runs), again, monitor, failure -> {
                    throw failure;
                })
                .get(0);
    }

    private static Leaderboard rank(Run... runs) {
        return rank(new LeaderboardBuilder(), false, ProgressMonitor.NONE, runs);
    }

    private Evaluation scores(Leaderboard board) {
        return board.rows().stream()
                .flatMap(row -> row.seeds().stream())
                .filter(seed -> run.folder().equals(seed.folder()))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aLeaderboardComesFromTheCacheUnlessRescoringIsRequested() {
        Leaderboard first = rank(run);
        ProgressMonitor alreadyCancelled = ProgressMonitor.of((done, total, detail) -> {}, () -> true);

        assertThat(rank(new LeaderboardBuilder(), false, alreadyCancelled, run)).isEqualTo(first);

        Leaderboard again = rank(new LeaderboardBuilder(), true, ProgressMonitor.NONE, run);
        assertThat(again).isNotEqualTo(first).isEqualTo(rank(run));
        assertThat(scores(again).test()).isEqualTo(scores(first).test());
    }

    @Test
    void aNewRunReusesAnotherRunsCachedBaselines() {
        rank(run);
        Run other = Fixtures.train(dataset, "deeponet", Fixtures.small(2), temp.resolve("other"));

        rank(other, run);

        assertThat(ScoreFile.BASELINES.path(other)).hasSameBinaryContentAs(ScoreFile.BASELINES.path(run));
    }

    @Test
    void changedWeightsAreRescoredEvenWithTheSameManifest() {
        LeaderboardBuilder leaderboardBuilder = new LeaderboardBuilder();
        rank(leaderboardBuilder, false, ProgressMonitor.NONE, run);
        Run longer = Fixtures.train(dataset, "deeponet", Fixtures.small(3), temp.resolve("longer"));

        AtomicFiles.write(run.folder().resolve("weights.safetensors"), Fixtures.weights(longer.folder()));

        Scores expected = Evaluation.of(longer, dataset).test();
        assertThat(scores(rank(run)).test()).isEqualTo(expected);
        assertThat(scores(rank(leaderboardBuilder, false, ProgressMonitor.NONE, run))
                        .test())
                .isEqualTo(expected);
    }

    @Test
    void scoresAreNotCachedIfTheWeightsChangeDuringScoring() {
        byte[] later = Fixtures.weights(Fixtures.train(dataset, "deeponet", Fixtures.small(3), temp.resolve("longer"))
                .folder());
        ProgressMonitor training = ProgressMonitor.of((done, total, detail) -> {}, () -> {
            AtomicFiles.write(run.folder().resolve("weights.safetensors"), later);
            return false;
        });

        rank(new LeaderboardBuilder(), false, training, run);

        assertThat(ScoreFile.TEST.path(run)).doesNotExist();
    }

    @Test
    void changedDataIsRefusedEvenWithCachedScores() {
        LeaderboardBuilder leaderboardBuilder = new LeaderboardBuilder();
        rank(leaderboardBuilder, false, ProgressMonitor.NONE, run);
        FlowCase changed = dataset.read(0);
        changed.values("rho")[0]++;
        dataset.write(0, changed);

        assertThatThrownBy(() -> rank(run)).hasMessageContaining("is not the data that");
        assertThatThrownBy(() -> rank(leaderboardBuilder, false, ProgressMonitor.NONE, run))
                .hasMessageContaining("is not the data that");
    }

    @Test
    void aDamagedFileIsReplaced() {
        Leaderboard first = rank(run);
        String density = Json.text(scores(first).test().physical().field("rho"));

        Fixtures.replace(ScoreFile.TEST.path(run), density, "0.5");
        Fixtures.truncate(ScoreFile.BASELINES.path(run));

        Leaderboard second = rank(run);
        assertThat(scores(second).test()).isEqualTo(scores(first).test());
        assertThat(second.baselines()).isEqualTo(first.baselines());
        assertThat(rank(run)).isEqualTo(second);
    }

    @Test
    void scoresOfAnotherVersionAreNotUsed() {
        Evaluation.StoredScores stored = scores(rank(run)).storedScores();
        ScoreKey key = ScoreKey.of(run, ScoreKey.digestOfFiles(dataset));

        ScoreFile.TEST.write(
                run, new ScoreKey(key.version() - 1, key.fingerprint(), key.dataFiles(), key.model()), stored);

        assertThat(scores(rank(run)).storedScores()).isNotEqualTo(stored);
    }

    @Test
    void scoresWithoutTheErrorOfEachCaseAreComputedAgain() {
        Leaderboard first = rank(run);
        String data = ScoreKey.digestOfFiles(dataset);
        ScoreKey testKey = ScoreKey.of(run, data);
        ScoreKey baselineKey = ScoreKey.ofBaselines(run.manifest(), data);
        removeCases(ScoreFile.TEST, testKey);
        removeCases(ScoreFile.BASELINES, baselineKey);

        assertThat(ScoreFile.TEST.read(run, testKey)).isEmpty();
        assertThat(ScoreFile.BASELINES.read(run, baselineKey)).isEmpty();
        assertThat(scores(rank(run)).cases()).isEqualTo(scores(first).cases());
        assertThat(ScoreFile.TEST.read(run, testKey)).isPresent();
        assertThat(ScoreFile.BASELINES.read(run, baselineKey)).isPresent();
    }

    /** Writes a score file again with a valid key and checksum, but without the errors of single cases. */
    private void removeCases(ScoreFile<?> file, ScoreKey key) {
        JsonNode scores =
                Json.parse(file.path(run), AtomicFiles.read(file.path(run))).path("scores");
        scores.findParents("audit").forEach(model -> ((ObjectNode) model).remove("cases"));
        ScoreFile<JsonNode> untyped = new ScoreFile<>(file.name(), JsonNode.class);
        untyped.write(run, key, scores);
        assertThat(untyped.read(run, key)).isPresent();
    }

    @Test
    void undefinedAndInfiniteErrorsOfCasesAreStoredAsTheyAre() {
        ScoreFile<TestCaseErrors> file = new ScoreFile<>("cases.json", TestCaseErrors.class);
        ScoreKey key = ScoreKey.of(run, "");
        TestCaseErrors errors =
                new TestCaseErrors(List.of(3, 5), Map.of("rho", List.of(Double.NaN, Double.POSITIVE_INFINITY)));

        file.write(run, key, errors);

        assertThat(file.read(run, key)).contains(errors);
    }

    @Test
    void aRunThatCannotStoreScoresIsScoredOnceAndCachedInMemory() {
        AtomicFiles.write(run.folder().resolve("scores"), "in the way");
        LeaderboardBuilder leaderboardBuilder = new LeaderboardBuilder();

        Leaderboard first = rank(leaderboardBuilder, false, ProgressMonitor.NONE, run);

        assertThat(rank(leaderboardBuilder, false, ProgressMonitor.NONE, run)).isEqualTo(first);
    }

    @Test
    void aTimeFromAnotherProcessorIsMarkedAndMeasuredAgainOnRequest() {
        Evaluation here = scores(rank(run));
        ScoreFile.TEST.write(
                run,
                ScoreKey.of(run, ScoreKey.digestOfFiles(dataset)),
                new Evaluation.StoredScores(
                        0,
                        0,
                        here.test(),
                        here.cases(),
                        here.inspectionSummary(),
                        here.residual(),
                        here.estimates(),
                        100,
                        "Z80"));

        Leaderboard board = rank(run);

        assertThat(LeaderboardExport.MARKDOWN.text(List.of(board)))
                .contains("100000 ms‡", "‡ Timed on another processor (Z80)");
        assertThat(scores(board).predictionSecondsHere(dataset)).isPositive().isLessThan(10);
    }

    @Test
    void cancelledScoringStopsAtTheNextCaseAndIsNotReportedAsAFailedRun() {
        AtomicInteger asked = new AtomicInteger();
        ProgressMonitor afterOneCase =
                ProgressMonitor.of((done, total, detail) -> {}, () -> asked.incrementAndGet() > 1);
        List<UserException> failures = new ArrayList<>();

        assertThatThrownBy(() -> new LeaderboardBuilder().rank(List.of(run), false, afterOneCase, failures::add))
                .hasMessageContaining("Cancelled");

        assertThat(failures).isEmpty();
        assertThat(run.folder().resolve("scores")).doesNotExist();
    }
}
