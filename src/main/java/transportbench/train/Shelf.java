package transportbench.train;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import transportbench.analysis.SharpCells;
import transportbench.field.Field;
import transportbench.field.FlowCase;
import transportbench.model.Encoder;
import transportbench.tensor.Array;
import transportbench.tensor.Device;
import transportbench.tensor.Hardware;
import transportbench.tensor.Learner;

/**
 * The cases of a training, as its learner holds them. Each is read when it is first needed. As many as fit stay, on the
 * card and then on the host, and the rest are read again each time.
 */
final class Shelf {
    private static final long HOST_BYTES = 768L << 20;

    /** Where the learner keeps a case, and the sums of its mask and its emphasis. */
    record Held(int example, double fluid, double emphasised) {}

    private final RunManifest manifest;
    private final Learner learner;
    private final IntFunction<FlowCase> source;
    private final Map<Integer, Held> kept = new HashMap<>();
    private final List<Held> passing = new ArrayList<>();
    private long deviceRoom;
    private long hostRoom;

    Shelf(RunManifest manifest, Learner learner, IntFunction<FlowCase> source) {
        this(manifest, learner, source, HOST_BYTES);
    }

    Shelf(RunManifest manifest, Learner learner, IntFunction<FlowCase> source, long hostRoom) {
        this.manifest = manifest;
        this.learner = learner;
        this.source = source;
        this.hostRoom = hostRoom;
        deviceRoom = manifest.compute().device() == Device.CUDA
                ? Hardware.card().map(card -> card.freeBytes() / 4).orElse(0L)
                : 0;
    }

    /** Those cases, which the learner holds at least until the next call. */
    List<Held> take(List<Integer> indices) {
        passing.forEach(held -> learner.forget(held.example()));
        passing.clear();
        return indices.stream()
                .map(index -> Objects.requireNonNullElseGet(kept.get(index), () -> load(index)))
                .toList();
    }

    private Held load(int index) {
        FlowCase flow = source.apply(index);
        Encoder.Encoded encoded = manifest.encoder().encode(flow);
        Field emphasis = manifest.protocol().curriculum()
                ? SharpCells.of(manifest.problem(), flow)
                : Field.of(flow.domain(), cell -> 0);
        Learner.Example example = new Learner.Example(
                List.of(encoded.conditions(), encoded.geometry()),
                Stream.concat(
                                Stream.of(
                                        encoded.fields(),
                                        encoded.mask(),
                                        new Array(encoded.mask().shape(), emphasis.values())),
                                manifest.physics().stream().map(physics -> physics.planes(flow)))
                        .toList());
        deviceRoom -= example.bytes();
        hostRoom -= deviceRoom >= 0 ? 0 : example.bytes();
        Held held = new Held(
                learner.add(example, deviceRoom >= 0),
                (double) flow.domain().fluidCells().count(),
                emphasis.fluidValues().sum());
        if (hostRoom >= 0) {
            kept.put(index, held);
        } else {
            passing.add(held);
        }
        return held;
    }
}
