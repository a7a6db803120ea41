package transportbench.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import transportbench.Fixtures;
import transportbench.dataset.Dataset;
import transportbench.field.FlowCase;
import transportbench.field.Grid;
import transportbench.format.NpzWriter;
import transportbench.io.Json;
import transportbench.model.inference.Surrogate;
import transportbench.run.Run;
import transportbench.run.RunExporter;
import transportbench.run.config.TrainingOptions;

/**
 * Checks that NumPy, h5py, VTK and PyTorch read the exported files, and that a PyTorch model can be imported. It is not
 * part of {@code mvn verify}; run it with {@code mvn test -Dtest=ExchangeValidation -Dpython=PATH}.
 */
class ExchangeValidation {
    @TempDir
    Path temp;

    @ParameterizedTest
    @CsvSource({
        "cylinder, npz",
        "cylinder, h5",
        "cylinder, vtk",
        "double-cone, npz",
        "double-cone, h5",
        "double-cone, vtk"
    })
    void eachFormatsOwnReaderFindsOurValues(String task, String extension) throws IOException {
        Path folder = Fixtures.SAMPLES.resolve(task);
        Path file = temp.resolve("flow." + extension);
        ExchangeProcesses.transportbench("export", folder, "--case", 3, "--out", file);
        JsonNode arrays = ExchangeProcesses.python("read", file);

        FlowCase flow = Dataset.open(folder).read(3);
        Grid grid = flow.domain().grid();
        flow.fields().forEach((name, values) -> assertPlane(arrays, name, grid, cell -> values[cell], 0));
        assertPlane(arrays, "mask", grid, cell -> flow.domain().fluid()[cell] ? 1 : 0, 0);
        // The HDF5 export rounds the coordinates of a curved grid.
        double rounding = extension.equals("h5") ? 1e-6 * grid.bounds().width() : 0;
        assertPlane(arrays, "x", grid, cell -> grid.position(cell).getX(), rounding);
        assertPlane(arrays, "y", grid, cell -> grid.position(cell).getY(), rounding);
        flow.conditions()
                .values()
                .forEach((name, value) ->
                        assertThat(numbers(arrays.get(name).get("values"))).containsExactly(value));
    }

    @Test
    void pytorchReproducesEveryRunsPrediction() throws IOException {
        List<Run> runs = new ArrayList<>();
        for (String task : List.of("airfoil", "cavity", "cylinder", "double-cone")) {
            runs.addAll(Fixtures.sampleRuns(task));
            runs.add(Fixtures.train(
                    Dataset.open(Fixtures.SAMPLES.resolve(task)),
                    "pod",
                    TrainingOptions.NONE,
                    temp.resolve("runs/" + task + "-pod")));
        }
        for (Run run : runs) {
            Path folder = Files.createDirectory(temp.resolve(run.name()));
            Files.write(folder.resolve("model.pt"), RunExporter.torchScript(run));
            Json.write(folder.resolve("normaliser.json"), run.manifest().normaliser());
            try (Surrogate model = run.load()) {
                List<FlowCase> flows = run.manifest().split().test().stream()
                        .limit(2)
                        .map(run.dataset()::read)
                        .map(model::predict)
                        .toList();
                NpzWriter.write(folder.resolve("flows.npz"), flows, index -> true);
            }
        }
        JsonNode worst = ExchangeProcesses.python("replay", temp);
        assertThat(runs).map(Run::name).allSatisfy(name -> {
            double[] errors = numbers(worst.get(name));
            System.out.printf(
                    "%-30s alone %.1e, batch %.1e, float32 parameters %.1e%n", name, errors[0], errors[1], errors[2]);
            assertThat(DoubleStream.of(errors)).as(name).allMatch(error -> error < 1e-5);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"cavity", "cylinder"})
    void aModelTrainedInPytorchScoresTheSameHere(String task) throws IOException {
        Path dataset = Fixtures.SAMPLES.resolve(task);
        ExchangeProcesses.transportbench("export", dataset, "--all", "--out", temp.resolve("cases.npz"));
        JsonNode pytorch =
                ExchangeProcesses.python("train", temp, Fixtures.SAMPLES.resolve("runs/" + task + "-fno/run.json"));
        Path program = temp.resolve("program");
        Path recorded = temp.resolve("recorded");
        ExchangeProcesses.transportbench(
                "import", temp.resolve("model.pt"), "--dataset", dataset, "--trust", "--out", program);
        ExchangeProcesses.transportbench(
                "import", temp.resolve("predictions"), "--dataset", dataset, "--out", recorded);
        JsonNode entries =
                new ObjectMapper().readTree(ExchangeProcesses.transportbench("evaluate", program, recorded, "--json"));

        assertThat(entries).hasSize(2);
        for (JsonNode entry : entries) {
            for (String metric : List.of("mae", "mse", "relative_l2")) {
                double workbench = entry.get("test").get(metric).asDouble();
                System.out.printf(
                        "%-8s %-11s %.9f here, %.9f there%n",
                        task, metric, workbench, pytorch.get(metric).asDouble());
                assertThat(workbench).isCloseTo(pytorch.get(metric).asDouble(), withinPercentage(1e-3));
            }
        }
    }

    private static void assertPlane(
            JsonNode arrays, String name, Grid grid, IntToDoubleFunction expected, double tolerance) {
        assertThat(numbers(arrays.get(name).get("shape"))).as(name).containsExactly(grid.rows(), grid.columns());
        assertThat(numbers(arrays.get(name).get("values")))
                .as(name)
                .containsExactly(
                        IntStream.range(0, grid.cells()).mapToDouble(expected).toArray(), within(tolerance));
    }

    private static double[] numbers(JsonNode list) {
        return list.valueStream().mapToDouble(JsonNode::asDouble).toArray();
    }
}
