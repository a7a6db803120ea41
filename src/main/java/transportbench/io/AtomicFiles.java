package transportbench.io;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import transportbench.base.UserException;

/** Reads and writes whole files. A crash leaves either the old file or the new one, and errors name their cause. */
public final class AtomicFiles {
    private static final String PARTIAL = ".partial";
    private static final Pattern PARTIAL_NAME = Pattern.compile("(?s)\\..+\\.\\d+\\.partial");

    /** Writes the contents of a file or folder to a temporary path. */
    @FunctionalInterface
    public interface Filler {
        void fill(Path temporary) throws IOException;
    }

    private AtomicFiles() {}

    public static byte[] read(Path file) {
        try {
            return BusyFiles.open(file, () -> Files.readAllBytes(file));
        } catch (IOException e) {
            throw cannotRead(file, e);
        }
    }

    public static String sha256(Path file) {
        try (InputStream in =
                new BufferedInputStream(BusyFiles.open(file, () -> Files.newInputStream(file)), 1 << 16)) {
            return DigestUtils.sha256Hex(in);
        } catch (IOException e) {
            throw cannotRead(file, e);
        }
    }

    public static void write(Path file, byte[] bytes) {
        write(file, temporary -> Files.write(temporary, bytes));
    }

    public static void write(Path file, String text) {
        write(file, text.getBytes(StandardCharsets.UTF_8));
    }

    /** Creates or replaces a file in a folder that exists. */
    public static void write(Path file, Filler filler) {
        writeAndMove(file, temporary -> {
            filler.fill(temporary);
            flush(temporary);
        });
    }

    private static void flush(Path file) throws IOException {
        try (FileChannel channel = BusyFiles.open(file, () -> FileChannel.open(file, StandardOpenOption.WRITE))) {
            channel.force(false);
        }
    }

    /**
     * Replaces a file that is only informative and will soon be written again. It hardly waits for a busy file, and
     * leaves the old contents if it fails.
     */
    public static void writeIfPossible(Path file, String text) {
        Path temporary = temporaryFor(file);
        try {
            flush(Files.write(temporary, text.getBytes(StandardCharsets.UTF_8)));
            BusyFiles.move(temporary, file, BusyFiles.BRIEF_WAIT);
        } catch (IOException e) {
            deleteIfPossible(temporary);
        }
    }

