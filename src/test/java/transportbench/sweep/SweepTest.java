package transportbench.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import transportbench.Fixtures;
import transportbench.HandWrittenModule;
import transportbench.base.EnumNames;
import transportbench.base.UserException;
import transportbench.dataset.Dataset;
import transportbench.evaluation.Evaluation;
import transportbench.evaluation.LeaderboardBuilder;
import transportbench.field.FlowCase;
import transportbench.io.AtomicFiles;
import transportbench.job.Job;
import transportbench.job.batch.BatchJob;
import transportbench.job.batch.SlurmRequest;
import transportbench.job.batch.SlurmRunner;
import transportbench.job.gpu.GpuSetup;
import transportbench.run.Run;
import transportbench.run.config.SplitResolver;
import transportbench.run.config.TrainingOption;
import transportbench.workspace.Workspace;
import transportbench.workspace.WorkspaceSnapshot;

class SweepTest {
    @TempDir
    Path temp;

    private Dataset dataset(String name) {
        return Fixtures.dataset(temp.resolve(name), 10);
    }

    private static void scale(Dataset dataset, List<Integer> cases) {
        for (int index : cases) {
            FlowCase flow = dataset.read(index);
            dataset.fieldNames().forEach(field -> {
                float[] values = flow.values(field);
                for (int cell = 0; cell < values.length; cell++) {
                    values[cell] = 50 * values[cell] + cell;
                }
            });
            dataset.write(index, flow);
        }
    }

