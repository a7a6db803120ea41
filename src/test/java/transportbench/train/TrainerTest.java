package transportbench.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import transportbench.Fixtures;
import transportbench.analysis.Scores;
import transportbench.base.ProgressMonitor;
import transportbench.dataset.Dataset;
import transportbench.evaluation.Evaluation;
import transportbench.field.FlowCase;
import transportbench.io.AtomicFiles;
import transportbench.model.inference.Surrogate;
import transportbench.model.zoo.Models;
import transportbench.run.EpochRecord;
import transportbench.run.Run;
import transportbench.run.RunDevice;
import transportbench.run.RunManifest;
import transportbench.run.TrainingPlan;
import transportbench.run.config.ResolvedDevice;
import transportbench.run.config.ScalingMode;
import transportbench.run.config.TrainingOption;
import transportbench.run.config.TrainingOptions;
import transportbench.task.Split;

class TrainerTest {
    @TempDir
    Path temp;

    private Dataset dataset;

    @BeforeEach
    void makeData() {
        dataset = Fixtures.dataset(temp.resolve("data"), 12);
    }

    private Run train(String name, String model, TrainingOptions options) {
        return Fixtures.train(dataset, model, options, temp.resolve(name));
    }

    static ProgressMonitor stoppingAfter(int steps) {
        AtomicInteger asked = new AtomicInteger();
        return new ProgressMonitor() {
            @Override
            public void report(int done, double underWay, int total, String detail) {}

            @Override
            public boolean stopRequested() {
                return asked.incrementAndGet() > steps;
            }
        };
    }

    @ParameterizedTest
    @MethodSource("transportbench.train.StepSchedulerTest#networks")
    void aNetworkLearnsAndItsSeedFixesItsWeights(String model) {
        Run first = train("first", model, Fixtures.small(20).with(TrainingOption.SEED, 7));
        assertThat(first.history()).hasSize(20);
        assertThat(first.history().get(19).trainLoss())
                .isLessThan(first.history().get(0).trainLoss() / 2);
        assertThat(Fixtures.weights(train("again", model, Fixtures.small(20).with(TrainingOption.SEED, 7))
                        .folder()))
                .isEqualTo(Fixtures.weights(first.folder()));
        assertThat(Fixtures.weights(train("other", model, Fixtures.small(20).with(TrainingOption.SEED, 8))
                        .folder()))
                .isNotEqualTo(Fixtures.weights(first.folder()));
    }

    @Test
    void aRunResumedMidEpochMatchesAnUninterruptedOne() {
        TrainingOptions options = Fixtures.small(6)
                .with(TrainingOption.VALIDATION, 0.2)
                .with(TrainingOption.BATCH, 3)
                .with(TrainingOption.CURRICULUM, true);
        Run uninterrupted = train("whole", "fno", options);
        Path folder =
                Fixtures.plan(dataset, "fno", options, temp.resolve("broken")).folder();
        int starts = 1;
        while (!Trainer.run(Run.open(folder), stoppingAfter(4))) {
            starts++;
        }
        assertThat(starts).isEqualTo(5);
        assertThat(Fixtures.weights(folder)).isEqualTo(Fixtures.weights(uninterrupted.folder()));
        assertThat(Run.open(folder).history())
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("seconds")
                .isEqualTo(uninterrupted.history());
    }

    @Test
    void testCasesAffectNeitherTheNormaliserNorTheWeights() {
        TrainingOptions options = Fixtures.small(8).with(TrainingOption.VALIDATION, 0.2);
        Run clean = train("clean", "unet", options);
        for (int index : clean.manifest().split().test()) {
            FlowCase poisoned = dataset.read(index);
            poisoned.fields().values().forEach(values -> Arrays.fill(values, 1e6f));
            dataset.write(index, poisoned);
        }
        Run poisoned = train("poisoned", "unet", options);
        assertThat(poisoned.manifest().normaliser()).isEqualTo(clean.manifest().normaliser());
        assertThat(Fixtures.weights(poisoned.folder())).isEqualTo(Fixtures.weights(clean.folder()));
    }

