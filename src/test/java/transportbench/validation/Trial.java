package transportbench.validation;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import transportbench.Fixtures;
import transportbench.field.FlowCase;
import transportbench.field.Grid;
import transportbench.io.Dataset;
import transportbench.model.Architecture;
import transportbench.model.Design;
import transportbench.model.Encoder;
import transportbench.model.Input;
import transportbench.model.Model;
import transportbench.model.Models;
import transportbench.model.Preset;
import transportbench.model.Tiling;
import transportbench.tensor.Array;
import transportbench.tensor.Safetensors;
import transportbench.tensor.Torch;
import transportbench.train.Run;
import transportbench.train.RunManifest;
import transportbench.train.Setting;
import transportbench.train.Settings;
import transportbench.train.Stepper;

/** A planned run of the paper's preset on made-up data, with what its twin needs to take the same step. */
record Trial(Run run) {
    /** Those that have a twin. */
    static Stream<String> networks() {
        return Models.ALL.stream().filter(Model::inPaper).map(Model::name);
    }

    static Trial plan(Path temp, String model, int rows, int columns, Settings settings) throws IOException {
        Path data = temp.resolve(rows + "x" + columns);
        Dataset dataset = Files.exists(data)
                ? Dataset.open(data)
                : Fixtures.dataset(data, new Grid(rows, columns, Fixtures.GRID.bounds()), 4);
        return new Trial(Fixtures.plan(
                dataset, model, settings.with(Setting.PRESET, Preset.PAPER), Files.createTempDirectory(temp, model)));
    }

    RunManifest manifest() {
        return run.manifest();
    }

    Design design() {
        return ((Architecture) Models.named(manifest().model()))
                .design(manifest().encoder().signature(), manifest().sizes());
    }

    List<Integer> batch() {
        return IntStream.range(0, manifest().protocol().batch()).boxed().toList();
    }

    private static FlowCase flow(Grid grid, int index) {
        return Fixtures.flow(grid, Fixtures.knudsen(0.05 + 0.005 * index), 0);
    }

    Stepper stepper() {
        Torch.useThreads(manifest().compute().threads());
        Design design = design();
        return new Stepper(
                manifest(),
                design.program(),
                design.graph().initialWeights(0).named(),
                index -> flow(manifest().grid(), index));
    }

    /** Writes the weights and one batch, at the size of the model's patches, and returns them. */
    Map<String, Array> writeProblem() {
        Tiling tiling = manifest().tiling();
        Grid patch = new Grid(
                tiling.rows().length(),
                tiling.columns().length(),
                manifest().grid().bounds());
        Encoder encoder = new Encoder(manifest().normaliser(), patch, Input.PARAMETERS, 0, 0);
        List<Encoder.Encoded> cases = batch().stream()
                .map(index -> encoder.encode(flow(patch, index)))
                .toList();
        Map<String, Array> arrays = design().graph().initialWeights(0).named();
        arrays.put("conditions", join(cases, Encoder.Encoded::conditions));
        arrays.put("geometry", join(cases, Encoder.Encoded::mask));
        arrays.put("coordinates", encoder.coordinates());
        arrays.put("target", join(cases, Encoder.Encoded::fields));
        Safetensors.write(run.folder().resolve("problem.safetensors"), arrays);
        return arrays;
    }

    private static Array join(List<Encoder.Encoded> cases, Function<Encoder.Encoded, Array> part) {
        int[] shape = part.apply(cases.get(0)).shape().clone();
        int size = part.apply(cases.get(0)).values().length;
        shape[0] = cases.size();
        return Array.of(k -> part.apply(cases.get(k / size)).values()[k % size], shape);
    }
}
