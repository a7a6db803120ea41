package transportbench.job.batch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import transportbench.base.ProgressMonitor;
import transportbench.base.UserException;
import transportbench.io.AtomicFiles;
import transportbench.job.FolderLock;
import transportbench.job.GpuScheduler;
import transportbench.job.Job;
import transportbench.job.JobState;
import transportbench.job.WorkerProcess;
import transportbench.job.gpu.GpuSetup;
import transportbench.run.GpuMemoryEstimate;
import transportbench.run.config.DeviceChoice;
import transportbench.run.config.ResolvedDevice;
import transportbench.tensor.device.Device;
import transportbench.tensor.device.Hardware;

/** Runs a batch on this machine, with as many jobs at once as its cores and GPUs allow, and writes the results. */
public final class LocalRunner {
    private static final long POLL_NANOS = 300_000_000;
    private static final String PAUSE_FILE = "pause.request";

    private final Batch batch;
    private final GpuSetup gpu;
    private final boolean lowPriority;
    private final List<BatchJob> waiting;
    private final int slots;
    private final GpuScheduler gpuScheduler;
    private final Map<BatchJob, WorkerProcess> running = new HashMap<>();
    private final Map<BatchJob, String> failures = new LinkedHashMap<>();

    /**
     * The outcome of running a batch.
     *
     * @param stopped whether it was paused before the end
     * @param failures the reason for each job that ended without finishing, by its name
     */
    public record Outcome(boolean stopped, Map<String, String> failures) {}

    /** Creates a runner. With {@code lowPriority}, its workers leave the CPU to other programs, such as the window. */
    public LocalRunner(Batch batch, GpuSetup gpu, boolean lowPriority) {
        this.batch = batch;
        this.gpu = gpu;
        this.lowPriority = lowPriority;
        waiting = new ArrayList<>(batch.unfinishedJobs());
        slots = GpuScheduler.hostSlots(batch.device().threads());
        gpuScheduler = new GpuScheduler(gpu::availability, slots);
    }

    /** Returns whether another process is running the batch in a folder. */
    public static boolean isRunning(Path folder) {
        return FolderLock.isHeld(folder);
    }

    /** Asks the runner of the batch in a folder to stop, whichever process it is in. */
    public static void pause(Path folder) {
        AtomicFiles.write(folder.resolve(PAUSE_FILE), "");
    }

    public Outcome run(ProgressMonitor monitor) {
        try (FolderLock lock = FolderLock.acquire(batch.path())
                .orElseThrow(() ->
                        new UserException(batch.path() + " is being worked on by another process; let that finish."))) {
            AtomicFiles.delete(batch.path().resolve(PAUSE_FILE));
            if (!waiting.isEmpty()) {
                AtomicFiles.delete(batch.results());
                if (batch.device().automatic() && batch.device().onGpu()) {
                    // The GPU or its driver may have changed since the batch was created, which needs a new self-test.
                    gpu.choose(DeviceChoice.AUTO);
                }
            }
            boolean stopped = !runJobs(monitor);
            Map<String, String> reasons = new LinkedHashMap<>();
            failures.forEach((job, reason) -> reasons.put(job.name(), reason));
            if (!stopped && Files.notExists(batch.results())) {
                monitor.report(batch.size() - failures.size(), batch.size(), "writing the results");
                batch.writeResults(reasons);
            }
            return new Outcome(stopped, reasons);
        } catch (IOException e) {
            throw AtomicFiles.cannotWrite(batch.path(), e);
        }
    }

    /** Runs the waiting jobs. Returns false if it was asked to stop. */
    private boolean runJobs(ProgressMonitor monitor) {
        int total = batch.size();
        boolean stopping = false;
        while (!running.isEmpty() || (!waiting.isEmpty() && !stopping)) {
            stopping |= monitor.stopRequested() || Files.exists(batch.path().resolve(PAUSE_FILE));
            List.copyOf(running.keySet()).forEach(this::collectIfEnded);
            if (stopping) {
                running.values().stream()
                        .map(WorkerProcess::job)
                        .filter(job -> hasState(job, JobState.RUNNING))
                        .forEach(Job::pause);
            } else {
                startNext();
            }
            monitor.report(
                    total - waiting.size() - running.size() - failures.size(),
                    total,
                    running.keySet().stream().map(BatchJob::name).sorted().collect(Collectors.joining(" ")));
            LockSupport.parkNanos(POLL_NANOS);
        }
        return !stopping;
    }

    private static boolean hasState(Job job, JobState state) {
        return Batch.status(job.folder())
                .filter(status -> status.state() == state)
                .isPresent();
    }

    /**
     * Records a job's outcome once it has ended. A worker left over from a killed runner may still hold the job; the
     * new worker then exits at once, and the job still counts as running.
     */
    private void collectIfEnded(BatchJob job) {
        WorkerProcess worker = Objects.requireNonNull(running.get(job));
        if (!worker.alive() && !hasState(worker.job(), JobState.RUNNING)) {
            running.remove(job);
            if (!hasState(worker.job(), JobState.DONE)) {
                failures.put(job, worker.failure().orElse("It was stopped before its end."));
            }
        }
    }

    /** Starts waiting jobs in order while there is room. A simulation uses every core, so it runs alone. */
    private void startNext() {
        while (!waiting.isEmpty() && running.size() < slots) {
            BatchJob job = waiting.get(0);
            if (running.keySet().stream()
                    .anyMatch(other -> job.simulation() || other.simulation() || job.waitsFor(other))) {
                return;
            }
            if (failures.keySet().stream().anyMatch(other -> other.simulation() && job.waitsFor(other))) {
                failures.put(job, "Its data is missing, since that simulation failed.");
            } else {
                Optional<WorkerProcess> worker = start(job);
                if (worker.isEmpty()) {
                    return;
                }
                running.put(job, worker.get());
            }
            waiting.remove(0);
        }
    }

    /**
     * Starts a job's worker, or returns empty if the job must wait for room on a GPU. An existing run keeps its own
     * device.
     */
    private Optional<WorkerProcess> start(BatchJob batchJob) {
        Job job = new Job(batch.jobFolder(batchJob.name()));
        ProcessBuilder builder = BatchProcess.worker(batch);
        builder.command().add(batchJob.name());
        boolean planned = Files.exists(job.folder());
        boolean onGpu =
                planned ? job.gpuTrainingConfig().isPresent() : batch.device().onGpu();
        if (batchJob.simulation() || !onGpu) {
            return Optional.of(WorkerProcess.start(job, lowPriority, builder));
        }
        Set<Job> gpuJobs = running.values().stream()
                .filter(WorkerProcess::onGpu)
                .map(WorkerProcess::job)
                .collect(Collectors.toSet());
        return gpuScheduler
                .admit(
                        job,
                        card -> planned ? GpuScheduler.memoryEstimate(job) : memoryEstimate(batchJob, card),
                        gpuJobs)
                .map(cuda -> WorkerProcess.start(job, lowPriority, builder, cuda));
    }

    private GpuMemoryEstimate memoryEstimate(BatchJob job, Hardware.Gpu card) {
        try {
            return GpuMemoryEstimate.of(
                    batch.planRun(job.name(), new ResolvedDevice(Device.CUDA, Optional.of(card), null)));
        } catch (UserException e) {
            // The job's worker will fail in the same way, so only this job is lost.
            return GpuMemoryEstimate.NONE;
        }
    }
}
