package transportbench.base;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.commons.io.IOUtils;

/** The program itself: its version, where it lies, and how it sets up its JVM. */
public final class Installation {
    private Installation() {}

    public static String version() {
        return Objects.requireNonNullElse(Installation.class.getPackage().getImplementationVersion(), "(development)");
    }

    /** The folder that holds the jar, or the classes folder. */
    public static Path folder() {
        URI code = URI.create(Installation.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString());
        return Objects.requireNonNull(Path.of(code).getParent());
    }

    /** To be called first in any process that draws. */
    public static void prepareToDraw() {
        // Figures are drawn off screen, in the window too.
        System.setProperty("java.awt.headless", "true");
        // Java's fonts look up this machine's name, which may go to a name server. With no such file, no name is looked
        // up.
        System.setProperty("jdk.net.hosts.file", folder().resolve("no-hosts").toString());
    }

    /** A resource that lies beside a class. */
    public static String text(Class<?> owner, String name) {
        try {
            return IOUtils.toString(Objects.requireNonNull(owner.getResource(name), name), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
