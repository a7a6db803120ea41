package transportbench.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import transportbench.Fixtures;
import transportbench.HandWrittenModule;
import transportbench.ModuleFixtures;
import transportbench.base.ProgressMonitor;
import transportbench.base.UserException;
import transportbench.dataset.Dataset;
import transportbench.model.inference.Surrogate;
import transportbench.model.inference.TorchScriptSurrogate;
import transportbench.run.EpochRecord;
import transportbench.run.Run;
import transportbench.run.RunExporter;
import transportbench.run.config.ScalingMode;
import transportbench.run.config.TrainingOption;
import transportbench.run.config.TrainingOptions;
import transportbench.tensor.device.Precision;

class ModuleTrainingTest {
    /** With the paper's scaling and this batch, an epoch has two steps, and an output can take any value. */
    private static final TrainingOptions OPTIONS = TrainingOptions.NONE
            .with(TrainingOption.THREADS, 1)
            .with(TrainingOption.EPOCHS, 6)
            .with(TrainingOption.BATCH, 5)
            .with(TrainingOption.SCALING, ScalingMode.PAPER);

    @TempDir
    Path temp;

    private Dataset dataset;

    @BeforeEach
    void makeData() {
        dataset = Fixtures.dataset(temp.resolve("data"), 12);
    }

    private Run plan(String name, HandWrittenModule module, TrainingOptions options, boolean compact) {
        return ModuleFixtures.plan(dataset, module.write(temp.resolve("mine.pt")), options)
                .create(temp.resolve(name), compact);
    }

    private Run train(String name, HandWrittenModule module, TrainingOptions options) {
        return finish(plan(name, module, options, false));
    }

    private static Run finish(Run run) {
        Trainer.run(run, ProgressMonitor.NONE);
        return Run.open(run.folder());
    }

    /** Returns a module whose output is the number of training steps that it has taken. */
    private static HandWrittenModule stepCounter() {
        return HandWrittenModule.linear("if self.training:\n  torch.add_(self.seen, 1)\ny = y * 1e-6 + self.seen")
                .counter("seen");
    }

    private long stepsSeen(Run run) {
        try (Surrogate model = run.load()) {
            return Math.round(run.manifest()
                    .encoder()
                    .encode(model.predict(dataset.read(0)))
                    .fields()
                    .values()[0]);
        }
    }

    @ParameterizedTest
    @EnumSource(Precision.class)
    void aModuleWithBatchNormDropoutAndABufferResumesToTheSameWeights(Precision precision) {
        TrainingOptions options = OPTIONS.with(TrainingOption.VALIDATION, 0.2)
                .with(TrainingOption.BATCH, 3)
                .with(TrainingOption.PRECISION, precision);
        Run unbroken = train("whole", HandWrittenModule.withEverything(0), options);
        Path folder = plan("broken", HandWrittenModule.withEverything(0), options, false)
                .folder();

        int starts = 1;
        while (!Trainer.run(Run.open(folder), TrainerTest.stoppingAfter(4))) {
            starts++;
        }

        assertThat(starts).isEqualTo(5);
        assertThat(Fixtures.weights(folder)).isEqualTo(Fixtures.weights(unbroken.folder()));
        assertThat(Run.open(folder).history())
                .map(EpochRecord::validationLoss)
                .isEqualTo(unbroken.history().stream()
                        .map(EpochRecord::validationLoss)
                        .toList());
    }

    @Test
    void dropoutDrawsAnewInEachStepAndForEachSeed() {
        // One full batch and no learning to speak of leave dropout as the only cause of a change in the loss.
        TrainingOptions frozen = OPTIONS.with(TrainingOption.SHOTS, 1).with(TrainingOption.LR, 1e-12);
        HandWrittenModule module = HandWrittenModule.linear("y = torch.dropout(y, 0.5, self.training)");

        assertThat(Stream.of(0, 1)
                        .flatMap(seed ->
                                train("seed" + seed, module, frozen.with(TrainingOption.SEED, seed)).history().stream())
                        .map(EpochRecord::trainLoss))
                .hasSize(12)
                .doesNotHaveDuplicates();
    }

