package transportbench.job.batch;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import transportbench.base.UserException;

/**
 * What a batch's jobs ask Slurm for. The account and the GPUs may be empty.
 *
 * @param results the limits of the last job, which writes the results and needs no GPU
 * @param messages the folder for what Slurm itself says of each job, if the user named one
 */
public record SlurmRequest(
        Limits trainings,
        Limits simulations,
        Limits results,
        String account,
        String gpus,
        String memory,
        int simulationCores,
        Optional<Path> messages) {
    /** Slurm's warning signal may come up to a minute early, so a shorter limit would leave no time to work. */
    private static final int MIN_MINUTES = 5;

    /** Slurm's forms of a time: minutes, M:S, H:M:S, D-H, D-H:M and D-H:M:S. */
    private static final Pattern TIME = Pattern.compile("(?:(\\d{1,4})-)?(\\d{1,6})(?::(\\d{1,2}))?(?::(\\d{1,2}))?");

    /** The partition and the time limit of one kind of job. An empty partition means the cluster's default. */
    public record Limits(String partition, String time) {
        public Limits {
            Matcher parts = TIME.matcher(time);
            if (!parts.matches() || minutes(parts) < MIN_MINUTES) {
                throw new UserException(
                        "The time limit must be at least %d minutes, written as Slurm does, such as 90, 4:00:00 or 1-0; not '%s'."
                                .formatted(MIN_MINUTES, time));
            }
        }

        private static long minutes(Matcher parts) {
            long first = Long.parseLong(parts.group(2));
            boolean hours = parts.group(1) != null || parts.group(4) != null;
            return hours
                    ? 60 * (24 * NumberUtils.toLong(parts.group(1)) + first) + NumberUtils.toLong(parts.group(3))
                    : first;
        }
    }

    /** Returns the options of {@code sbatch} for a job with those limits. */
    List<String> options(Limits limits) {
        return Stream.of(
                        "--partition=" + limits.partition,
                        "--time=" + limits.time,
                        "--account=" + account,
                        "--mem=" + memory)
                .filter(option -> !option.endsWith("="))
                .toList();
    }
}
