package transportbench.train;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import transportbench.base.Lists;
import transportbench.field.Field;
import transportbench.field.FlowCase;
import transportbench.model.Encoder;
import transportbench.task.Tasks;
import transportbench.tensor.Array;
import transportbench.tensor.Device;
import transportbench.tensor.Hardware;
import transportbench.tensor.Learner;
import transportbench.tensor.Program;

/** One optimiser step, or one loss, on cases of a dataset: masks, the curriculum's weights, and splitting into chunks. */
public final class Stepper implements AutoCloseable {
    /** Where the learner keeps a case, and the sums of its mask and its emphasis. */
    private record Held(int example, double fluid, double emphasised) {}

    private final RunManifest manifest;
    private final Learner learner;
    private final Map<Integer, Held> cases = new HashMap<>();
    /** A quarter of a card's free memory is for data; what does not fit waits on the host. */
    private long deviceRoom;

    public Stepper(RunManifest manifest, Program program, Map<String, Array> state) {
        this.manifest = manifest;
        Encoder encoder = manifest.encoder();
        Compute compute = manifest.compute();
        deviceRoom = compute.device() == Device.CUDA
                ? Hardware.card().map(card -> card.freeBytes() / 4).orElse(0L)
                : 0;
        Learner.Problem problem = new Learner.Problem(
                program,
                List.of(encoder.coordinates()),
                manifest.protocol().loss().program(encoder.signature()));
        learner = new Learner(compute.device(), compute.precision(), problem, state);
    }

    public void add(int index, FlowCase flow) {
        Encoder.Encoded encoded = manifest.encoder().encode(flow);
        Field emphasis = manifest.protocol().curriculum()
                ? Curriculum.emphasis(Tasks.named(manifest.task()), flow)
                : Field.of(flow.domain(), cell -> 0);
        Learner.Example example = new Learner.Example(
                List.of(encoded.conditions(), encoded.mask()),
                List.of(
                        encoded.fields(),
                        encoded.mask(),
                        new Array(encoded.mask().shape(), emphasis.values())));
        deviceRoom -= example.bytes();
        learner.add(example, deviceRoom >= 0);
        cases.put(
                index,
                new Held(
                        cases.size(),
                        (double) flow.domain().fluidCells().count(),
                        emphasis.fluidValues().sum()));
    }

    /** Learns from a batch of cases, as step number {@code step} of {@code steps}. */
    public void step(List<Integer> batch, long step, long steps) {
        Protocol protocol = manifest.protocol();
        accumulate(batch, Curriculum.boost((double) step / (double) steps));
        learner.update(protocol.schedule().rate(protocol.rate(), (double) step, (double) steps), protocol.clip());
    }

    void accumulate(List<Integer> batch, double boost) {
        double scale = scale(batch, boost);
        chunks(batch).forEach(chunk -> learner.accumulate(chunk, boost, scale));
    }

    /** The plain masked loss of some cases. */
    double loss(List<Integer> indices) {
        double scale = scale(indices, 0);
        return chunks(indices)
                .mapToDouble(chunk -> learner.evaluate(chunk, 0, scale))
                .sum();
    }

    public Learner learner() {
        return learner;
    }

    @Override
    public void close() {
        learner.close();
    }

    /** One over the whole batch's weight, so that its chunks' losses add up to its mean. */
    private double scale(List<Integer> batch, double boost) {
        double weight = held(batch)
                .mapToDouble(held -> held.fluid() + boost * held.emphasised())
                .sum();
        return 1 / (weight * manifest.normaliser().fields().size());
    }

    private Stream<List<Integer>> chunks(List<Integer> batch) {
        return Lists.parts(
                held(batch).map(Held::example).toList(), manifest.compute().chunk())
                .stream();
    }

    private Stream<Held> held(List<Integer> batch) {
        return batch.stream().map(index -> Objects.requireNonNull(cases.get(index)));
    }
}
