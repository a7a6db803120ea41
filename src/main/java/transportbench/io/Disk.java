package transportbench.io;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.FilenameUtils;
import transportbench.base.UserException;

/** Reads and writes whole files, so that a crash leaves the old file or the new one, and failures name their cause. */
public final class Disk {
    private static final String PARTIAL = ".partial";

    /** Fills a temporary path. */
    @FunctionalInterface
    public interface Filler {
        void fill(Path temporary) throws IOException;
    }

    private Disk() {}

    public static byte[] read(Path file) {
        try {
            return Files.readAllBytes(file);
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
        place(file, temporary -> {
            filler.fill(temporary);
            try (FileChannel channel = FileChannel.open(temporary, StandardOpenOption.WRITE)) {
                channel.force(false);
            }
        });
    }

    /** Writes a file that the user named. It must not exist yet, unless they asked to overwrite it. */
    public static void writeOutput(Path file, boolean overwrite, Filler filler) {
        if (Files.isDirectory(file)) {
            throw new UserException(file + " is a folder; give the name of a file.");
        }
        if (Files.exists(file) && !overwrite) {
            throw new UserException(file + " already exists; choose another name, or add --force to replace it.");
        }
        createParents(file);
        write(file, filler);
    }

    /** Creates a folder whole or not at all. An empty folder may stand in its place. */
    public static void createFolder(Path folder, Filler filler) {
        requireVacant(folder);
        createParents(folder);
        if (Files.exists(folder)) {
            // Filled in place, since it may be a mount point or the working directory.
            boolean filled = false;
            try {
                filler.fill(folder);
                filled = true;
            } catch (IOException e) {
                throw cannotWrite(folder, e);
            } finally {
                if (!filled) {
                    list(folder).forEach(Disk::delete);
                }
            }
        } else {
            place(folder, temporary -> filler.fill(Files.createDirectory(temporary)));
        }
    }

    public static void requireVacant(Path folder) {
        if (Files.exists(folder) && !(Files.isDirectory(folder) && list(folder).isEmpty())) {
            throw new UserException(folder + " already exists; choose another name, or resume it if it is unfinished.");
        }
    }

    /** The entries of a folder in name order; none if it does not exist. */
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

    /** Whether a path is one of this class's temporary files or folders. */
    public static boolean isPartial(Path path) {
        return path.toString().endsWith(PARTIAL);
    }

    /** Removes a file, or a folder with all that it holds, if it exists. */
    public static void delete(Path path) {
        try {
            if (Files.isDirectory(path)) {
                FileUtils.deleteDirectory(path.toFile());
            }
            Files.deleteIfExists(path);
        } catch (IOException e) {
            throw new UserException("Cannot delete %s: %s.".formatted(path, reason(e)), e);
        }
    }

    /** The path with links and {@code ..} resolved, as far as it exists. */
    public static Path real(Path path) {
        try {
            return path.toFile().getCanonicalFile().toPath();
        } catch (IOException e) {
            throw cannotRead(path, e);
        }
    }

    /** The way from one real folder to another, with forward slashes, unless they are on different drives. */
    public static Optional<String> relative(Path from, Path to) {
        return Objects.equals(from.getRoot(), to.getRoot())
                ? Optional.of(FilenameUtils.separatorsToUnix(from.relativize(to).toString()))
                : Optional.empty();
    }

    /** The last part of a path, also of one such as {@code .}. */
    public static String name(Path path) {
        return String.valueOf(real(path).getFileName());
    }

    public static UserException damaged(Path file, String why) {
        return new UserException("%s is damaged (%s); restore it from a copy, or make it again.".formatted(file, why));
    }

    public static UserException cannotRead(Path path, Throwable cause) {
        return new UserException("Cannot read %s: %s.".formatted(path, reason(cause)), cause);
    }

    public static UserException cannotWrite(Path path, Throwable cause) {
        return new UserException(
                "Cannot write %s: %s; free some space or choose a folder that can be written, then try again or resume."
                        .formatted(path, reason(cause)),
                cause);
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

    private static void place(Path target, Filler filler) {
        Path temporary = target.resolveSibling(
                "." + target.getFileName() + "." + ProcessHandle.current().pid() + PARTIAL);
        try {
            filler.fill(temporary);
            Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw cannotWrite(target, e);
        } catch (UserException e) {
            // A file inside a temporary folder failed: name the folder that the user knows.
            throw e.getCause() instanceof IOException cause
                            && String.valueOf(e.getMessage()).contains(PARTIAL)
                    ? cannotWrite(target, cause)
                    : e;
        } finally {
            FileUtils.deleteQuietly(temporary.toFile());
        }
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
            return system.getReason();
        }
        return failure.getCause() == null ? String.valueOf(failure.getMessage()) : reason(failure.getCause());
    }

    /** Of the disk that a path is on, or will be. */
    public static long freeBytes(Path path) {
        return existing(path).toFile().getUsableSpace();
    }

    /** The path, or the nearest folder above it that there is. */
    public static Path existing(Path path) {
        return Stream.iterate(path.toAbsolutePath(), Objects::nonNull, Path::getParent)
                .filter(Files::exists)
                .findFirst()
                .orElse(path);
    }
}
