package transportbench.job;

import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import transportbench.base.UserException;
import transportbench.run.Run;
import transportbench.run.RunDevice;
import transportbench.run.config.DeviceConfig;
import transportbench.run.config.ResolvedDevice;
import transportbench.tensor.device.Device;
import transportbench.tensor.device.Hardware;
import transportbench.tensor.runtime.CudaProbe;

/**
 * Moves a run on the {@code auto} device to the CPU when CUDA fails. This class runs in the worker process.
 *
 * <p>A process that has loaded a broken libtorch cannot load another, and may crash. So the worker only tells its
 * parent whether CUDA started. If it did not, {@link WorkerProcess} starts a second worker and passes it the reason,
 * and that worker moves the run.
 */
public final class CpuFallback {
    /** The environment variable that tells a worker why it cannot use a GPU. */
    static final String REASON_VARIABLE = "TRANSPORTBENCH_CPU_FALLBACK";

    /** The lines that a worker prints on standard error before and after CUDA starts. */
    static final String STARTING = "cuda: starting";

    static final String STARTED = "cuda: started";

    /** The time limit for starting CUDA, which may load gigabytes of libraries over a network file system. */
    private static final long START_TIMEOUT_MINUTES = 5;

    private CpuFallback() {}

    /** Returns why this worker is on the CPU although its job asks for a GPU, or empty if it did not fall back. */
    public static Optional<String> reason() {
        return Optional.ofNullable(System.getenv(REASON_VARIABLE));
    }

    /**
     * Records in {@code run.json} the device that this worker actually has, after starting CUDA for an {@code auto}
     * run. The worker must hold the run's lock.
     */
    static void prepare(Run run) {
        DeviceConfig deviceConfig = run.manifest().compute();
        if (deviceConfig.device() != Device.CUDA) {
            return;
        }
        if (deviceConfig.automatic() && reason().isPresent()) {
            new RunDevice(run).moveTo(ResolvedDevice.cpu(reason().get()));
            return;
        }
        if (deviceConfig.automatic()) {
            startCuda();
        }
        Hardware.firstGpu()
                .filter(card -> !card.name().equals(deviceConfig.hardware()))
                .ifPresent(card -> new RunDevice(run)
                        .moveTo(new ResolvedDevice(Device.CUDA, Optional.of(card), deviceConfig.reason())));
    }

    /** Throws if the user asked for {@code cuda} and this worker has no GPU. */
    static void requireGpu(Job job) {
        if (reason().isPresent() && job.gpuTrainingConfig().isPresent()) {
            throw Device.CUDA.unavailable(reason().get());
        }
    }

    private static void startCuda() {
        PrintStream err = new PrintStream(System.err, true, StandardCharsets.UTF_8);
        Timer deadline = new Timer("cuda-deadline", true);
        deadline.schedule(
                new TimerTask() {
                    @Override
                    public void run() {
                        err.println(Worker.FAILURE_PREFIX + "it took more than " + START_TIMEOUT_MINUTES + " minutes");
                        Runtime.getRuntime().halt(1);
                    }
                },
                TimeUnit.MINUTES.toMillis(START_TIMEOUT_MINUTES));
        err.println(STARTING);
        try {
            CudaProbe.run();
        } catch (RuntimeException e) {
            // Only the first line of libtorch's message gives the cause; the rest is advice on debugging.
            String message = StringUtils.substringBefore(
                    UserException.isExpected(e) ? UserException.describe(e) : ExceptionUtils.getRootCauseMessage(e),
                    '\n');
            throw new UserException(Device.CUDA.reasonIn(message), e);
        } finally {
            deadline.cancel();
        }
        err.println(STARTED);
    }
}
