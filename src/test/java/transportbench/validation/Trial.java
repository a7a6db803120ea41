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
import transportbench.field.Grid;
import transportbench.io.Dataset;
import transportbench.model.Architecture;
import transportbench.model.Design;
import transportbench.model.Encoder;
import transportbench.model.Model;
import transportbench.model.Models;
import transportbench.model.Preset;
import transportbench.tensor.Array;
import transportbench.tensor.Safetensors;
import transportbench.tensor.Torch;
import transportbench.train.BatchOrder;
import transportbench.train.Protocol;
import transportbench.train.Run;
import transportbench.train.RunManifest;
import transportbench.train.Setting;
import transportbench.train.Settings;
import transportbench.train.Stepper;

/** A planned run, with what its twin needs to take the same steps. */
record Trial(Run run) {
    /** Those that have a twin. */
    static Stream<String> networks() {
        return Models.ALL.stream().filter(Model::inPaper).map(Model::name);
    }

    static Trial plan(Path temp, Dataset dataset, String model, Settings settings) throws IOException {
        return new Trial(Fixtures.plan(dataset, model, settings, Files.createTempDirectory(temp, model)));
    }

    /** With the paper's preset, on one batch of made-up cases. */
    static Trial plan(Path temp, String model, Grid grid, int batch, Settings settings) throws IOException {
        Path data = temp.resolve(grid.rows() + "x" + grid.columns());
        return plan(
                temp,
                Files.exists(data) ? Dataset.open(data) : Fixtures.dataset(data, grid, 2 * batch),
                model,
                settings.with(Setting.PRESET, Preset.PAPER)
                        .with(Setting.EPOCHS, 2)
                        .with(Setting.BATCH, batch)
                        .with(Setting.SHOTS, batch));
    }

    RunManifest manifest() {
        return run.manifest();
    }

    Design design() {
        return ((Architecture) Models.named(manifest().model()))
                .design(manifest().encoder().signature(), manifest().sizes());
    }

    Stepper stepper() {
        Torch.useThreads(manifest().compute().threads());
        Design design = design();
        return new Stepper(
                manifest(), design.program(), design.graph().initialWeights(0).named(), run.dataset()::read);
    }

    /** One that has no room for its cases on the device. */
    Stepper streaming() {
        Design design = design();
        return new Stepper(
                manifest(),
                design.program(),
                design.graph().initialWeights(0).named(),
                run.dataset()::read,
                manifest().compute().chunk(),
                0);
    }

    /**
     * Writes the weights, the training cases, their order and the rates, and returns them. Of a model that sees patches,
     * the twin gets each case's first, which spares it the cropping.
     */
    Map<String, Array> writeProblem() {
        Encoder encoder = manifest().encoder();
        List<Integer> train = manifest().split().train();
        Dataset dataset = run.dataset();
        List<Encoder.Encoded> cases =
                train.stream().map(dataset::read).map(encoder::encode).toList();
        Protocol protocol = manifest().protocol();
        BatchOrder order = new BatchOrder(train, protocol.batch(), manifest().seed());
        int steps = protocol.epochs() * order.stepsPerEpoch();
        double[] places = IntStream.range(0, protocol.epochs())
                .boxed()
                .flatMap(epoch -> order.from((long) epoch * order.stepsPerEpoch()).stream())
                .flatMap(List::stream)
                .mapToDouble(train::indexOf)
                .toArray();
        Map<String, Array> arrays = design().graph().initialWeights(0).named();
        arrays.put("conditions", join(cases, Encoder.Encoded::conditions));
        arrays.put("geometry", patch(join(cases, Encoder.Encoded::mask)));
        arrays.put("coordinates", patch(encoder.coordinates()));
        arrays.put("target", patch(join(cases, Encoder.Encoded::fields)));
        arrays.put("order", Array.of(k -> places[k], protocol.epochs(), train.size()));
        arrays.put("rates", Array.of(step -> protocol.schedule().rate(protocol.rate(), step, steps), steps));
        Safetensors.write(run.folder().resolve("problem.safetensors"), arrays);
        return arrays;
    }

    private Array patch(Array images) {
        int[] shape = images.shape();
        int rows = manifest().tiling().rows().length();
        int columns = manifest().tiling().columns().length();
        return Array.of(
                k -> images.values()[(k / columns / rows * shape[2] + k / columns % rows) * shape[3] + k % columns],
                shape[0],
                shape[1],
                rows,
                columns);
    }

    private static Array join(List<Encoder.Encoded> cases, Function<Encoder.Encoded, Array> part) {
        int[] shape = part.apply(cases.get(0)).shape().clone();
        int size = part.apply(cases.get(0)).values().length;
        shape[0] = cases.size();
        return Array.of(k -> part.apply(cases.get(k / size)).values()[k % size], shape);
    }
}
