package transportbench.train;

import java.util.List;
import transportbench.model.Architecture;
import transportbench.model.Budget;
import transportbench.model.Design;
import transportbench.model.Signature;
import transportbench.model.Sizes;
import transportbench.model.Tiling;
import transportbench.task.Task;
import transportbench.tensor.Array;
import transportbench.tensor.Network;

/** What some work will roughly take, in seconds on one core and in bytes of disk. */
public record Cost(double seconds, long bytes) {
    public static final Cost NONE = new Cost(0, 0);

    /** A backward pass takes about twice as long as the forward one. */
    private static final int PASSES = 3;

    /** The weights twice, and Adam's two moments. */
    private static final int COPIES = 4;

    private static final double STARTING_SECONDS = 6;
    private static final int MOST_TIMED_CASES = 16;

    /** Of a training on that many cases, from the time of a forward pass on this processor. It needs no data. */
    public static Cost of(Task task, int cases, Architecture architecture, Settings settings) {
        Protocol protocol = Protocol.of(architecture, settings, task, task.grid(), cases);
        Signature signature = protocol.signature(task, task.grid());
        Sizes sizes = Budget.solve(architecture, protocol.preset(), signature, protocol.budget());
        Design design = architecture.design(signature, sizes);
        Signature tile = signature.within(Tiling.of(sizes, signature.rows(), signature.columns()));
        int batch = Math.min(
                MOST_TIMED_CASES,
                Compute.of(Settings.NONE, Target.cpu(null), design.graph().valuesPerCase(), protocol.batch())
                        .chunk());
        List<Array> inputs = List.of(
                Array.of(k -> 0, batch, tile.conditions()),
                Array.of(k -> 1, batch, tile.geometry(), tile.rows(), tile.columns()),
                Array.of(Math::sin, 1, tile.coordinates(), tile.rows(), tile.columns()));
        try (Network network = new Network(design.program(), design.graph().initialWeights(0))) {
            network.run(inputs);
            long start = System.nanoTime();
            network.run(inputs);
            double perCase = (System.nanoTime() - start) / 1e9 / batch;
            long parameters = design.graph().parameterCount();
            return new Cost(
                    STARTING_SECONDS + PASSES * perCase * cases * protocol.epochs(),
                    parameters * COPIES * Float.BYTES + Snapshots.bytes(parameters));
        }
    }

    public Cost plus(Cost other) {
        return new Cost(seconds + other.seconds, bytes + other.bytes);
    }
}
