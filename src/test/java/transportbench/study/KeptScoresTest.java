package transportbench.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import transportbench.Fixtures;
import transportbench.analysis.Scores;
import transportbench.base.Monitor;
import transportbench.base.UserException;
import transportbench.field.FlowCase;
import transportbench.io.Dataset;
import transportbench.io.Disk;
import transportbench.io.Json;
import transportbench.train.Run;

/** A time to predict is never measured twice alike, so an equal evaluation is a kept one. */
class KeptScoresTest {
    @TempDir
    Path temp;

    private Dataset dataset;
    private Run run;

    @BeforeEach
    void train() {
        dataset = Fixtures.dataset(temp.resolve("data"), 10);
        run = Fixtures.train(dataset, "deeponet", Fixtures.small(1), temp.resolve("run"));
    }

    private static Leaderboard rank(Ranker ranker, boolean again, Monitor monitor, Run... runs) {
        return ranker.rank(List.of(runs), again, monitor, failure -> {
                    throw failure;
                })
                .get(0);
    }

    private static Leaderboard rank(Run... runs) {
        return rank(new Ranker(), false, Monitor.NONE, runs);
    }

    private Evaluation scores(Leaderboard board) {
        return board.rows().stream()
                .flatMap(row -> row.seeds().stream())
                .filter(seed -> run.folder().equals(seed.folder()))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aLeaderboardReadsBackWholeAndIsScoredAgainOnlyOnRequest() {
        Leaderboard first = rank(run);
        Monitor refusingWork = Monitor.of((done, total, detail) -> {}, () -> true);

        assertThat(rank(new Ranker(), false, refusingWork, run)).isEqualTo(first);

        Leaderboard again = rank(new Ranker(), true, Monitor.NONE, run);
        assertThat(again).isNotEqualTo(first).isEqualTo(rank(run));
        assertThat(scores(again).test()).isEqualTo(scores(first).test());
    }

    @Test
    void aNewRunTakesTheBaselinesThatAnotherKeeps() {
        rank(run);
        Run other = Fixtures.train(dataset, "deeponet", Fixtures.small(2), temp.resolve("other"));

        rank(other, run);

        assertThat(ScoreFile.BASELINES.in(other)).hasSameBinaryContentAs(ScoreFile.BASELINES.in(run));
    }

    @Test
    void otherWeightsUnderTheSameManifestAreScoredAnew() {
        Ranker ranker = new Ranker();
        rank(ranker, false, Monitor.NONE, run);
        Run longer = Fixtures.train(dataset, "deeponet", Fixtures.small(3), temp.resolve("longer"));

        Disk.write(run.folder().resolve("weights.safetensors"), Fixtures.weights(longer.folder()));

        Scores expected = Evaluation.of(longer, dataset).test();
        assertThat(scores(rank(run)).test()).isEqualTo(expected);
        assertThat(scores(rank(ranker, false, Monitor.NONE, run)).test()).isEqualTo(expected);
    }

    @Test
    void scoresAreNotKeptIfTheWeightsChangeMeanwhile() {
        byte[] later = Fixtures.weights(Fixtures.train(dataset, "deeponet", Fixtures.small(3), temp.resolve("longer"))
                .folder());
        Monitor training = Monitor.of((done, total, detail) -> {}, () -> {
            Disk.write(run.folder().resolve("weights.safetensors"), later);
            return false;
        });

        rank(new Ranker(), false, training, run);

        assertThat(ScoreFile.TEST.in(run)).doesNotExist();
    }

    @Test
    void changedDataIsRefusedThoughScoresAreKept() {
        Ranker ranker = new Ranker();
        rank(ranker, false, Monitor.NONE, run);
        FlowCase changed = dataset.read(0);
        changed.values("rho")[0]++;
        dataset.write(0, changed);

        assertThatThrownBy(() -> rank(run)).hasMessageContaining("is not the data that");
        assertThatThrownBy(() -> rank(ranker, false, Monitor.NONE, run)).hasMessageContaining("is not the data that");
    }

    @Test
    void aDamagedFileIsReplaced() {
        Leaderboard first = rank(run);
        String density = Json.text(scores(first).test().physical().field("rho"));

        Fixtures.replace(ScoreFile.TEST.in(run), density, "0.5");
        Fixtures.truncate(ScoreFile.BASELINES.in(run));

        Leaderboard second = rank(run);
        assertThat(scores(second).test()).isEqualTo(scores(first).test());
        assertThat(second.baselines()).isEqualTo(first.baselines());
        assertThat(rank(run)).isEqualTo(second);
    }

    @Test
    void scoresOfAnotherVersionAreNotUsed() {
        Evaluation.Figures figures = scores(rank(run)).figures();
        ScoreKey key = ScoreKey.of(run, ScoreKey.dataFiles(dataset));

        ScoreFile.TEST.write(
                run, new ScoreKey(key.version() - 1, key.fingerprint(), key.dataFiles(), key.model()), figures);

        assertThat(scores(rank(run)).figures()).isNotEqualTo(figures);
    }

    @Test
    void aFolderThatCannotKeepScoresIsStillRankedAndOnlyOnce() {
        Disk.write(run.folder().resolve("scores"), "in the way");
        Ranker ranker = new Ranker();

        Leaderboard first = rank(ranker, false, Monitor.NONE, run);

        assertThat(rank(ranker, false, Monitor.NONE, run)).isEqualTo(first);
    }

    @Test
    void anotherProcessorsTimeIsMarkedAndIsNotGivenAsThisMachines() {
        Evaluation here = scores(rank(run));
        ScoreFile.TEST.write(
                run,
                ScoreKey.of(run, ScoreKey.dataFiles(dataset)),
                new Evaluation.Figures(0, 0, here.test(), here.audit(), here.residual(), 100, "Z80"));

        Leaderboard board = rank(run);

        assertThat(TableFile.MARKDOWN.text(List.of(board)))
                .contains("100000 ms‡", "‡ Timed on another processor (Z80)");
        assertThat(scores(board).predictionSecondsHere(dataset)).isPositive().isLessThan(10);
    }

    @Test
    void unwantedWorkStopsAtTheNextCaseAndIsNoFaultOfTheRun() {
        AtomicInteger asked = new AtomicInteger();
        Monitor afterOneCase = Monitor.of((done, total, detail) -> {}, () -> asked.incrementAndGet() > 1);
        List<UserException> faults = new ArrayList<>();

        assertThatThrownBy(() -> new Ranker().rank(List.of(run), false, afterOneCase, faults::add))
                .hasMessageContaining("Cancelled");

        assertThat(faults).isEmpty();
        assertThat(run.folder().resolve("scores")).doesNotExist();
    }
}
