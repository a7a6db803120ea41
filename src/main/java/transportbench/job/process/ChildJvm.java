package transportbench.job.process;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import transportbench.base.UserException;
import transportbench.tensor.runtime.CudaLibtorch;

/** Starts another process of this program. */
public final class ChildJvm {
    /** The exit codes after SIGHUP, SIGINT, SIGKILL and SIGTERM, and on Windows after Ctrl-C and a shutdown. */
    private static final List<Integer> SIGNAL_EXIT_CODES = List.of(129, 130, 137, 143, 0xC000013A, 0x40010004);

    static {
        // Otherwise Java on Windows does not escape the quotation marks in an argument.
        System.setProperty("jdk.lang.Process.allowAmbiguousCommands", "false");
    }

    private ChildJvm() {}

    /** Returns whether an exit code means that a signal from outside ended the process, rather than its own error. */
    public static boolean endedBySignal(int exitCode) {
        return SIGNAL_EXIT_CODES.contains(exitCode);
    }

    /**
     * Returns a builder for a JVM that runs a main class. The child uses the bundled libtorch, even if this process's
     * environment names another.
     */
    public static ProcessBuilder builder(Class<?> main, List<String> options, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(options);
        command.addAll(List.of("-Duser.home=" + System.getProperty("user.home"), "-cp", classPath(), main.getName()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command);
        CudaLibtorch.removeOverrides(builder.environment());
        return builder;
    }

    /** Returns a worker's JVM options, which put any crash report in that folder. */
    public static List<String> workerOptions(Path folder) {
        return List.of(
                "-XX:+UseSerialGC",
                "-Xms64m",
                // The optimising compiler would otherwise spend a third of a short job's time on start-up code.
                "-XX:Tier4InvocationThreshold=100000",
                "-XX:Tier4MinInvocationThreshold=10000",
                "-XX:Tier4CompileThreshold=300000",
                "-XX:MaxRAMPercentage=50",
                "-XX:ErrorFile=" + folder.resolve("crash.txt").toString().replace("%", "%%"));
    }

    public static Process start(ProcessBuilder builder) {
        try {
            return builder.start();
        } catch (IOException e) {
            throw new UserException("Cannot start a worker (" + e.getMessage() + "); check the Java installation.", e);
        }
    }

    /** Returns the class path with absolute entries, since a cluster job starts in another folder. */
    private static String classPath() {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(entry -> new File(entry).getAbsolutePath())
                .collect(Collectors.joining(File.pathSeparator));
    }
}
