package transportbench.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static transportbench.importer.ImportFixtures.npy;
import static transportbench.importer.ImportFixtures.npz;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import transportbench.Fixtures;
import transportbench.base.UserException;
import transportbench.dataset.ArrayRole;
import transportbench.dataset.Dataset;
import transportbench.dataset.ImportMapping;
import transportbench.dataset.MappingEntry;
import transportbench.field.Conditions;
import transportbench.field.Domain;
import transportbench.field.FlowCase;
import transportbench.field.Quantity;
import transportbench.model.inference.OnnxSurrogate;
import transportbench.model.inference.Surrogate;
import transportbench.model.inference.TorchScriptSurrogate;
import transportbench.run.ModuleShapes;
import transportbench.run.Run;
import transportbench.run.RunExporter;
import transportbench.run.config.TrainingOption;
import transportbench.run.config.TrainingOptions;

/** Checks fields that models are given, on data whose solution is the running sum of a random input along each row. */
class InputFieldTest {
    private static final int CASES = 120;
    private static final int ROWS = 4;
    private static final int COLUMNS = 6;

    @TempDir
    static Path temp;

    private static Dataset dataset;
    private static Run pod;

    private static double input(int index, int row, int column) {
        return new SplittableRandom(1000L * index + 10L * row + column).nextInt(2);
    }

    private static double solution(int index, int row, int column) {
        return IntStream.rangeClosed(0, column)
                .mapToDouble(k -> input(index, row, k))
                .sum();
    }

    private static Path source(String name, int cases, double factor) {
        return npz(
                temp.resolve(name + ".npz"),
                Map.of(
                        "x", npy(at -> factor * input(at[0], at[2], at[3]), cases, 1, ROWS, COLUMNS),
                        "y", npy(at -> solution(at[0], at[1], at[2]), cases, ROWS, COLUMNS)));
    }

    @BeforeAll
    static void importAndFit() {
        dataset = ImportFixtures.load(source("operator", CASES, 1), temp.resolve("data"));
        pod = Fixtures.train(dataset, "pod", TrainingOptions.NONE, temp.resolve("pod"));
    }

    private static double testError(Run run) {
        double sum = 0;
        try (Surrogate model = run.load()) {
            for (int index : run.manifest().split().test()) {
                FlowCase reference = dataset.read(index);
                float[] predicted = model.predict(reference).values("solution");
                for (int cell = 0; cell < predicted.length; cell++) {
                    sum += Math.pow(predicted[cell] - reference.values("solution")[cell], 2);
                }
            }
        }
        return Math.sqrt(sum / (run.manifest().split().test().size() * ROWS * COLUMNS));
    }

    @Test
    void anOperatorFileGivesAnInputAndASolution() {
        FlowCase flow = dataset.read(7);
        ImportFixtures.assertFieldEquals(flow, "input", (row, column) -> input(7, row, column));
        ImportFixtures.assertFieldEquals(flow, "solution", (row, column) -> solution(7, row, column));
        assertThat(dataset.task().fields().learned()).extracting(Quantity::name).containsExactly("solution");
        assertThat(ModuleShapes.of(dataset).conditions()).containsExactly(-1, 0);
        assertThat(ModuleShapes.of(dataset).geometry()).containsExactly(-1, 2, ROWS, COLUMNS);
        assertThat(dataset.manifest().formatVersion()).isEqualTo(3);
        assertThat(pod.manifest().formatVersion()).isEqualTo(3);
    }

    @Test
    void inputsAreScaledFromTheTrainingCasesAndACaseNumberIsNoExtrapolation() {
        double mean = pod.manifest().split().train().stream()
                .flatMapToDouble(index -> dataset.read(index).field("input").fluidValues())
                .average()
                .orElseThrow();
        assertThat(pod.manifest().normaliser().inputs().get(0).offset()).isCloseTo(mean, within(1e-12));
        assertThat(pod.manifest().coverage(List::of).extrapolations(new Conditions(Map.of("case", 1e4))))
                .isEmpty();
    }

    @Test
    void theFingerprintCoversTheInputs() {
        assertThat(ImportFixtures.load(source("once", 3, 1), temp.resolve("once"))
                        .fingerprint())
                .isNotEqualTo(ImportFixtures.load(source("twice", 3, 2), temp.resolve("twice"))
                        .fingerprint());
    }

