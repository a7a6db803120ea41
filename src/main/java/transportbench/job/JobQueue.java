package transportbench.job;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import transportbench.job.gpu.Gpu;

/**
 * Starts queued jobs one at a time, oldest first, since each uses every core. The queue itself is the jobs' own status
 * files, so it survives this object. Use it from one thread.
 */
public final class JobQueue {
    /** Failures that a worker could not write down itself. */
    private final Map<Job, String> failures = new HashMap<>();

    private final Gpu gpu;
    private @Nullable WorkerProcess worker;

    public JobQueue(Gpu gpu) {
        this.gpu = gpu;
    }

    public void submit(Job job) {
        job.enqueue();
        failures.remove(job);
    }

    public void cancel(Job job) {
        job.cancel();
        failures.remove(job);
    }

    /** Starts the next job if none is running. Returns the statuses, with the failures that only this queue saw. */
    public Map<Job, Status> advance(Map<Job, Status> found) {
        Map<Job, Status> statuses = new LinkedHashMap<>();
        found.forEach((job, status) -> statuses.put(job, withFailure(job, status)));
        WorkerProcess current = worker;
        if (current == null) {
            if (statuses.values().stream().noneMatch(status -> status.state() == State.RUNNING)) {
                statuses.entrySet().stream()
                        .filter(entry -> entry.getValue().state() == State.QUEUED)
                        .min(Comparator.comparingLong(entry -> entry.getValue().since()))
                        .ifPresent(entry -> worker = WorkerProcess.start(entry.getKey(), true, gpu));
            }
        } else if (!current.alive()) {
            // The next job waits for the next call, whose statuses will have been read after this worker ended.
            worker = null;
            if (found.containsKey(current.job())) {
                current.failure().ifPresent(failure -> failures.put(current.job(), failure));
            }
        }
        return statuses;
    }

    private Status withFailure(Job job, Status status) {
        if (status.state() == State.RUNNING || status.state() == State.DONE) {
            failures.remove(job);
        }
        String failure = failures.get(job);
        return failure == null
                ? status
                : new Status(State.FAILED, status.since(), status.done(), status.total(), -1, failure);
    }
}
