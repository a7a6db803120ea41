package transportbench.base;

import java.net.URI;
import java.nio.file.Path;
import java.util.Objects;

/** Where the program itself lies. */
public final class Installation {
    private Installation() {}

    /** The folder that holds the jar, or the classes folder. */
    public static Path folder() {
        URI code = URI.create(Installation.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString());
        return Objects.requireNonNull(Path.of(code).getParent());
    }
}
