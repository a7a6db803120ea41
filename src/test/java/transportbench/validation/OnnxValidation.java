package transportbench.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import transportbench.Fixtures;
import transportbench.base.ProgressMonitor;
import transportbench.dataset.Dataset;
import transportbench.field.FlowCase;
import transportbench.format.NpzWriter;
import transportbench.model.inference.Surrogate;
import transportbench.run.ExternalModelSource;
import transportbench.run.Run;
import transportbench.run.RunExporter;
import transportbench.run.config.TrainingOptions;
import transportbench.train.ExternalRunImporter;

/**
 * Checks ONNX files against PyTorch and Python's ONNX Runtime. It is not part of {@code mvn verify}; run it with
 * {@code mvn test -Dtest=OnnxValidation -Dpython=PATH}.
 */
class OnnxValidation {
    private static final String SCRIPT = "onnx_files.py";

    @TempDir
    Path temp;

    @ParameterizedTest
    @ValueSource(strings = {"airfoil", "cavity", "cylinder", "double-cone"})
    void pythonsOnnxRuntimeReproducesEveryRunsPrediction(String task) throws IOException {
        Dataset dataset = Dataset.open(Fixtures.SAMPLES.resolve(task));
        List<Run> runs = new ArrayList<>(Fixtures.sampleRuns(task));
        for (String model : List.of("mean", "pod", "pyramid")) {
            TrainingOptions options = model.equals("pyramid") ? Fixtures.small(2) : TrainingOptions.NONE;
            runs.add(Fixtures.train(dataset, model, options, temp.resolve("runs/" + task + "-" + model)));
        }
        for (Run run : runs) {
            Path folder = Files.createDirectory(temp.resolve(run.name()));
            Files.write(folder.resolve("model.onnx"), RunExporter.onnx(run));
            try (Surrogate model = run.load()) {
                List<FlowCase> flows = run.manifest().split().test().stream()
                        .limit(2)
                        .map(dataset::read)
                        .map(model::predict)
                        .toList();
                NpzWriter.write(folder.resolve("flows.npz"), flows, index -> true);
            }
        }
        JsonNode worst = ExchangeProcesses.script(SCRIPT, "replay", temp);
        assertThat(runs).map(Run::name).allSatisfy(name -> {
            double alone = worst.get(name).get(0).asDouble();
            double batch = worst.get(name).get(1).asDouble();
            System.out.printf("%-30s alone %.1e, batch %.1e%n", name, alone, batch);
            assertThat(Math.max(alone, batch)).as(name).isLessThan(1e-4);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"cavity", "cylinder"})
    void anOnnxFileFromPytorchScoresAsItsTorchScript(String task) throws IOException {
        Path data = Fixtures.SAMPLES.resolve(task);
        ExchangeProcesses.transportbench("export", data, "--all", "--out", temp.resolve("cases.npz"));
        System.out.println(ExchangeProcesses.script(
                SCRIPT, "train", temp, Fixtures.SAMPLES.resolve("runs/" + task + "-fno/run.json")));
        assertThat(temp.resolve("default.onnx.data")).isNotEmptyFile();

        List<String> files = List.of(
                "model.pt", "default.onnx", "any-batch.onnx", "older-exporter.onnx", "no-mask.onnx", "float64.onnx");
        Dataset dataset = Dataset.open(data);
        List<Object> command = new ArrayList<>(List.of("evaluate", "--json", "--trust"));
        for (String file : files) {
            Run run = ExternalModelSource.of(temp.resolve(file), dataset)
                    .create(temp.resolve("runs").resolve(file), dataset, TrainingOptions.NONE);
            ExternalRunImporter.run(run, ProgressMonitor.NONE);
            command.add(run.folder());
        }
        JsonNode entries = new ObjectMapper().readTree(ExchangeProcesses.transportbench(command.toArray()));

        assertThat(entries).hasSameSizeAs(files);
        for (int k = 0; k < files.size(); k++) {
            for (String metric : List.of("mae", "mse", "relative_l2")) {
                double expected = entries.get(0).get("test").get(metric).asDouble();
                double actual = entries.get(k).get("test").get(metric).asDouble();
                System.out.printf(
                        "%-8s %-19s %-11s %.9f, off by %.1e%n",
                        task, files.get(k), metric, actual, Math.abs(actual / expected - 1));
                assertThat(actual).isPositive().isCloseTo(expected, withinPercentage(1e-3));
            }
        }
    }
}
