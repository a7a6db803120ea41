package transportbench.io;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import transportbench.base.UserException;

/**
 * Creates the files and folders that a user names. A name is claimed atomically, so if two commands want the same one,
 * one writes all its output and the other gets an error. Nothing that was there before is removed, unless the user asks
 * to overwrite it.
 */
public final class OutputPaths {
    /** The staging folder in which the contents of an existing folder are assembled. Creating it acts as a lock. */
    private static final String STAGING = ".new.0.partial";

    private OutputPaths() {}

    /** Writes a file that must not exist yet, unless the user asked to overwrite it. */
    public static void writeFile(Path file, boolean overwrite, AtomicFiles.Filler filler) {
        writeFile(file, overwrite, filler, "choose another name, or add --force to replace it");
    }

    /** Writes a file that must not exist yet. */
    public static void createFile(Path file, AtomicFiles.Filler filler) {
        writeFile(file, false, filler, "choose another name");
    }

    private static void writeFile(Path file, boolean overwrite, AtomicFiles.Filler filler, String remedy) {
        PortablePaths.requireAllowed(file);
        if (Files.isDirectory(file)) {
            throw new UserException(file + " is a folder; give the name of a file.");
        }
        String existsMessage = file + " already exists; " + remedy + ".";
        if (Files.exists(file) && !overwrite) {
            throw new UserException(existsMessage);
        }
        AtomicFiles.createParents(file);
        AtomicFiles.write(file, temporary -> {
            filler.fill(temporary);
            try {
                if (!overwrite) {
                    Files.createFile(file);
                }
            } catch (FileAlreadyExistsException e) {
                throw new UserException(existsMessage);
            }
        });
    }

    /** Creates a folder whole or not at all. The folder may already exist if it is empty. */
    public static void createFolder(Path folder, AtomicFiles.Filler filler) {
        requireVacant(folder);
        Path target = AtomicFiles.canonical(folder);
        AtomicFiles.createParents(target);
        if (Files.exists(target)) {
            fillInPlace(folder, target, filler);
            return;
        }
        AtomicBoolean filled = new AtomicBoolean();
        try {
            // The move fails if another command has put anything there meanwhile.
            AtomicFiles.writeAndMove(target, temporary -> {
                filler.fill(Files.createDirectory(temporary));
                filled.set(true);
            });
        } catch (UserException e) {
            throw filled.get() && Files.exists(target) ? alreadyExists(folder) : e;
        }
    }

    /** Fills an existing folder without replacing it, since it may be a mount point or the working directory. */
    private static void fillInPlace(Path folder, Path target, AtomicFiles.Filler filler) {
        Path staging = target.resolve(STAGING);
        try {
            Files.createDirectory(staging);
        } catch (IOException e) {
            throw e instanceof FileAlreadyExistsException ? alreadyExists(folder) : AtomicFiles.cannotWrite(folder, e);
        }
        List<Path> moved = new ArrayList<>();
        try {
            if (!AtomicFiles.list(target).equals(List.of(staging))) {
                throw alreadyExists(folder);
            }
            filler.fill(staging);
            // The manifest goes last, since it is what makes the folder a dataset or a run.
            for (Path entry : AtomicFiles.list(staging).stream()
                    .sorted(Comparator.comparing(OutputPaths::isManifest))
                    .toList()) {
                moved.add(BusyFiles.move(entry, target.resolve(staging.relativize(entry))));
            }
        } catch (IOException e) {
            moved.forEach(AtomicFiles::deleteIfPossible);
            throw AtomicFiles.cannotWrite(folder, e);
        } catch (UserException e) {
            throw AtomicFiles.withTargetPath(folder, e);
        } finally {
            AtomicFiles.deleteIfPossible(staging);
        }
    }

    private static boolean isManifest(Path entry) {
        return Stream.of(FolderKind.values()).anyMatch(kind -> entry.endsWith(kind.manifest(Path.of(""))));
    }

    /**
     * Throws unless the path is free or an empty folder, so that a command fails before any slow work. It does not
     * claim the name; only {@link #createFolder} does.
     */
    public static void requireVacant(Path folder) {
        PortablePaths.requireAllowed(folder);
        Path target = AtomicFiles.canonical(folder);
        if (Files.exists(target)
                && !(Files.isDirectory(target) && AtomicFiles.list(target).isEmpty())) {
            throw alreadyExists(folder);
        }
    }

    private static UserException alreadyExists(Path folder) {
        return new UserException(
                Files.exists(folder.resolve(STAGING))
                        ? "%s already exists, and another command is writing it; choose another name. If that command was killed, delete %s."
                                .formatted(folder, folder.resolve(STAGING))
                        : folder + " already exists; choose another name, or resume it if it is unfinished.");
    }
}
