package transportbench.job.process;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import transportbench.base.Log;
import transportbench.io.AtomicFiles;

/**
 * Runs a short-lived child process, and holds its result.
 *
 * @param lastLine the last non-blank line that it printed on standard error
 */
public record HelperProcess(int exitCode, String lastLine) {
    /** The exit code of a helper that caught an error and printed its message. */
    public static final int FAILED = 1;

    private static final long POLL_NANOS = 50_000_000;

    /** The work of a helper process, which returns the line to print. */
    @FunctionalInterface
    public interface Work {
        String run() throws IOException;
    }

    /**
     * Runs a helper with an empty temporary folder and waits for it. {@code whileWaiting} is called repeatedly during
     * the wait; if it throws, the helper is killed.
     */
    public static HelperProcess run(Function<Path, ProcessBuilder> builderForFolder, Runnable whileWaiting) {
        try {
            Path folder = Files.createTempDirectory("transportbench");
            Path errorFile = folder.resolve("said.txt");
            Process process = ChildJvm.start(builderForFolder
                    .apply(folder)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(errorFile.toFile()));
            try {
                while (process.isAlive()) {
                    whileWaiting.run();
                    LockSupport.parkNanos(POLL_NANOS);
                }
                return new HelperProcess(
                        process.exitValue(),
                        new String(AtomicFiles.read(errorFile), StandardCharsets.UTF_8)
                                .lines()
                                .filter(line -> !line.isBlank())
                                .reduce("", (before, line) -> line));
            } finally {
                process.destroyForcibly().onExit().join();
                AtomicFiles.deleteIfPossible(folder);
            }
        } catch (IOException e) {
            throw AtomicFiles.cannotWrite(Path.of(System.getProperty("java.io.tmpdir")), e);
        }
    }

    /** Does the work inside the helper process, prints the result and exits. It also exits if its parent does. */
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing is left to do if exiting fails.
    public static void runAndExit(Work work) {
        ProcessHandle.current().parent().ifPresent(parent -> parent.onExit().thenRun(() -> System.exit(FAILED)));
        PrintStream err = new PrintStream(System.err, true, StandardCharsets.UTF_8);
        try {
            err.println(work.run());
            System.exit(0);
        } catch (IOException | RuntimeException | LinkageError e) {
            err.println(e instanceof IOException ? e.getMessage() : Log.failure(e));
            System.exit(FAILED);
        }
    }
}
