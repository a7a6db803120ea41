package transportbench.job;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import transportbench.base.Log;
import transportbench.base.Numbers;
import transportbench.io.AtomicFiles;

/** The main class of a worker process, which runs the job in one folder and exits. */
public final class Worker {
    /** The prefix of the line on standard error that reports a failure to the parent, even if the disk is full. */
    static final String FAILURE_PREFIX = "failure: ";

    private Worker() {}

    public static void main(String[] arguments) {
        Log.start(Worker.class, arguments);
        runAndExit(() -> new Job(Path.of(arguments[0])), () -> {});
    }

    /** Runs the supplied job under its folder's lock, then {@code afterwards} unless it failed, and ends the process. */
    public static void runAndExit(Supplier<Job> jobSupplier, Runnable afterwards) {
        int exitCode = 0;
        try {
            Job job = jobSupplier.get();
            // If the lock is taken, another worker has the job and there is nothing to do.
            Optional<FolderLock> acquired = FolderLock.acquire(job.folder());
            if (acquired.isPresent()) {
                try (FolderLock lock = acquired.get()) {
                    runLocked(job, lock);
                }
                afterwards.run();
            }
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            new PrintStream(System.err, true, StandardCharsets.UTF_8).println(FAILURE_PREFIX + Log.failure(e));
            exitCode = 1;
        }
        System.exit(exitCode);
    }

    static void runLocked(Job job, FolderLock lock) throws IOException {
        if (JobWork.of(job.folder()) instanceof JobWork.OfRun training && !training.complete()) {
            CpuFallback.prepare(training.run());
        }
        JobWork work = JobWork.of(job.folder());
        ProgressPublisher publisher = new ProgressPublisher(job, work);
        CompletableFuture<Boolean> ended = new CompletableFuture<>();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            publisher.shutDown();
            ended.join();
        }));
        try {
            deletePartialFiles(job.folder());
            publisher.log("started at " + work.done() + " of " + Numbers.countWithNoun(work.total(), work.unit()));
            if (!work.complete()) {
                CpuFallback.requireGpu(job);
            }
            if (work.complete() || work.run(publisher)) {
                publisher.log("finished");
                job.deleteProgressAndRequests();
                lock.deleteFile();
            } else {
                publisher.publishStopped();
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            publisher.publishFailure(e);
            throw e;
        } finally {
            ended.complete(true);
        }
    }

    /** Deletes the half-written temporary files that a killed worker may have left. */
    private static void deletePartialFiles(Path folder) {
        for (Path entry : AtomicFiles.list(folder)) {
            if (AtomicFiles.isTemporary(entry)) {
                AtomicFiles.deleteIfPossible(entry);
            } else if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                deletePartialFiles(entry);
            }
        }
    }
}
