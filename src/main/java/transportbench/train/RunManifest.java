package transportbench.train;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import transportbench.field.Grid;
import transportbench.model.Baseline;
import transportbench.model.Encoder;
import transportbench.model.Sizes;
import transportbench.model.Tiling;
import transportbench.task.Normaliser;
import transportbench.task.Split;
import transportbench.task.Tasks;

/**
 * {@code run.json}: all that a worker needs to carry out or finish a training, and all that a prediction needs
 * beside the program and the weights.
 *
 * @param compact whether the finished run keeps float16 weights and no optimiser state
 * @param earlierCompute what the run used before it was resumed on something else
 */
public record RunManifest(
        int formatVersion,
        String task,
        String model,
        Sizes sizes,
        long parameters,
        Protocol protocol,
        long seed,
        boolean compact,
        Compute compute,
        List<Compute> earlierCompute,
        Outcome outcome,
        DataLink dataset,
        Grid grid,
        Normaliser normaliser,
        Split split) {
    public static final int FORMAT_VERSION = 1;

    public Encoder encoder() {
        return new Encoder(normaliser, grid, protocol.input(), protocol.fourierBands(), protocol.distributionModes());
    }

    Optional<PhysicsLoss> physics() {
        return Optional.of(protocol.physicsWeight())
                .filter(weight -> weight > 0)
                .map(weight -> new PhysicsLoss(Tasks.named(task), normaliser, weight));
    }

    public Tiling tiling() {
        return Tiling.of(sizes, grid.rows(), grid.columns());
    }

    /** What a baseline's run on the same data and split would say of itself. */
    public RunManifest asBaseline(Baseline baseline, long parameterCount, double seconds) {
        Protocol fitting = Protocol.of(
                baseline, Settings.NONE, Tasks.named(task), grid, split.train().size());
        return new RunManifest(
                formatVersion,
                task,
                baseline.name(),
                Sizes.NONE,
                parameterCount,
                fitting,
                0,
                false,
                Compute.JAVA,
                List.of(),
                new Outcome(true, 0, 0, seconds),
                dataset,
                grid,
                normaliser,
                split);
    }

    RunManifest reached(long parameterCount, Outcome reached) {
        return new RunManifest(
                formatVersion,
                task,
                model,
                sizes,
                parameterCount,
                protocol,
                seed,
                compact,
                compute,
                earlierCompute,
                reached,
                dataset,
                grid,
                normaliser,
                split);
    }

    RunManifest movedTo(Compute next) {
        List<Compute> earlier = outcome.seconds() == 0 || next.equals(compute)
                ? earlierCompute
                : Stream.concat(earlierCompute.stream(), Stream.of(compute)).toList();
        return new RunManifest(
                formatVersion,
                task,
                model,
                sizes,
                parameters,
                protocol,
                seed,
                compact,
                next,
                earlier,
                outcome,
                dataset,
                grid,
                normaliser,
                split);
    }
}
