package transportbench.io;

import java.util.Optional;
import transportbench.base.UserException;
import transportbench.field.FlowCase;
import transportbench.task.Kinetics;
import transportbench.task.SolverOptions;
import transportbench.task.Task;

/** How the distribution behind a dataset's cases is found again: it is too large to store. */
public record Recovery(Kinetics.Recoverable kinetics, SolverOptions options) {
    public static Optional<Recovery> of(Dataset dataset) {
        return dataset.task().kinetics().orElse(null) instanceof Kinetics.Recoverable kinetics
                        && dataset.origin() instanceof Origin.Simulated origin
                        && dataset.grid().equals(dataset.task().grid())
                ? Optional.of(new Recovery(kinetics, origin.options()))
                : Optional.empty();
    }

    /** Or else an error that says why the dataset has no distribution to learn. */
    public static Recovery require(Dataset dataset) {
        return of(dataset)
                .orElseThrow(() -> new UserException(
                        "%s has no distribution to learn: %s. Leave distribution out, or use a simulated cavity."
                                .formatted(dataset.folder(), whyNot(dataset))));
    }

    private static String whyNot(Dataset dataset) {
        Task task = dataset.task();
        if (task.kinetics().isEmpty()) {
            return "the " + task.name() + " is a continuum solution";
        }
        if (task.statistical()) {
            return "DSMC stores the " + task.name() + "'s moments, and samples its molecules only at chosen points";
        }
        return dataset.origin() instanceof Origin.Simulated
                ? "it is not on the solver's grid"
                : "it was " + dataset.origin().describe(task) + ", and holds only moments";
    }

    /** A case of the dataset, with its distribution in every cell. */
    public FlowCase complete(FlowCase flow) {
        return flow.with(kinetics.recover(flow, options));
    }

    /** The memory that such a case takes. */
    public long bytes() {
        return kinetics.bytes(options);
    }
}
