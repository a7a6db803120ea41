package transportbench.cli.options;

import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import transportbench.base.UserException;
import transportbench.job.batch.SlurmRequest;

/** The resources that the jobs of a study or a sweep ask Slurm for. */
public final class SlurmArguments {
    @Option(names = "--partition", paramLabel = "NAME", description = "Slurm's partition.")
    private String partition = "";

    @Option(names = "--account", paramLabel = "NAME", description = "Slurm's account.")
    private String account = "";

    @Option(
            names = "--time",
            paramLabel = "LIMIT",
            description = "Of each job, which checkpoints before it and is requeued. Default: 4:00:00.")
    private @Nullable String time;

    @Option(
            names = "--gpus",
            paramLabel = "[TYPE:]1",
            description = "The card that each training asks Slurm for; implies --device cuda.")
    private String gpus = "";

    @Option(names = "--memory", paramLabel = "SIZE", description = "Of each job. Default: 8G.")
    private @Nullable String memory;

    @Option(
            names = "--results-partition",
            paramLabel = "NAME",
            description =
                    "Of the last job, which writes the results without a card. Default: that of the simulations, or else of the trainings.")
    private @Nullable String resultsPartition;

    @Option(
            names = "--messages",
            paramLabel = "DIR",
            description =
                    "A folder that every node can write, for what Slurm says of each job. Default: the workspace's logs.")
    private @Nullable Path messages;

    boolean hasGpus() {
        return !gpus.isEmpty();
    }

    SlurmRequest request(SlurmSimulationArguments simulation) {
        SlurmRequest.Limits trainings = new SlurmRequest.Limits(partition, Objects.requireNonNullElse(time, "4:00:00"));
        SlurmRequest.Limits simulations = simulation.limits(trainings);
        return new SlurmRequest(
                trainings,
                simulations,
                resultsPartition == null ? simulations : new SlurmRequest.Limits(resultsPartition, trainings.time()),
                account,
                gpus,
                Objects.requireNonNullElse(memory, "8G"),
                simulation.cores(),
                Optional.ofNullable(messages));
    }

    void requireUnused() {
        if (!(partition + account + gpus).isEmpty()
                || ObjectUtils.anyNotNull(time, memory, resultsPartition, messages)) {
            throw new UserException(
                    "--partition, --results-partition, --account, --time, --gpus, --memory and --messages are Slurm's; add --on slurm, or leave them out.");
        }
    }
}
