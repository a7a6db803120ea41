package transportbench.io;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.DosFileAttributes;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * Reads, moves and deletes files that another program may have open. Windows refuses to replace an open file, or to
 * move a folder that holds one. The window, virus scanners and sync clients each hold a file only briefly, so a refused
 * operation is tried again. Every move and deletion goes through this class.
 */
public final class BusyFiles {
    /** The wait for an operation that the work cannot do without. */
    static final Duration LONG_WAIT = Duration.ofSeconds(10);

    /** The wait to tidy up, or to open a file. One that the user may not read gives the same error as a busy one. */
    static final Duration SHORT_WAIT = Duration.ofSeconds(2);

    /** The wait to replace a file that will soon be written again. */
    static final Duration BRIEF_WAIT = Duration.ofMillis(30);

    private static final long MAX_PAUSE_NANOS = 20_000_000;

    /** An operation on a file, which has no effect if it is refused. */
    @FunctionalInterface
    public interface Operation<T> {
        T run() throws IOException;
    }

    private BusyFiles() {}

    /** Returns whether a path's file system follows Windows' rules for names and open files. */
    public static boolean followsWindowsRules(Path path) {
        return !path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }

    /** Runs an operation that opens a file. */
    public static <T> T open(Path file, Operation<T> operation) throws IOException {
        return retry(file, Files.isDirectory(file) ? Duration.ZERO : SHORT_WAIT, operation);
    }

    /** Moves a file or folder in one step. A file replaces any file that is there. */
    public static Path move(Path from, Path to) throws IOException {
        return move(from, to, LONG_WAIT);
    }

    static Path move(Path from, Path to, Duration wait) throws IOException {
        // Windows gives the same error for a folder that is in the way as for an open file.
        return retry(
                to,
                Files.isDirectory(to) ? Duration.ZERO : wait,
                () -> Files.move(from, to, StandardCopyOption.ATOMIC_MOVE));
    }

    /** Deletes a file, or a folder with all that it holds, if it exists. It does not follow links. */
    static void delete(Path path, Duration wait) throws IOException {
        retry(path, wait, () -> {
            try {
                deleteTree(path);
            } catch (DirectoryNotEmptyException e) {
                // On Windows, a deleted file may stay in its folder until its last reader closes it.
                throw new FileSystemException(e.getFile(), null, "the folder is not empty");
            }
            return path;
        });
    }

    /** Deletes a folder that must be empty. */
    static void deleteEmptyFolder(Path folder) throws IOException {
        retry(folder, LONG_WAIT, () -> Files.deleteIfExists(folder));
    }

    private static void deleteTree(Path path) throws IOException {
        try {
            BasicFileAttributes attributes =
                    Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            // A junction is Windows' other kind of link. Java describes it as both a directory and "other".
            if (attributes.isDirectory() && !attributes.isOther()) {
                try (Stream<Path> entries = Files.list(path)) {
                    for (Path entry : entries.toList()) {
                        deleteTree(entry);
                    }
                }
            }
            if (followsWindowsRules(path) && attributes instanceof DosFileAttributes dos && dos.isReadOnly()) {
                Files.setAttribute(path, "dos:readonly", false, LinkOption.NOFOLLOW_LINKS);
            }
            Files.delete(path);
        } catch (NoSuchFileException e) {
            // There is nothing to delete.
        }
    }

    /** Returns whether a failure is one that Windows gives for a file that is open elsewhere. */
    static boolean mayBeBusy(Path path, Throwable failure) {
        // A sharing violation has no exception class of its own, and its message is in the user's language.
        return followsWindowsRules(path)
                && (failure instanceof AccessDeniedException || failure.getClass() == FileSystemException.class);
    }

    private static <T> T retry(Path path, Duration wait, Operation<T> operation) throws IOException {
        long start = System.nanoTime();
        while (true) {
            try {
                return operation.run();
            } catch (FileSystemException e) {
                if (!mayBeBusy(path, e) || System.nanoTime() - start >= wait.toNanos()) {
                    throw e;
                }
                // The pause is random, so that the attempts cannot keep step with a reader that polls.
                LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(MAX_PAUSE_NANOS));
            }
        }
    }
}
