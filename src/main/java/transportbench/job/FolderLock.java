package transportbench.job;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import transportbench.io.AtomicFiles;
import transportbench.io.BusyFiles;

/**
 * A file lock that keeps a second writer out of a job's folder. The operating system releases it when its process ends,
 * even after a crash.
 */
public final class FolderLock implements AutoCloseable {
    static final String FILE_NAME = "worker.lock";
    /** Locking is retried because {@link #isHeld} also takes the lock for an instant. */
    private static final int MAX_ATTEMPTS = 20;

    private static final long WAIT_NANOS = 25_000_000;

    /** On Windows a lock also keeps readers out, so it covers a byte that no copy of the folder will read. */
    private static final long LOCKED_BYTE = 1 << 30;

    private final Path file;
    private final FileChannel channel;

    private FolderLock(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    /** Returns the folder's lock, or empty if another process holds it. */
    public static Optional<FolderLock> acquire(Path folder) {
        Path file = folder.resolve(FILE_NAME);
        try {
            FileChannel channel = BusyFiles.open(
                    file, () -> FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE));
            for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
                if (channel.tryLock(LOCKED_BYTE, 1, false) != null) {
                    return Optional.of(new FolderLock(file, channel));
                }
                LockSupport.parkNanos(WAIT_NANOS);
            }
            channel.close();
            return Optional.empty();
        } catch (IOException e) {
            throw AtomicFiles.cannotWrite(file, e);
        }
    }

    /**
     * Returns whether a worker holds the folder's lock. Never call this in the worker itself, because closing the file
     * would release its lock.
     */
    public static synchronized boolean isHeld(Path folder) {
        try (FileChannel channel = FileChannel.open(folder.resolve(FILE_NAME), StandardOpenOption.READ)) {
            return channel.tryLock(LOCKED_BYTE, 1, true) == null;
        } catch (IOException e) {
            return false;
        }
    }

    /** Deletes the lock file. This is safe only once the job has nothing left to write. */
    void deleteFile() {
        AtomicFiles.deleteIfPossible(file);
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
