package transportbench.io;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import transportbench.base.Installation;
import transportbench.base.UserException;

/** Keeps names and stored paths usable when a folder moves between Linux, macOS and Windows. */
public final class PortablePaths {
    /** Windows takes these names for devices, with any extension. */
    private static final Pattern DEVICE_NAME =
            Pattern.compile("(?is)(CON|PRN|AUX|NUL|CONIN\\$|CONOUT\\$|(COM|LPT)[0-9¹²³]) *(\\..*)?");

    private static final Pattern SAMPLE_PATH =
            Pattern.compile("(?s).*[/\\\\]" + Installation.SAMPLE_DATA + "[/\\\\]([\\w-]+)");

    private PortablePaths() {}

    /** Returns whether Windows reserves a name for a device, or would drop its last character. */
    public static boolean isReserved(String name) {
        return DEVICE_NAME.matcher(name).matches() || name.matches("(?s)(?!\\.\\.?$).*[. ]");
    }

    /** Throws if a path that is about to be created has a name that its file system reserves. */
    static void requireAllowed(Path path) {
        for (Path name : path) {
            if (BusyFiles.followsWindowsRules(path) && isReserved(name.toString())) {
                throw reserved(name.toString());
            }
        }
    }

    public static UserException reserved(String name) {
        return new UserException(
                "Windows does not allow '%s' as the name of a file or folder; choose another name.".formatted(name));
    }

    /** Returns a folder's entry with that name. An existing entry counts even if its name differs in case. */
    public static Path resolveIgnoringCase(Path folder, String name) {
        Path exact = folder.resolve(name);
        return Files.exists(exact)
                ? exact
                : AtomicFiles.list(folder).stream()
                        .filter(entry -> name.equalsIgnoreCase(String.valueOf(entry.getFileName())))
                        .findFirst()
                        .orElse(exact);
    }

    /** Returns a stored absolute path, or empty if only another operating system could have written it. */
    public static Optional<Path> absolute(String stored) {
        try {
            return Optional.of(Path.of(stored)).filter(Path::isAbsolute);
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    /** Returns the real path of the folder that a stored path names from {@code base}, or empty if there is none. */
    public static Optional<Path> folderAt(Path base, String stored) {
        try {
            return Optional.of(base.resolve(stored)).map(AtomicFiles::canonical).filter(Files::isDirectory);
        } catch (InvalidPathException | UserException e) {
            // The name is one that only another system allows, or its drive is not there.
            return Optional.empty();
        }
    }

    /**
     * Returns this installation's copy of a sample dataset, if a stored path names one in any installation. The path may
     * be another system's.
     */
    public static Optional<Path> sampleAt(String stored) {
        Matcher sample = SAMPLE_PATH.matcher(stored);
        return sample.matches()
                ? Installation.sampleData().flatMap(samples -> folderAt(samples, sample.group(1)))
                : Optional.empty();
    }
}
