package transportbench.task.builtin;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import transportbench.base.Checkpoint;
import transportbench.field.FlowCase;
import transportbench.task.Task;

/** Stores a guess of a case's learned fields as that case's first checkpoint, so that it reaches any worker. */
public final class InitialGuess {
    private static final String PREFIX = "guess_";

    private InitialGuess() {}

    public static Checkpoint.Snapshot snapshot(Task task, FlowCase guess) {
        Checkpoint.Snapshot snapshot = new Checkpoint.Snapshot(new LinkedHashMap<>());
        task.fields()
                .learned()
                .forEach(field -> snapshot.put(
                        PREFIX + field.name(),
                        guess.field(field.name()).fluidValues().toArray()));
        return snapshot;
    }

    /** Returns the values of some fields, if the checkpoint holds a guess. */
    static Optional<List<double[]>> read(Checkpoint checkpoint, List<String> fields) {
        return checkpoint
                .load()
                .filter(snapshot -> snapshot.arrays().containsKey(PREFIX + fields.get(0)))
                .map(snapshot -> fields.stream()
                        .map(field -> snapshot.get(PREFIX + field))
                        .toList());
    }
}
