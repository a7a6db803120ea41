package transportbench.cli.options;

import java.util.Objects;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import transportbench.base.UserException;
import transportbench.job.batch.SlurmRequest;

/** The resources that a study's simulations ask Slurm for, where they differ from the trainings'. */
public final class SlurmSimulationArguments {
    private static final int DEFAULT_CORES = 8;

    @Option(
            names = "--simulation-cores",
            paramLabel = "N",
            description = "Of each task's simulation on Slurm. Default: 8.")
    private @Nullable Integer cores;

    @Option(
            names = "--simulation-partition",
            paramLabel = "NAME",
            description = "Of the simulations. Default: --partition.")
    private @Nullable String partition;

    @Option(names = "--simulation-time", paramLabel = "LIMIT", description = "Of each simulation. Default: --time.")
    private @Nullable String time;

    int cores() {
        return Objects.requireNonNullElse(cores, DEFAULT_CORES);
    }

    SlurmRequest.Limits limits(SlurmRequest.Limits trainings) {
        return new SlurmRequest.Limits(
                Objects.requireNonNullElse(partition, trainings.partition()),
                Objects.requireNonNullElse(time, trainings.time()));
    }

    void requireUnused() {
        if (ObjectUtils.anyNotNull(cores, partition, time)) {
            throw new UserException(
                    "--simulation-cores, --simulation-partition and --simulation-time are Slurm's; add --on slurm, or leave them out.");
        }
    }
}
