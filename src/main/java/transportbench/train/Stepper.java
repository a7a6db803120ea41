package transportbench.train;

import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import transportbench.base.Lists;
import transportbench.field.FlowCase;
import transportbench.model.Encoder;
import transportbench.model.Tiling;
import transportbench.tensor.Array;
import transportbench.tensor.Learner;
import transportbench.tensor.Program;

/** One optimiser step, or one loss, on cases of a dataset: masks, the curriculum's weights, patches and chunks. */
public final class Stepper implements AutoCloseable {

    private final RunManifest manifest;
    private final Tiling tiling;
    private final Learner learner;
    private final Shelf shelf;

    /** Takes its cases from {@code source}, by their index, as it needs them. */
    public Stepper(RunManifest manifest, Program program, Map<String, Array> state, IntFunction<FlowCase> source) {
        this.manifest = manifest;
        tiling = manifest.tiling();
        Encoder encoder = manifest.encoder();
        Compute compute = manifest.compute();

        Learner.Problem problem = new Learner.Problem(
                program,
                List.of(encoder.coordinates()),
                new int[] {tiling.rows().length(), tiling.columns().length()},
                manifest.protocol().loss().program(encoder.signature().within(tiling), manifest.physics()));
        learner = new Learner(compute.device(), compute.precision(), problem, state);
        shelf = new Shelf(manifest, learner, source);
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
        List<Shelf.Held> cases = shelf.take(batch);
        List<Learner.Pick> picks = cases.stream()
                .map(held -> new Learner.Pick(
                        held.example(),
                        tiling.rows().draw(random),
                        tiling.columns().draw(random)))
                .toList();
        double scale = scale(cases, boost);
        chunks(picks).forEach(chunk -> learner.accumulate(chunk, boost, scale, 1));
    }

    /** The plain masked loss of some cases, without the physics; for a tiled model, its mean over the tiles. */
    double loss(List<Integer> indices) {
        List<Shelf.Held> cases = shelf.take(indices);
        List<Learner.Pick> picks = cases.stream()
                .flatMap(held -> tiling.tiles().stream()
                        .map(tile -> new Learner.Pick(
                                held.example(),
                                tile.rows().start(),
                                tile.columns().start())))
                .toList();
        double scale = scale(cases, 0) / tiling.tiles().size();
        return chunks(picks)
                .mapToDouble(chunk -> learner.evaluate(chunk, 0, scale, 0))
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
    private double scale(List<Shelf.Held> batch, double boost) {
        double weight = batch.stream()
                .mapToDouble(held -> held.fluid() + boost * held.emphasised())
                .sum();
        return 1 / (weight * tiling.share() * manifest.normaliser().fields().size());
    }

    private Stream<List<Learner.Pick>> chunks(List<Learner.Pick> picks) {
        return Lists.parts(picks, manifest.compute().chunk()).stream();
    }
}
