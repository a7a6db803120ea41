package transportbench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import transportbench.Fixtures;
import transportbench.benchmark.Study;
import transportbench.dataset.Dataset;
import transportbench.field.FlowCase;
import transportbench.importer.ImportFixtures;
import transportbench.io.AtomicFiles;
import transportbench.model.Preset;
import transportbench.model.inference.Surrogate;
import transportbench.model.inference.TorchScriptSurrogate;
import transportbench.model.zoo.Models;
import transportbench.run.Run;
import transportbench.run.RunExporter;
import transportbench.run.TrainingPlan;
import transportbench.run.config.ScalingMode;
import transportbench.run.config.TrainingOption;
import transportbench.run.config.TrainingOptions;
import transportbench.task.FreestreamLaw;
import transportbench.task.scaling.PaperNormaliser;

class ScalingCommandsTest {
    private static final TrainingOptions FEW_SHOTS = TrainingOptions.NONE.with(TrainingOption.SHOTS, 6);

    @TempDir
    Path temp;

    private static Dataset shipped(String task) {
        return Dataset.open(Fixtures.SAMPLES.resolve(task));
    }

    @Test
    void onlyThePaperPresetDefaultsToThePapersScaling() {
        TrainingOptions paper = TrainingOptions.NONE.with(TrainingOption.PRESET, Preset.PAPER);
        assertThat(List.of(TrainingOptions.NONE, paper, paper.with(TrainingOption.SCALING, "physical")).stream()
                        .map(settings -> TrainingPlan.of(shipped("cavity"), Models.named("ae"), settings))
                        .map(plan -> plan.config().scaling()))
                .containsExactly(ScalingMode.PHYSICAL, ScalingMode.PAPER, ScalingMode.PHYSICAL);
        assertThat(List.of(Map.<String, String>of(), Map.of("preset", "paper"), Map.of("scaling", "paper")).stream()
                        .map(options -> Study.plan(temp.resolve("new"), options))
                        .map(study -> study.spec().scaling()))
                .containsExactly(ScalingMode.PHYSICAL, ScalingMode.PAPER, ScalingMode.PAPER);
    }

    @Test
    void aStudyOfTheFirstFormatResumesWithThePapersScaling() {
        ImportFixtures.write(temp.resolve("study.json"), """
                {"format_version": 1, "tasks": ["cavity"], "models": ["ae"], "seeds": 1, "preset": "quick",
                 "epochs": 0, "quality": null, "device": "cpu", "threads": 1}""");
        assertThat(Study.plan(temp, Map.of("preset", "quick")).spec().scaling()).isEqualTo(ScalingMode.PAPER);
    }

    @Test
    void bothScalingsAreScoredInThePapersNormalisation() {
        Dataset cylinder = shipped("cylinder");
        PaperNormaliser physical = Fixtures.plan(cylinder, "mean", FEW_SHOTS, temp.resolve("a"))
                .manifest()
                .normaliser();
        assertThat(Fixtures.plan(cylinder, "mean", FEW_SHOTS.with(TrainingOption.SCALING, "paper"), temp.resolve("b"))
                        .manifest()
                        .normaliser())
                .isEqualTo(physical);
    }

    /** The learning rate is so large that the network's raw output ends far outside the range of the data. */
    @ParameterizedTest
    @ValueSource(strings = {"cylinder", "double-cone"})
    void aDivergedNetworkPredictsBoundedPositiveValuesAndItsExportAgrees(String task) throws IOException {
        Dataset dataset = shipped(task);
        TrainingOptions unstable = Fixtures.small(1)
                .with(TrainingOption.SHOTS, 2)
                .with(TrainingOption.SCHEDULE, "constant")
                .with(TrainingOption.LR, 0.1);
        Run run = Fixtures.train(dataset, "deeponet", unstable, temp.resolve("run"));
        Path file = Files.write(temp.resolve("model.pt"), RunExporter.torchScript(run));
        FlowCase reference = dataset.read(30);
        try (Surrogate original = run.load();
                Surrogate exported = new TorchScriptSurrogate(AtomicFiles.read(file), "exported", run.task())) {
            FlowCase prediction = original.predict(reference);
            FlowCase exportedPrediction = exported.predict(reference);
            for (String field : List.of("rho", task.equals("cylinder") ? "T" : "p")) {
                double[] values = prediction.field(field).fluidValues().toArray();
                double largest = reference.field(field).fluidValues().max().orElseThrow();
                assertThat(Arrays.stream(values).min().orElseThrow()).isPositive();
                assertThat(Arrays.stream(values).max().orElseThrow()).isLessThan(20 * largest);
                assertThat(exportedPrediction.field(field).fluidValues().toArray())
                        .containsExactly(values, within(1e-3 * largest));
            }
        }
    }

    @Test
    void aRunWithoutItsDatasetWarnsOfExtrapolationAndKeepsTheFreestream() throws IOException {
        Path data = temp.resolve("data");
        PathUtils.copyDirectory(Fixtures.SAMPLES.resolve("double-cone"), data);
        Run run = Fixtures.train(Dataset.open(data), "pod", TrainingOptions.NONE, temp.resolve("run"));
        PathUtils.deleteDirectory(data);
        Path out = temp.resolve("out");
        assertThat(CommandRun.of("predict", run.folder(), "--ma", 6, "--re", 2100000, "--t-inf", 45, "--out", out)
                        .err())
                .contains("extrapolates on 1 case", "No training case is near");
        double speed = 6 * Math.sqrt(1.4 * 296.8 * 45);
        assertThat((double) Dataset.open(out).read(0).values("u")[16 * 384 + 20])
                .isCloseTo(speed, within(2.0));
    }

    @Test
    void aMappingStatesTheFreestreamAndItsNamesAreChecked() {
        Path sweep = temp.resolve("sweep");
        for (String knudsen : List.of("0.1", "0.2", "0.4")) {
            ImportFixtures.write(
                    sweep.resolve("Kn" + knudsen + ".csv"),
                    ImportFixtures.csv().replace(".25\n", knudsen.substring(1) + "\n"));
        }
        Path mapping = temp.resolve("mapping.json");
        CommandRun.output("import", sweep, "--draft", mapping);
        Fixtures.replace(mapping, "\"entries\"", "\"freestream\": {\"rho\": {\"mach\": -1}}, \"entries\"");
        Path data = temp.resolve("data");
        CommandRun.of("import", sweep, "--mapping", mapping, "--out", data).failsWith("freestream", "mach", "kn");
        Fixtures.replace(mapping, "\"mach\"", "\"kn\"");
        CommandRun.output("import", sweep, "--mapping", mapping, "--out", data);
        Run run = Fixtures.plan(Dataset.open(data), "mean", TrainingOptions.NONE, temp.resolve("run"));
        assertThat(Run.open(run.folder())
                        .manifest()
                        .physicalScaling()
                        .get(0)
                        .freestream()
                        .factors())
                .containsExactly(new FreestreamLaw.Factor("kn", 0, -1));
    }
}
