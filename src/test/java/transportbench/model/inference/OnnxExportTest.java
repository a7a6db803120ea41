package transportbench.model.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import transportbench.Fixtures;
import transportbench.dataset.Dataset;
import transportbench.field.Conditions;
import transportbench.field.Domain;
import transportbench.field.Field;
import transportbench.field.FlowCase;
import transportbench.field.Grid;
import transportbench.model.Architecture;
import transportbench.model.ModelType;
import transportbench.model.zoo.Models;
import transportbench.run.Run;
import transportbench.run.RunExporter;
import transportbench.run.config.TrainingOptions;
import transportbench.tensor.graph.HostTensor;
import transportbench.tensor.onnx.OnnxSession;

/** Checks that an export, run in ONNX Runtime, predicts what its run does in libtorch. */
class OnnxExportTest {
    @TempDir
    static Path shared;

    private static Dataset dataset;

    @TempDir
    Path temp;

    @BeforeAll
    static void createDataset() {
        dataset = Fixtures.dataset(shared.resolve("data"), 6);
    }

    static Stream<String> models() {
        return Models.ALL.stream().map(ModelType::name);
    }

    private static void assertSamePrediction(Run run, Conditions conditions, Domain domain) {
        try (Surrogate ours = run.load();
                Surrogate exported = new OnnxSurrogate(RunExporter.onnx(run), "export", run.task())) {
            FlowCase expected = ours.predict(conditions, domain);
            FlowCase actual = exported.predict(conditions, domain);
            for (String name : new ModelContract(run.task()).fields()) {
                Field field = expected.field(name);
                assertThat(largest(actual.field(name).minus(field))).as(name).isLessThan(1e-4 * largest(field));
            }
        }
    }

    private static double largest(Field field) {
        return field.fluidValues().map(Math::abs).max().orElseThrow();
    }

    /** The fields vary by a few per cent of their size, so a tight limit is needed to see a fault in the network. */
    @ParameterizedTest
    @MethodSource("models")
    void everyModelIsExportedForAnyBatchSize(String model) throws OrtException {
        TrainingOptions options =
                Models.named(model) instanceof Architecture ? Fixtures.small(2) : TrainingOptions.NONE;
        Run run = Fixtures.train(dataset, model, options, temp.resolve("run"));
        Domain domain = dataset.read(0).domain();
        float[][] parameters = {{0.125f}, {0.25f}, {0.1875f}};
        float[] mask = HostTensor.of(k -> domain.fluid()[k % domain.fluid().length] ? 1 : 0, 3, domain.fluid().length)
                .values();

        // The product's own entry point sets the runtime up.
        assertThat(OnnxSession.version()).isNotEmpty();
        OrtEnvironment runtime = OrtEnvironment.getEnvironment();
        try (Surrogate ours = run.load();
                OrtSession session = runtime.createSession(RunExporter.onnx(run));
                OnnxTensor first = OnnxTensor.createTensor(runtime, parameters);
                OnnxTensor second = OnnxTensor.createTensor(
                        runtime, FloatBuffer.wrap(mask), new long[] {3, 1, Fixtures.GRID.rows(), Fixtures.GRID.columns()
                        });
                OrtSession.Result result = session.run(Map.of("parameters", first, "mask", second))) {
            FloatBuffer fields = ((OnnxTensor) result.get("fields").orElseThrow()).getFloatBuffer();
            for (float[] knudsen : parameters) {
                FlowCase expected = ours.predict(Fixtures.knudsen(knudsen[0]), domain);
                for (String name :
                        session.getMetadata().getCustomMetadata().get("fields").split(" ")) {
                    float[] actual = new float[domain.fluid().length];
                    fields.get(actual);
                    assertThat(actual).as(name).containsExactly(expected.values(name), within(1e-5f));
                }
            }
            assertThat(fields.remaining()).isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "src/test/resources/090f197/cone-deeponet",
                "src/test/resources/090f197/cylinder-pt",
                "src/test/resources/090f197/cylinder-unet",
                "sample-data/runs/airfoil-ae",
                "sample-data/runs/cavity-fno-distribution"
            })
    void aStoredRunIsExportedWithItsScaling(Path folder) {
        Run run = Run.open(folder);
        Conditions conditions = Dataset.open(
                        Fixtures.SAMPLES.resolve(run.manifest().task()))
                .cases()
                .get(2);

        assertSamePrediction(run, conditions, run.task().domain(run.manifest().grid(), conditions));
    }

    @Test
    void anEarlierBaselineOfImportedDataIsExported() {
        Run run = Run.open(Path.of("src/test/resources/090f197/box-pod"));
        FlowCase flow = run.dataset().read(1);

        assertSamePrediction(run, flow.conditions(), flow.domain());
    }

    /** The deepest levels of a network then have fewer rows than a pooling's block. */
    @ParameterizedTest
    @ValueSource(strings = {"unet", "pyramid"})
    void aGridOfFewRowsIsExported(String model) {
        Dataset small = Fixtures.dataset(temp.resolve("data"), new Grid(5, 23, Fixtures.GRID.bounds()), 4);
        FlowCase flow = small.read(1);

        assertSamePrediction(
                Fixtures.train(small, model, Fixtures.small(1), temp.resolve("run")), flow.conditions(), flow.domain());
    }
}
