package transportbench.job;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import transportbench.base.EnumNames;
import transportbench.base.Log;
import transportbench.base.ProgressMonitor;
import transportbench.base.UserException;
import transportbench.io.AtomicFiles;
import transportbench.io.BusyFiles;

/**
 * Saves a worker's progress and time remaining, writes its log, and watches for requests to stop. The progress file and
 * the log are only informative, so a failure to write them never ends the job.
 */
final class ProgressPublisher implements ProgressMonitor {
    private static final long INTERVAL_NANOS = 250_000_000;

    private record ProgressSample(long nanos, double done) {}

    private final Job job;
    private volatile boolean shuttingDown;
    private JobStatus status;
    private @Nullable ProgressSample rateOrigin;
    private long lastSaveNanos = System.nanoTime() - INTERVAL_NANOS;

    ProgressPublisher(Job job, JobWork work) {
        this.job = job;
        this.status = new JobStatus(JobState.RUNNING, System.currentTimeMillis(), work.done(), work.total(), -1, "");
    }

    @Override
    public synchronized void report(int done, double inProgress, int total, String detail) {
        long now = System.nanoTime();
        double reached = done + inProgress;
        // The rate is measured from the last report before any progress, which leaves out the start-up time.
        if (rateOrigin == null || reached == rateOrigin.done()) {
            rateOrigin = new ProgressSample(now, reached);
        }
        double secondsLeft = reached > rateOrigin.done()
                ? (now - rateOrigin.nanos()) / 1e9 * (total - reached) / (reached - rateOrigin.done())
                : -1;
        status = new JobStatus(JobState.RUNNING, status.since(), done, total, secondsLeft, detail);
        if (now - lastSaveNanos >= INTERVAL_NANOS) {
            job.saveIfPossible(status);
            lastSaveNanos = now;
        }
    }

    @Override
    public boolean stopRequested() {
        return shuttingDown || job.requestedStop().isPresent();
    }

    /** Records that the process received a termination signal, which counts as a pause. */
    void shutDown() {
        shuttingDown = true;
    }

    synchronized void publishStopped() {
        JobState state = job.requestedStop().orElse(JobState.PAUSED);
        saveOutcome(status.withState(state));
        log(EnumNames.of(state) + " at " + status.done() + " of " + status.total());
    }

    synchronized void publishFailure(Throwable failure) {
        String message = Log.describe(failure);
        saveOutcome(status.withState(JobState.FAILED, message));
        log("failed: " + (UserException.isExpected(failure) ? message : ExceptionUtils.getStackTrace(failure)));
    }

    /** Saves the last status, waiting if the file is busy. Without it, the job shows as interrupted. */
    private void saveOutcome(JobStatus outcome) {
        try {
            job.save(outcome);
        } catch (UserException e) {
            log(UserException.describe(e));
        }
    }

    void log(String line) {
        Path file = job.folder().resolve(Job.LOG_FILE);
        String stamped = Instant.now().truncatedTo(ChronoUnit.SECONDS) + " " + line + "\n";
        try {
            // In a folder from someone else, the log could be a link to any of the user's files.
            BusyFiles.open(
                    file,
                    () -> Files.writeString(
                            file,
                            stamped,
                            StandardOpenOption.CREATE,
                            StandardOpenOption.APPEND,
                            LinkOption.NOFOLLOW_LINKS));
        } catch (IOException e) {
            Log.failure(AtomicFiles.cannotWrite(file, e));
        }
    }
}
