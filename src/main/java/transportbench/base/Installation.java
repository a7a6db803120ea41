package transportbench.base;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/** Provides the program's version, its location, its resources and its JVM settings. */
public final class Installation {
    public static final String SAMPLE_DATA = "sample-data";

    /** The number of folders to search, going up. The jar and the classes folder are at most in {@code target}. */
    private static final int MAX_SEARCH_LEVELS = 3;

    private Installation() {}

    public static String version() {
        return Objects.requireNonNullElse(Installation.class.getPackage().getImplementationVersion(), "(development)");
    }

    /** Returns the parent folder of the jar, or of the classes folder in a development build. */
    public static Path folder() {
        URI code = URI.create(Installation.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString());
        return Objects.requireNonNull(Path.of(code).getParent());
    }

    /** Returns the nearest {@code sample-data} folder beside or above the jar or the classes folder. */
    public static Optional<Path> sampleData() {
        return Stream.iterate(folder(), Objects::nonNull, Path::getParent)
                .limit(MAX_SEARCH_LEVELS)
                .map(parent -> parent.resolve(SAMPLE_DATA))
                .filter(Files::isDirectory)
                .findFirst();
    }

    /** Sets the system properties for drawing. A process must call this before it first uses AWT. */
    public static void prepareToDraw() {
        // Figures are drawn off screen, even those that the window shows.
        System.setProperty("java.awt.headless", "true");
        // Java's font code resolves this machine's host name, which may query a name server. Pointing the resolver at a
        // hosts file that does not exist prevents every look-up.
        System.setProperty("jdk.net.hosts.file", folder().resolve("no-hosts").toString());
    }

    /** Reads a UTF-8 resource from the package of {@code owner}. */
    public static String readResource(Class<?> owner, String name) {
        try {
            return IOUtils.toString(Objects.requireNonNull(owner.getResource(name), name), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
