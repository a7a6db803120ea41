package transportbench.base;

import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.apache.commons.lang3.SystemUtils;
import org.jspecify.annotations.Nullable;

/** Gives the writers for standard output and error. Files and pipes always get UTF-8. */
public final class StandardStreams {
    private StandardStreams() {}

    public static PrintWriter out() {
        return new PrintWriter(
                System.out, true, charset(SystemUtils.IS_OS_WINDOWS, System.getProperty("sun.stdout.encoding")));
    }

    public static PrintWriter err() {
        return new PrintWriter(
                System.err, true, charset(SystemUtils.IS_OS_WINDOWS, System.getProperty("sun.stderr.encoding")));
    }

    /**
     * A Windows console decodes bytes with its own code page, in which UTF-8 would be garbled.
     *
     * @param console the console's encoding, which Java 17 gives only for a stream that leads to a console
     */
    static Charset charset(boolean windows, @Nullable String console) {
        return windows && console != null && Charset.isSupported(console)
                ? Charset.forName(console)
                : StandardCharsets.UTF_8;
    }
}