    /** Each module is the same linear map, so a wrong gradient for either use or either part would show. */
    @Test
    void sharedAndComplexWeightsLearnAsPlainOnesDo() {

        Run plain = train(
                "plain",
                new HandWrittenModule("return torch.conv2d(x[:, 0:2] + x[:, 2:4], self.a)").parameter("a", 10, 2, 1, 1),
                OPTIONS);
        Run shared = train(
                "shared",
                new HandWrittenModule("return torch.conv2d(x[:, 0:2], self.a) + torch.conv2d(x[:, 2:4], self.b)")
                        .parameter("a", 10, 2, 1, 1)
                        .shared("b", "a"),
                OPTIONS);
        Run complex = train("complex", new HandWrittenModule("""
                        y = torch.unsqueeze(torch.complex(x[:, 0] + x[:, 2], -x[:, 1] - x[:, 3]), 1)
                        return torch.real(y * self.a)""").complexParameter("a", 10, 1, 1), OPTIONS);

        float[] expected = learned(plain);
        assertThat(plain.history().get(5).trainLoss())
                .isLessThan(plain.history().get(0).trainLoss());
        assertThat(learned(shared)).containsExactly(expected, within(1e-5f));
        assertThat(learned(complex)).containsExactly(expected, within(1e-5f));
    }

    /** The products are large enough to take another kernel on some processors. The views need a contiguous result. */
    @Test
    void aWideLinearLayerLearnsAsItsMatrixProductDoes() {
        List<Run> runs = Stream.of("torch.linear(%s, self.%s)", "torch.matmul(%s, torch.t(self.%s))")
                .map(product -> train(
                        "run" + product.length(),
                        new HandWrittenModule("""
                                y = torch.tanh(%s)
                                y = torch.view(%s, [-1, 9, 14, 20, 10])
                                return torch.permute(torch.mean(y, [3]), [0, 3, 1, 2])""".formatted(
                                                product.formatted("torch.permute(x, [0, 2, 3, 1])", "a"),
                                                product.formatted("y", "b")))
                                .parameter("a", 64, 4)
                                .parameter("b", 200, 64),
                        OPTIONS))
                .toList();

        assertThat(learned(runs.get(0))).containsExactly(learned(runs.get(1)), within(1e-4f));
        assertExportPredictsAs(runs.get(0));
    }

    private static float[] learned(Run run) {
        return run.readCheckpoint().orElseThrow().get("p.0").values();
    }

    @Test
    void theLatestWeightsASnapshotAndTheBestEpochEachHaveTheirOwnBuffers() {
        Run run = train("run", stepCounter(), OPTIONS);
        assertThat(stepsSeen(run)).isEqualTo(12);
        assertThat(stepsSeen(run.asOf(2))).isEqualTo(4);

        // The count only moves away from the targets, so the first epoch is the best. Validation adds nothing to it.
        Run validated = train("validated", stepCounter(), OPTIONS.with(TrainingOption.VALIDATION, 0.2));
        assertThat(validated.manifest().outcome().keptEpoch()).isEqualTo(1);
        assertThat(stepsSeen(validated)).isEqualTo(2);
    }

    @Test
    void aCompactRunKeepsItsBuffersAndDropsTheDebuggingRecords() {
        Path file = stepCounter()
                .with("m/code/__torch__.py.debug_pkl", "/home/author")
                .write(temp.resolve("mine.pt"));
        Run run = finish(ModuleFixtures.plan(dataset, file, OPTIONS).create(temp.resolve("run"), true));

        assertThat(stepsSeen(run)).isEqualTo(12);
        assertThat(run.externalModelFile().orElseThrow())
                .content(StandardCharsets.ISO_8859_1)
                .doesNotContain("author");
    }

    @Test
    void anExportPredictsAsItsRunDoes() {
        assertExportPredictsAs(train("run", HandWrittenModule.withEverything(0), OPTIONS));
    }

    private void assertExportPredictsAs(Run run) {
        try (Surrogate ours = run.load();
                Surrogate exported = new TorchScriptSurrogate(RunExporter.torchScript(run), "export", run.task())) {
            assertThat(exported.predict(dataset.read(3)).values("rho"))
                    .containsExactly(ours.predict(dataset.read(3)).values("rho"), within(1e-5f));
        }
    }

    @Test
    void aFailureInTheMiddleOfTrainingGivesTheModulesReason() {
        Run run = plan(
                "run",
                HandWrittenModule.linear(
                        "if torch.size(y, 0) == 5:\n  ops.prim.RaiseException(\"five\", \"ValueError\")"),
                OPTIONS,
                false);

        assertThatThrownBy(() -> finish(run))
                .isInstanceOf(UserException.class)
                .hasMessageContainingAll("mine.pt fails in training", "five");
    }

    @Test
    void splittingABatchWarnsOnlyIfTheModuleTakesItsStatistics() {
        TrainingOptions split = OPTIONS.with(TrainingOption.CHUNK, 3);
        Path file = temp.resolve("mine.pt");

        assertThat(ModuleFixtures.plan(
                                dataset, HandWrittenModule.withEverything(0).write(file), split)
                        .warnings())
                .singleElement()
                .asString()
                .contains("chunks of 3");
        assertThat(ModuleFixtures.plan(dataset, stepCounter().write(file), split)
                        .warnings())
                .isEmpty();
    }
}