    private static List<Object> scores(SweepResults results) {
        return results.trials().stream()
                .<Object>map(trial ->
                        List.of(trial.values(), trial.validationError(), trial.validationFields(), trial.chosen()))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"random=3", "random=3 preset=paper split=top"})
    void changingTheTestCasesChangesNothingThatASweepChooses(String options) {
        String[] axes = {"lr=1e-4..1e-1:log", "scaling=physical,paper"};
        Sweep honest = SweepFixtures.plan(dataset("data"), temp.resolve("a/sweep"), options, axes);
        Dataset changed = dataset("changed");
        scale(
                changed,
                SplitResolver.of(changed, honest.spec().trainingOptions(1, 0)).test());
        Sweep other = SweepFixtures.plan(changed, temp.resolve("b/sweep"), options, axes);

        SweepResults before = SweepFixtures.run(honest);
        SweepResults after = SweepFixtures.run(other);

        assertThat(scores(after)).isEqualTo(scores(before));
        assertThat(before.trials())
                .map(SweepResults.TrialResult::validationError)
                .doesNotHaveDuplicates();
        assertThat(other.folder().choice())
                .hasSameBinaryContentAs(honest.folder().choice());
        assertThat(Fixtures.weights(other.finalRuns().get(0)))
                .isEqualTo(Fixtures.weights(honest.finalRuns().get(0)));
        assertThat(after.chosen().testError()).isGreaterThan(5 * before.chosen().testError());
    }

    @Test
    void theValidationCasesScoreATrialAndDoNotTrainIt() {
        Sweep honest = SweepFixtures.plan(dataset("data"), temp.resolve("a"), "", "lr=0.01");
        Dataset changed = dataset("changed");
        scale(changed, honest.spec().validationCases());
        Sweep other = SweepFixtures.plan(changed, temp.resolve("b"), "", "lr=0.01");
        for (Sweep sweep : List.of(honest, other)) {
            sweep.create();
            SweepFixtures.runJob(sweep, "trial-1");
        }

        assertThat(Fixtures.weights(other.folder().trial("trial-1")))
                .isEqualTo(Fixtures.weights(honest.folder().trial("trial-1")));
        assertThat(Run.open(other.folder().trial("trial-1")).manifest().fieldTransforms())
                .isEqualTo(Run.open(honest.folder().trial("trial-1")).manifest().fieldTransforms());
        assertThat(SweepProgress.of(other).trials().get(0).error())
                .isGreaterThan(5 * SweepProgress.of(honest).trials().get(0).error());
    }

    @Test
    void aSweepForExtrapolationChoosesOnTheTopOfItsTrainingRange() {
        Dataset dataset = dataset("data");
        Sweep sweep = SweepFixtures.plan(dataset, temp.resolve("sweep"), "split=top", "shots=2,default");

        assertThat(sweep.spec().validationCases()).containsExactly(6, 7);
        assertThat(sweep.spec().trials())
                .map(trial -> sweep.trialSplit(dataset, trial).train())
                .containsExactly(List.of(0, 5), List.of(0, 1, 2, 3, 4, 5));
    }

    @Test
    void theFinalRunsAreThoseThatTrainGivesAndTheOnlyOnesWithTestScores() {
        Dataset dataset = dataset("data");
        Sweep sweep = SweepFixtures.plan(dataset, temp.resolve("rates"), "seeds=2", "lr=1e-9,1e30,0.01");
        SweepResults results = SweepFixtures.run(sweep);

        assertThat(results.trials())
                .map(trial -> trial.name() + " " + EnumNames.of(trial.state()))
                .containsExactly(
                        "trial-1-s0 done",
                        "trial-2-s0 diverged",
                        "trial-3-s0 done",
                        "trial-1-s1 done",
                        "trial-2-s1 diverged",
                        "trial-3-s1 done");
        assertThat(results.chosen().values()).isEqualTo(Map.of("lr", "0.01"));
        assertThat(results.chosen().validationError())
                .isCloseTo(
                        (results.trials().get(2).validationError()
                                        + results.trials().get(5).validationError())
                                / 2,
                        within(1e-12));
        assertThat(new SweepBatch(sweep).unfinishedJobs()).isEmpty();

        Run plain = Fixtures.train(
                dataset,
                "deeponet",
                Fixtures.small(3)
                        .with(TrainingOption.BUDGET, "5k")
                        .with(TrainingOption.LR, "0.01")
                        .with(TrainingOption.SEED, 1),
                temp.resolve("plain"));
        assertThat(Fixtures.weights(temp.resolve("rates/runs/rates-final-s1")))
                .isEqualTo(Fixtures.weights(plain.folder()));
        assertThat(results.chosen().runs().get(1).testError())
                .isEqualTo(Evaluation.of(plain, dataset).test().physical().relativeL2());

        Workspace workspace = new Workspace(temp.resolve("workspace"), List.of());
        workspace.open(sweep.path());
        assertThat(WorkspaceSnapshot.of(workspace).runs())
                .map(entry -> entry.run().name())
                .containsExactly("rates-final-s0", "rates-final-s1");
        List<UserException> refusals = new ArrayList<>();
        assertThat(new LeaderboardBuilder().rank(List.of(Run.open(sweep.folder().trial("trial-3-s0"))), refusals::add))
                .isEmpty();
        assertThat(refusals).singleElement().asString().contains("has no test cases");
    }

    @Test
    void aKilledTrialIsLeftOutButAPausedOneOrChangedDataDelaysTheChoice() {
        Dataset dataset = dataset("data");
        Sweep sweep = SweepFixtures.plan(dataset, temp.resolve("sweep"), "", "lr=0.001,0.01");
        SweepBatch batch = new SweepBatch(sweep);
        batch.create();
        SweepFixtures.runJob(sweep, "trial-1");
        Job second = batch.prepare("trial-2");
        second.pause();
        assertThatThrownBy(() -> batch.prepare("sweep-final")).hasMessageContaining("while trial-2 is paused");

        second.deleteControlFiles();
        FlowCase original = dataset.read(0);
        scale(dataset, List.of(0));
        assertThatThrownBy(() -> batch.prepare("sweep-final")).hasMessageContaining("is not the data");
        assertThat(sweep.folder().choice()).doesNotExist();

        dataset.write(0, original);
        batch.prepare("sweep-final");
        assertThat(SweepProgress.of(sweep).summary()).startsWith("1 of 2 trials done, 1 failed. Chosen: lr=0.001");
        assertThat(batch.unfinishedJobs()).map(BatchJob::name).containsExactly("sweep-final");
    }

    @Test
    void aModuleIsCopiedAndComparedWithOurNetworks() {
        Path file = HandWrittenModule.linear("").write(temp.resolve("my net.pt"));
        Sweep sweep = SweepFixtures.plan(dataset("data"), temp.resolve("sweep"), "batch=2", "model=deeponet," + file);
        sweep.create();
        AtomicFiles.delete(file);

        assertThat(SweepFixtures.run(Sweep.open(sweep.path())).trials())
                .allMatch(trial -> trial.state() == TrialStatus.State.DONE)
                .last()
                .returns(40L, SweepResults.TrialResult::parameters);
    }

    @Test
    void onSlurmTheFinalRunWaitsForEveryTrialHoweverThatEnds() {
        Sweep sweep = SweepFixtures.plan(dataset("data"), temp.resolve("sweep"), "", "lr=0.001..0.01:4");
        sweep.create();
        SweepFixtures.runJob(sweep, "trial-2");
        List<String> submitted = new ArrayList<>();
        SlurmRunner slurm = new SlurmRunner(new SweepBatch(sweep), command -> {
            if (!command.contains("--parsable")) {
                return command.get(0).equals("scontrol") ? "MaxArraySize = 2" : "";
            }
            submitted.add(command.stream()
                    .filter(word -> word.matches("--(array|dependency)=.*"))
                    .collect(Collectors.joining(" ")));
            return Integer.toString(100 + submitted.size());
        });

        SlurmRequest.Limits limits = new SlurmRequest.Limits("", "30");
        slurm.submit(new SlurmRequest(limits, limits, limits, "", "", "1G", 1, Optional.of(temp)), new GpuSetup(temp));

        assertThat(submitted)
                .containsExactly(
                        "--array=0-1",
                        "--array=0-0",
                        "--array=0-0 --dependency=afterany:101:102",
                        "--dependency=afterany:101:102:103");
        assertThat(sweep.path().resolve("slurm/trial-1.sh")).content().contains("items=('trial-1' 'trial-3')");
    }
}