    /** A model that ignores the input can do no better than a root mean square error of about 0.94. */
    @Test
    void modelsUseTheInput() {
        assertThat(testError(pod)).isLessThan(1e-3);
        for (String model : List.of("unet", "deeponet", "pyramid")) {
            TrainingOptions options = Fixtures.small(25).with(TrainingOption.BATCH, 16);
            assertThat(testError(Fixtures.train(dataset, model, options, temp.resolve(model))))
                    .as(model)
                    .isLessThan(0.6);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"fno", "vit", "ae", "pt"})
    void theOtherNetworksRespondToTheInput(String name) {
        Run run = Fixtures.train(dataset, name, Fixtures.small(1).with(TrainingOption.BATCH, 48), temp.resolve(name));
        try (Surrogate model = run.load()) {
            Conditions conditions = dataset.cases().get(0);
            assertThat(model.predict(conditions, dataset.read(0).domain()).values("solution"))
                    .isEqualTo(model.predict(
                                    dataset.cases().get(9), dataset.read(0).domain())
                            .values("solution"))
                    .isNotEqualTo(
                            model.predict(conditions, dataset.read(1).domain()).values("solution"));
        }
    }

    @Test
    void aModelRefusesACaseWithoutItsInput() {
        try (Surrogate model = pod.load()) {
            assertThatThrownBy(() -> model.predict(dataset.cases().get(0), Domain.allFluid(dataset.grid())))
                    .isInstanceOf(UserException.class)
                    .hasMessageContaining("need the input field input");
        }
    }

    @Test
    void aFileGivesTheInputsOfNewCases() {
        Path file = npz(
                temp.resolve("new.npz"),
                Map.of("input", npy(at -> input(500 + at[0], at[1], at[2]), 2, ROWS, COLUMNS)));
        try (InputFile given = InputFile.open(file, pod.task(), dataset.grid());
                Surrogate model = pod.load()) {
            FlowCase flow = model.predict(dataset.cases().get(0), given.applyTo(Domain.allFluid(dataset.grid()), 1));
            ImportFixtures.assertFieldEquals(flow, "solution", (row, column) -> solution(501, row, column));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void exportsCarryTheInputs(boolean log) {
        Path file = source("export-" + log, 12, 50);
        MappingEntry input =
                new MappingEntry(ArrayRole.INPUT, "k", "x", "case,0,y,x", "", null, null, null, log, List.of(), "");
        MappingEntry shifted =
                new MappingEntry(ArrayRole.INPUT, "m", "y", "case,y,x", "", null, null, null, log, List.of(), "");
        Dataset data = ImportFixtures.load(
                file,
                ImportMapping.of(
                        "", List.of(input, shifted, MappingEntry.of(ArrayRole.FIELD, "h", "y", "case,y,x", ""))),
                temp.resolve("export-data-" + log));
        Run run = Fixtures.train(data, "pod", TrainingOptions.NONE, temp.resolve("export-run-" + log));
        FlowCase reference = data.read(run.manifest().split().firstTestCase());
        try (Surrogate own = run.load();
                Surrogate script = new TorchScriptSurrogate(RunExporter.torchScript(run), "script", run.task());
                Surrogate onnx = new OnnxSurrogate(RunExporter.onnx(run), "onnx", run.task())) {
            float[] expected = own.predict(reference).values("h");
            assertThat(script.predict(reference).values("h")).containsExactly(expected, within(1e-3f));
            assertThat(onnx.predict(reference).values("h")).containsExactly(expected, within(1e-3f));
        }
    }

    @Test
    void aSharedFieldMayBeListedFirstAndMarkedAsAnInput() {
        Path file = npz(
                temp.resolve("shared.npz"),
                Map.of(
                        "d", npy(at -> at[0], ROWS, COLUMNS),
                        "h", npy(at -> solution(at[0], at[1], at[2]), 3, ROWS, COLUMNS)));
        ImportMapping mapping = ImportMapping.of(
                "",
                List.of(
                        MappingEntry.of(ArrayRole.FIELD, "d", "d", "y,x", ""),
                        MappingEntry.of(ArrayRole.FIELD, "h", "h", "case,y,x", "")));
        assertThat(ImportFixtures.load(file, mapping, temp.resolve("learned")).size())
                .isEqualTo(3);
        Dataset marked = ImportFixtures.load(file, mapping.withInput("d"), temp.resolve("marked"));
        assertThat(marked.read(2).domain().input("d")[COLUMNS]).isEqualTo(1);
        assertThatThrownBy(() -> mapping.withInput("d").withInput("h").check())
                .hasMessageContaining("Every field is an input");
    }

    @Test
    void aSerialNumberInTheNamesReachesNoModel() {
        for (int k = 1; k <= 3; k++) {
            ImportFixtures.write(temp.resolve("serial/run" + k + ".csv"), ImportFixtures.csv());
        }
        Path folder = temp.resolve("serial");
        Dataset data = ImportFixtures.load(
                folder, ImportFixtures.draft(folder).mapping().withInput("T"), temp.resolve("serial-data"));
        assertThat(data.size()).isEqualTo(3);
        assertThat(data.task().modelParameters()).isEmpty();
    }
}
