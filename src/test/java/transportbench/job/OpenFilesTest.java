package transportbench.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import transportbench.Fixtures;
import transportbench.dataset.Dataset;
import transportbench.io.AtomicFiles;
import transportbench.io.WindowsLikeFileSystem;
import transportbench.run.Run;

/** Runs jobs on a file system that refuses to replace or delete an open file. */
class OpenFilesTest {
    private final WindowsLikeFileSystem windows = new WindowsLikeFileSystem();

    @TempDir
    Path temp;

    private Dataset dataset;

    @BeforeEach
    void makeData() {
        dataset = Fixtures.dataset(temp.resolve("data"), 5);
    }

    private Job training(String name) {
        Job job = new Job(windows.wrap(Fixtures.plan(dataset, "deeponet", Fixtures.small(2), temp.resolve(name))
                .folder()));
        job.enqueue();
        return job;
    }

    private static void run(Job job) {
        // The lock is on the real file system, since Windows lets a worker delete its own open lock file.
        Path real = job.folder().toFile().toPath();
        try (FolderLock lock = FolderLock.acquire(real).orElseThrow()) {
            Worker.runLocked(job, lock);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Opens each of a folder's files at once, as a virus scanner might, and holds them until something is refused. */
    private void scan(Path folder, Future<?> work) {
        List<InputStream> readers = new ArrayList<>();
        int refusals = windows.refusals();
        for (Path file : AtomicFiles.list(folder)) {
            try {
                if (Files.isRegularFile(file)) {
                    readers.add(Files.newInputStream(file));
                }
            } catch (IOException e) {
                // The file has been moved or deleted meanwhile.
            }
        }
        while (windows.refusals() == refusals && !work.isDone()) {
            LockSupport.parkNanos(1_000_000);
        }
        readers.forEach(IOUtils::closeQuietly);
    }

    @Test
    void twentyTrainingsFinishWhileAReaderKeepsOpeningTheirFiles() {
        for (int k = 0; k < 20; k++) {
            Job job = training("run-" + k);
            CompletableFuture<Void> work = CompletableFuture.runAsync(() -> run(job));
            while (!work.isDone()) {
                scan(job.folder(), work);
                LockSupport.parkNanos(15_000_000);
            }
            work.join();
            assertThat(job.status().state()).isEqualTo(JobState.DONE);
            assertThat(Run.open(job.folder()).history()).hasSize(2);
            assertThat(Fixtures.weights(temp.resolve("run-" + k))).isEqualTo(Fixtures.weights(temp.resolve("run-0")));
        }
        assertThat(windows.refusals()).isGreaterThanOrEqualTo(20);
    }

    @Test
    void aTrainingFinishesThoughItsProgressAndLogCanNeverBeWritten() throws IOException {
        Job job = training("run");
        Files.createDirectory(job.folder().resolve(Job.LOG_FILE));
        try (InputStream reader = Files.newInputStream(job.folder().resolve("progress.json"))) {
            run(job);
        }
        assertThat(windows.refusals()).isPositive();
        assertThat(job.status().state()).isEqualTo(JobState.DONE);
    }
}
