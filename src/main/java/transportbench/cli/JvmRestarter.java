package transportbench.cli;

import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.locks.LockSupport;
import transportbench.job.process.ChildJvm;
import transportbench.tensor.runtime.CudaLibtorch;

/** Runs the program again in a child process, since a JVM cannot change its own environment. */
public final class JvmRestarter {
    private static final long POLL_NANOS = 50_000_000;

    private JvmRestarter() {}

    /**
     * Restarts the program if the environment would make DJL load a libtorch other than the bundled one. Returns the
     * child's exit code, or empty if no restart was needed.
     */
    public static OptionalInt ifLibtorchOverridden(Class<?> main, String... arguments) {
        if (!CudaLibtorch.removeOverrides(new HashMap<>(System.getenv()))) {
            return OptionalInt.empty();
        }
        List<String> options = ManagementFactory.getRuntimeMXBean().getInputArguments();
        return OptionalInt.of(InterruptHandler.runInterruptibly(interrupted -> {
            Process child =
                    ChildJvm.start(ChildJvm.builder(main, options, arguments).inheritIO());
            while (child.isAlive() && !interrupted.getAsBoolean()) {
                LockSupport.parkNanos(POLL_NANOS);
            }
            // Windows could only kill the child, before it has paused its job. There, Ctrl-C reaches the child too.
            if (child.supportsNormalTermination()) {
                child.destroy();
            }
            return child.onExit().join().exitValue();
        }));
    }
}