    /** Returns the entries of a folder in name order, or an empty list if it does not exist. */
    public static List<Path> list(Path folder) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        } catch (IOException e) {
            throw cannotRead(folder, e);
        }
    }

    /** Returns whether a path is one of this class's temporary files or folders. */
    public static boolean isTemporary(Path path) {
        return PARTIAL_NAME.matcher(String.valueOf(path.getFileName())).matches();
    }

    /** Removes a file, or a folder with all that it holds, if it exists. */
    public static void delete(Path path) {
        try {
            BusyFiles.delete(path, BusyFiles.LONG_WAIT);
        } catch (IOException e) {
            throw cannotDelete(path, e);
        }
    }

    /** Removes a file or folder that does no harm if it stays. */
    public static void deleteIfPossible(Path path) {
        try {
            BusyFiles.delete(path, BusyFiles.SHORT_WAIT);
        } catch (IOException e) {
            // The work that left it there has not failed.
        }
    }

    /** Removes a folder, or leaves it whole if that is refused. It is renamed first, so that no part of it is listed. */
    public static void deleteWhole(Path folder) {
        Path temporary = temporaryFor(folder);
        try {
            BusyFiles.move(folder, temporary);
        } catch (NoSuchFileException e) {
            return;
        } catch (IOException e) {
            throw cannotDelete(folder, e);
        }
        delete(temporary);
    }

    /** Removes a folder if it exists and holds nothing. */
    public static void deleteIfEmpty(Path folder) {
        try {
            if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
                BusyFiles.deleteEmptyFolder(folder);
            }
        } catch (DirectoryNotEmptyException e) {
            // The remaining files belong to the user, so the folder stays.
        } catch (IOException e) {
            throw cannotDelete(folder, e);
        }
    }

    /** Resolves links and {@code ..} in a path, as far as the path exists. */
    public static Path canonical(Path path) {
        try {
            return path.getFileSystem().getPath(path.toFile().getCanonicalPath());
        } catch (IOException e) {
            throw cannotRead(path, e);
        }
    }

    /** Returns the relative path between two real paths, with forward slashes, or nothing if their drives differ. */
    public static Optional<String> relative(Path from, Path to) {
        return Objects.equals(from.getRoot(), to.getRoot())
                ? Optional.of(FilenameUtils.separatorsToUnix(from.relativize(to).toString()))
                : Optional.empty();
    }

    /** Returns the file name of a path after resolving it, so that {@code .} gives the folder's name. */
    public static String fileName(Path path) {
        return String.valueOf(canonical(path).getFileName());
    }

    public static UserException damaged(Path file, String why) {
        return new UserException("%s is damaged (%s); restore it from a copy, or make it again.".formatted(file, why));
    }

    public static UserException cannotRead(Path path, Throwable cause) {
        return new UserException("Cannot read %s: %s.".formatted(path, reason(cause)), cause);
    }

    public static UserException cannotWrite(Path path, Throwable cause) {
        String remedy = BusyFiles.mayBeBusy(path, cause) ? "close any program that has it open, free" : "free";
        return new UserException(
                "Cannot write %s: %s; %s some space or choose a folder that can be written, then try again or resume."
                        .formatted(path, reason(cause), remedy),
                cause);
    }

    public static UserException cannotDelete(Path path, Throwable cause) {
        String remedy = BusyFiles.mayBeBusy(path, cause) ? "; close any program that has its files open" : "";
        return new UserException("Cannot delete %s: %s%s.".formatted(path, reason(cause), remedy), cause);
    }

    public static void createParents(Path path) {
        Path parent = path.toAbsolutePath().getParent();
        try {
            if (parent != null && !Files.isDirectory(parent)) {
                Files.createDirectories(parent);
            }
        } catch (IOException e) {
            throw cannotWrite(path, e);
        }
    }

    /** Fills a temporary path beside the target, and moves it there. */
    static void writeAndMove(Path target, Filler filler) {
        Path temporary = temporaryFor(target);
        try {
            filler.fill(temporary);
            BusyFiles.move(temporary, target);
        } catch (IOException e) {
            throw cannotWrite(target, e);
        } catch (UserException e) {
            throw withTargetPath(target, e);
        } finally {
            deleteIfPossible(temporary);
        }
    }

    private static Path temporaryFor(Path target) {
        // The tag is random, since processes on several machines may share a folder and a process id.
        long tag = ThreadLocalRandom.current().nextLong(Long.MAX_VALUE);
        return target.resolveSibling("." + target.getFileName() + "." + tag + PARTIAL);
    }

    /** Rewrites an error about a temporary path so that it names the target, which is the path that the user knows. */
    static UserException withTargetPath(Path target, UserException failure) {
        return failure.getCause() instanceof IOException cause
                        && String.valueOf(failure.getMessage()).contains(PARTIAL)
                ? cannotWrite(target, cause)
                : failure;
    }

    private static String reason(Throwable failure) {
        if (failure instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (failure instanceof FileAlreadyExistsException blocked) {
            return blocked.getFile() + " is in the way";
        }
        if (failure instanceof FileSystemException system && system.getReason() != null) {
            // Windows ends its messages with a full stop.
            return StringUtils.stripEnd(system.getReason(), ". \r\n");
        }
        return failure.getCause() == null ? String.valueOf(failure.getMessage()) : reason(failure.getCause());
    }

    /** Returns the free space on the disk that holds a path, which need not exist yet. */
    public static long freeBytes(Path path) {
        return nearestExisting(path).toFile().getUsableSpace();
    }

    /** Returns the path if it exists, and otherwise its nearest ancestor that does. */
    public static Path nearestExisting(Path path) {
        return Stream.iterate(path.toAbsolutePath(), Objects::nonNull, Path::getParent)
                .filter(Files::exists)
                .findFirst()
                .orElse(path);
    }
}
