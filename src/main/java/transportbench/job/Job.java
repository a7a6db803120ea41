package transportbench.job;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import transportbench.base.UserException;
import transportbench.io.AtomicFiles;
import transportbench.io.Json;
import transportbench.run.RunDevice;
import transportbench.run.config.DeviceChoice;
import transportbench.run.config.DeviceConfig;
import transportbench.run.config.ResolvedDevice;
import transportbench.tensor.device.Device;

/** Controls the job in a folder and reads its status. All state is in files, so any process can use it. */
public record Job(Path folder) {
    static final String LOG_FILE = "log.txt";
    private static final String PROGRESS_FILE = "progress.json";
    private static final String PAUSE_FILE = "pause.request";
    private static final String CANCEL_FILE = "cancel.request";

    public Job {
        folder = AtomicFiles.canonical(folder);
    }

    /** A job's work and its status, from one reading of the manifest. */
    public record Reading(JobWork work, JobStatus status) {}

    public Reading read() {
        Optional<JobStatus> before = savedStatus();
        boolean alive = FolderLock.isHeld(folder);
        JobWork work = JobWork.of(folder);
        return new Reading(work, status(before, alive, work));
    }

    public JobStatus status() {
        return read().status();
    }

    private JobStatus status(Optional<JobStatus> before, boolean alive, JobWork work) {
        JobStatus fromFolder = new JobStatus(JobState.INTERRUPTED, 0, work.done(), work.total(), -1, "");
        if (alive) {
            return before.filter(status -> status.state() == JobState.RUNNING)
                    .orElse(fromFolder.withState(JobState.RUNNING));
        }
        if (work.complete()) {
            return new JobStatus(JobState.DONE, 0, work.total(), work.total(), -1, "");
        }
        // If the file changed while the lock was being tested, a worker has just started or just ended.
        Optional<JobStatus> after = savedStatus();
        return after.filter(status -> status.state() != JobState.RUNNING || !after.equals(before))
                .orElse(fromFolder);
    }

    /**
     * Returns the job's device settings if it trains on a GPU. An unreadable folder gives empty, and its worker reports
     * the error.
     */
    public Optional<DeviceConfig> gpuTrainingConfig() {
        try {
            return JobWork.of(folder) instanceof JobWork.OfRun training
                    ? Optional.of(training.run().manifest().compute())
                            .filter(deviceConfig -> deviceConfig.device() == Device.CUDA)
                    : Optional.empty();
        } catch (UserException e) {
            return Optional.empty();
        }
    }

    /** Chooses the device again for a stopped, unfinished {@code auto} run. Any other job is left unchanged. */
    public void chooseDeviceAgain(Function<DeviceChoice, ResolvedDevice> deviceResolver) {
        if (JobWork.of(folder) instanceof JobWork.OfRun training
                && training.run().manifest().compute().automatic()
                && !training.complete()
                && !status().state().active()) {
            new RunDevice(training.run()).moveTo(deviceResolver.apply(DeviceChoice.AUTO));
        }
    }

    /** Returns whether the job is queued or running. It answers even if the folder's manifest is damaged. */
    public boolean isActive() {
        try {
            return status().state().active();
        } catch (UserException damaged) {
            return FolderLock.isHeld(folder);
        }
    }

    /** Marks the job as queued, unless it is running or done. */
    public void enqueue() {
        JobStatus status = status();
        if (status.state() != JobState.RUNNING && status.state() != JobState.DONE) {
            JobWork.of(folder).requireRunnable();
            clearRequests();
            save(status.withState(JobState.QUEUED));
        }
    }

    /** Asks the worker to checkpoint and exit. */
    public void pause() {
        request(PAUSE_FILE, JobState.PAUSED);
    }

    /** Stops the job as {@link #pause} does, and takes it off the list of work to do. Its results stay. */
    public void cancel() {
        request(CANCEL_FILE, JobState.CANCELLED);
    }

    private void request(String name, JobState outcome) {
        JobStatus status = status();
        if (status.state() != JobState.DONE) {
            // The request file is written even if no worker is running, since one may be starting.
            AtomicFiles.write(folder.resolve(name), "");
            if (status.state() != JobState.RUNNING) {
                save(status.withState(outcome));
            }
        }
    }

    /** Returns the state in which the worker has been asked to stop, or empty if there is no request. */
    public Optional<JobState> requestedStop() {
        if (Files.exists(folder.resolve(CANCEL_FILE))) {
            return Optional.of(JobState.CANCELLED);
        }
        return Files.exists(folder.resolve(PAUSE_FILE)) ? Optional.of(JobState.PAUSED) : Optional.empty();
    }

    void save(JobStatus status) {
        Json.write(folder.resolve(PROGRESS_FILE), status);
    }

    /** Saves a running job's status, unless the file is busy or cannot be written. */
    void saveIfPossible(JobStatus status) {
        AtomicFiles.writeIfPossible(folder.resolve(PROGRESS_FILE), Json.text(status) + "\n");
    }

    /** Deletes the request files and the progress file. A finished job ignores any that stay. */
    void deleteProgressAndRequests() {
        Stream.of(PAUSE_FILE, CANCEL_FILE, PROGRESS_FILE).map(folder::resolve).forEach(AtomicFiles::deleteIfPossible);
    }

    /** Deletes a stopped job's requests, progress file, log and lock. Its results stay. */
    public void deleteControlFiles() {
        deleteProgressAndRequests();
        Stream.of(LOG_FILE, FolderLock.FILE_NAME).map(folder::resolve).forEach(AtomicFiles::delete);
    }

    /** Deletes any pause or cancel request, so that a worker started outside the queue does not stop at once. */
    public void clearRequests() {
        AtomicFiles.delete(folder.resolve(PAUSE_FILE));
        AtomicFiles.delete(folder.resolve(CANCEL_FILE));
    }

    /** Reads the progress file. It is only informative, so a missing or damaged file gives empty. */
    private Optional<JobStatus> savedStatus() {
        try {
            return Optional.of(folder.resolve(PROGRESS_FILE))
                    .filter(Files::exists)
                    .map(file -> Json.read(file, JobStatus.class));
        } catch (UserException e) {
            return Optional.empty();
        }
    }
}
