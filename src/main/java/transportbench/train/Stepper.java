package transportbench.train;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import transportbench.base.Lists;
import transportbench.field.Field;
import transportbench.field.FlowCase;
import transportbench.model.Encoder;
import transportbench.model.Tiling;
import transportbench.task.Tasks;
import transportbench.tensor.Array;
import transportbench.tensor.Device;
import transportbench.tensor.Hardware;
import transportbench.tensor.Learner;
import transportbench.tensor.Program;

/** One optimiser step, or one loss, on cases of a dataset: masks, the curriculum's weights, patches and chunks. */
public final class Stepper implements AutoCloseable {
    /** Where the learner keeps a case, and the sums of its mask and its emphasis. */
    private record Held(int example, double fluid, double emphasised) {}

    private final RunManifest manifest;
    private final Tiling tiling;
    private final Learner learner;
    private final Map<Integer, Held> cases = new HashMap<>();
    /** A quarter of a card's free memory is for data; what does not fit waits on the host. */
    private long deviceRoom;

    public Stepper(RunManifest manifest, Program program, Map<String, Array> state) {
        this.manifest = manifest;
        tiling = manifest.tiling();
        Encoder encoder = manifest.encoder();
        Compute compute = manifest.compute();
        deviceRoom = compute.device() == Device.CUDA
                ? Hardware.card().map(card -> card.freeBytes() / 4).orElse(0L)
                : 0;
        Learner.Problem problem = new Learner.Problem(
                program,
                List.of(encoder.coordinates()),
                new int[] {tiling.rows().length(), tiling.columns().length()},
                manifest.protocol().loss().program(encoder.signature().within(tiling)));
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
        accumulate(batch, step, Curriculum.boost((double) step / (double) steps));
        learner.update(protocol.schedule().rate(protocol.rate(), (double) step, (double) steps), protocol.clip());
    }

    /** The first half of a step: the gradient, without the update. */
    public void accumulate(List<Integer> batch, long step, double boost) {
        SplittableRandom random = new SplittableRandom(manifest.seed() ^ new SplittableRandom(step).nextLong());
        List<Learner.Pick> picks = held(batch)
                .map(held -> new Learner.Pick(
                        held.example(),
                        tiling.rows().draw(random),
                        tiling.columns().draw(random)))
                .toList();
        double scale = scale(batch, boost);
        chunks(picks).forEach(chunk -> learner.accumulate(chunk, boost, scale));
    }

    /** The plain masked loss of some cases; for a tiled model, its mean over the tiles. */
    double loss(List<Integer> indices) {
        List<Learner.Pick> picks = held(indices)
                .flatMap(held -> tiling.tiles().stream()
                        .map(tile -> new Learner.Pick(
                                held.example(),
                                tile.rows().start(),
                                tile.columns().start())))
                .toList();
        double scale = scale(indices, 0) / tiling.tiles().size();
        return chunks(picks)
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

    /**
     * One over the whole batch's weight, so that its chunks' losses add up to its mean. A patch counts for its share of
     * a case.
     */
    private double scale(List<Integer> batch, double boost) {
        double weight = held(batch)
                .mapToDouble(held -> held.fluid() + boost * held.emphasised())
                .sum();
        return 1 / (weight * tiling.share() * manifest.normaliser().fields().size());
    }

    private Stream<List<Learner.Pick>> chunks(List<Learner.Pick> picks) {
        return Lists.parts(picks, manifest.compute().chunk()).stream();
    }

    private Stream<Held> held(List<Integer> batch) {
        return batch.stream().map(index -> Objects.requireNonNull(cases.get(index)));
    }
}