    @Test
    void theWeightsKeptAreThoseOfTheBestValidationEpoch() {
        // Validation cases that mirror the training cases get worse as those are learned, so the best epoch is early.
        for (int index : Split.standard(Fixtures.TASK, dataset.cases())
                .withValidation(0.2)
                .validation()) {
            FlowCase flow = dataset.read(index);
            flow.fields().values().forEach(ArrayUtils::reverse);
            ArrayUtils.reverse(flow.domain().fluid());
            dataset.write(index, flow);
        }
        Run run = train(
                "run",
                "fno",
                Fixtures.small(30)
                        .with(TrainingOption.VALIDATION, 0.2)
                        .with(TrainingOption.SCALING, ScalingMode.PAPER));
        EpochRecord best = run.history().stream()
                .min(Comparator.comparing(EpochRecord::validationLoss))
                .orElseThrow();
        assertThat(run.manifest().outcome().keptEpoch())
                .isEqualTo(best.number())
                .isLessThan(30);
        try (Surrogate surrogate = run.load()) {
            Scores scores = Scores.of(
                    run.manifest().normaliser(),
                    run.manifest().split().validation().stream().map(dataset::read),
                    surrogate::predict);
            assertThat(scores.overall().mse()).isCloseTo(best.validationLoss(), withinPercentage(0.1));
        }
    }

    @Test
    void aMovedRunStillPredictsAfterItsDatasetIsDeleted() throws IOException {
        Run run = train("run", "unet", Fixtures.small(2).with(TrainingOption.FOURIER, true));
        FlowCase reference = dataset.read(3);
        float[] before;
        try (Surrogate surrogate = run.load()) {
            before = surrogate.predict(reference).values("rho");
        }
        Path moved = Files.move(
                run.folder(), Files.createDirectories(temp.resolve("far/away")).resolve("run"));
        Fixtures.dataset(temp.resolve("far/data"), 3);
        assertThat(Run.open(moved).dataset().cases()).isEqualTo(dataset.cases());
        AtomicFiles.delete(dataset.folder());
        try (Surrogate surrogate = Run.open(moved).load()) {
            assertThat(surrogate.predict(reference).values("rho")).isEqualTo(before);
        }
    }

    @Test
    void aCompactRunIsSmallAndNamesNoAbsolutePath() {
        Run full = train("full", "fno", Fixtures.small(3));
        Trainer.run(
                TrainingPlan.of(dataset, Models.named("fno"), Fixtures.small(3)).create(temp.resolve("compact"), true),
                ProgressMonitor.NONE);
        Run compact = Run.open(temp.resolve("compact"));
        assertThat(compact.manifest().dataset().paths()).containsExactly("../data");
        assertThat(compact.folder().resolve("state.safetensors")).doesNotExist();
        assertThat(Fixtures.weights(compact.folder()).length)
                .isLessThan(Fixtures.weights(full.folder()).length * 2 / 3);
        assertThat(Evaluation.of(compact, dataset).test().overall().relativeL2())
                .isCloseTo(Evaluation.of(full, dataset).test().overall().relativeL2(), withinPercentage(1));
    }

    @Test
    void runningOutOfMemoryNamesAChunkThatWasFoundToFit() {
        Run run = Fixtures.plan(dataset, "fno", Fixtures.small(2).with(TrainingOption.BATCH, 16), temp.resolve("run"));
        RuntimeException cause = new IllegalStateException();
        assertThat(Trainer.outOfMemory(run, chunk -> chunk <= 5, cause))
                .hasMessageContaining("with 16 cases at once; it fits with 4")
                .hasMessageContaining("'resume " + run.folder() + " --chunk 4'");
        assertThat(Trainer.outOfMemory(run, chunk -> false, cause)).hasMessageContaining("not even one fits");
    }

    @Test
    void changingTheThreadCountKeepsTheChunkAndRecordsTheEarlierCount() {
        Path folder = Fixtures.plan(
                        dataset, "fno", Fixtures.small(2).with(TrainingOption.CHUNK, 2), temp.resolve("run"))
                .folder();
        Trainer.run(Run.open(folder), stoppingAfter(1));
        new RunDevice(Run.open(folder))
                .moveTo(TrainingOptions.NONE.with(TrainingOption.THREADS, 2), ResolvedDevice::unchecked);
        RunManifest moved = Run.open(folder).manifest();
        assertThat(List.of(
                        moved.compute().threads(),
                        moved.compute().chunk(),
                        moved.earlierCompute().get(0).threads()))
                .containsExactly(2, 2, 1);
    }
}
