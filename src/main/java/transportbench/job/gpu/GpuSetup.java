package transportbench.job.gpu;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import transportbench.base.ProgressMonitor;
import transportbench.base.UserException;
import transportbench.io.AtomicFiles;
import transportbench.io.OutputPaths;
import transportbench.run.config.DeviceChoice;
import transportbench.run.config.ResolvedDevice;
import transportbench.tensor.device.Device;
import transportbench.tensor.device.GpuInventory;
import transportbench.tensor.device.Hardware;
import transportbench.tensor.runtime.CudaLibtorch;

/**
 * A workspace's set-up for training on a GPU. A libtorch trains on a GPU only after it has passed its self-test there.
 *
 * @param environmentLibtorch the libtorch that {@code PYTORCH_LIBRARY_PATH} names, which overrides the one chosen here
 * @param selfTest the self-test, which throws if a libtorch cannot train
 */
public record GpuSetup(
        Path root, Optional<Path> environmentLibtorch, Supplier<GpuInventory> inventory, SelfTest selfTest) {

    private static final String DOWNLOAD_PREFIX = "libtorch-";
    private static final String DRIVER_LIBRARY = "libcuda.so.1";

    /** The self-test of a libtorch. It runs on the CPU if no GPU is given. */
    @FunctionalInterface
    public interface SelfTest {
        void requirePass(CudaLibtorch libtorch, Optional<Hardware.Gpu> card, ProgressMonitor monitor);
    }

    public GpuSetup(Path root) {
        this(root, CudaLibtorch.pathFromEnvironment());
    }

    public GpuSetup(Path root, Optional<Path> environmentLibtorch) {
        this(root, environmentLibtorch, Hardware::gpus, GpuSelfTest::requirePass);
    }

    /** Returns the path of the CUDA libtorch: the one in the environment, or else the one in {@code gpu.json}. */
    public Optional<Path> libtorchPath() {
        try {
            return environmentLibtorch.or(
                    () -> Optional.of(GpuSetupFile.read(file()).libtorch())
                            .filter(path -> !path.isEmpty())
                            .map(Path::of));
        } catch (InvalidPathException e) {
            throw AtomicFiles.damaged(file(), "its libtorch is not a path");
        }
    }

    /**
     * Returns what is available according to the recorded self-tests. An error is returned as the problem instead of
     * being thrown, and nvidia-smi runs only if there is a libtorch.
     */
    public GpuAvailability availability() {
        try {
            Optional<CudaLibtorch> libtorch = libtorchPath().map(CudaLibtorch::requireAt);
            if (libtorch.isEmpty()) {
                return GpuAvailability.unavailable(ResolvedDevice.NO_GPU_SET_UP);
            }
            GpuAvailability found = GpuAvailability.of(libtorch, inventory.get());
            if (found.problem().isPresent()) {
                return found;
            }
            GpuSetupFile stored = GpuSetupFile.read(file());
            String testKey = selfTestKey(found);
            return new GpuAvailability(
                    libtorch,
                    found.cards(),
                    Optional.ofNullable(stored.failures().get(testKey)).map(GpuSetup::failureReason),
                    stored.proof().equals(testKey));
        } catch (UserException e) {
            return GpuAvailability.unavailable(UserException.describe(e));
        }
    }

    /** Returns whether the libtorch has passed its self-test with the current GPU and driver. */
    public boolean ready() {
        return availability().selfTestPassed();
    }

    /** Returns the GPU to show the user: the one that training would use, or else the first visible one. */
    public Optional<Hardware.Gpu> preferredGpu(GpuInventory found) {
        Optional<CudaLibtorch> libtorch;
        try {
            libtorch = libtorchPath().map(CudaLibtorch::requireAt);
        } catch (UserException e) {
            libtorch = Optional.empty();
        }
        return GpuAvailability.of(libtorch, found)
                .card()
                .or(() -> found.visible().stream().findFirst());
    }

    /** Returns why this machine could not use the standard libtorch download, or empty if it could. */
    public Optional<String> unmetRequirement() {
        return GpuAvailability.of(Optional.empty(), inventory.get()).problem();
    }

    /** Repeats the self-test and returns what is missing, if anything. Throws if the libtorch is faulty. */
    public Optional<String> check(ProgressMonitor monitor) {
        Optional<Path> location = libtorchPath();
        if (location.isEmpty()) {
            return unmetRequirement()
                    .or(() -> Optional.of(
                            "no libtorch " + CudaLibtorch.REQUIRED_BUILD + " has been chosen or downloaded"));
        }
        GpuAvailability found = GpuAvailability.of(location.map(CudaLibtorch::requireAt), inventory.get());
        testAndRecord(found, monitor);
        return found.problem();
    }

    public ResolvedDevice choose(DeviceChoice choice) {
        return choose(choice, ProgressMonitor.NONE);
    }

    /**
     * Resolves the device for training, after a self-test if one is pending. {@code cuda} throws unless the test
     * passes. {@code auto} falls back to the CPU instead, and does not repeat a test that has failed.
     */
    public ResolvedDevice choose(DeviceChoice choice, ProgressMonitor monitor) {
        return switch (choice) {
            case CPU -> ResolvedDevice.cpu(null);
            case CUDA -> new ResolvedDevice(Device.CUDA, requireGpu(monitor).card(), null);
            case AUTO -> chooseAutomatically(monitor);
        };
    }

    private ResolvedDevice chooseAutomatically(ProgressMonitor monitor) {
        GpuAvailability found = availability();
        if (found.selfTestPassed() || found.problem().isPresent()) {
            return found.autoDevice();
        }
        try {
            testAndRecord(found, monitor);
            return new GpuAvailability(found.libtorch(), found.cards(), Optional.empty(), true).autoDevice();
        } catch (UserException e) {
            return ResolvedDevice.cpu(failureReason(UserException.describe(e)));
        }
    }

    private GpuAvailability requireGpu(ProgressMonitor monitor) {
        GpuAvailability found = availability();
        if (found.selfTestPassed()) {
            return found;
        }
        Optional<String> problem;
        try {
            problem = check(monitor);
        } catch (UserException e) {
            problem = Optional.of(UserException.describe(e));
        }
        if (problem.isPresent()) {
            throw Device.CUDA.unavailable(problem.get());
        }
        return availability();
    }

    private static String failureReason(String reason) {
        return StringUtils.stripEnd(reason, ".") + "; 'doctor' repeats the self-test";
    }

    /** Tests the libtorch at a path and, if it passes, makes it the workspace's libtorch. */
    public void use(Path location, ProgressMonitor monitor) {
        requireNoEnvironmentOverride();
        CudaLibtorch libtorch = CudaLibtorch.requireAt(location);
        GpuAvailability found = GpuAvailability.of(Optional.of(libtorch), inventory.get());
        requirePass(found, monitor);
        GpuSetupFile.of(libtorch.folder().toString(), selfTestKey(found)).write(file());
        removeUnusedDownloads();
    }

    /** Downloads a libtorch into the workspace, then tests and adopts it. A failure deletes the download. */
    public void install(LibtorchDownload download, ProgressMonitor monitor) {
        requireNoEnvironmentOverride();
        Path folder = root.resolve(DOWNLOAD_PREFIX + System.currentTimeMillis());
        try {
            OutputPaths.createFolder(folder, temporary -> download.downloadInto(temporary, monitor));
            use(folder, monitor);
        } catch (RuntimeException e) {
            AtomicFiles.delete(folder);
            throw e;
        }
    }

    /** Returns the workspace to the CPU alone. A downloaded libtorch is deleted; any other stays on disk. */
    public void reset() {
        requireNoEnvironmentOverride();
        AtomicFiles.delete(file());
        removeUnusedDownloads();
    }

    /**
     * Runs the self-test and records its result. Without a GPU it checks the library on the CPU, and nothing is
     * recorded.
     */
    private void testAndRecord(GpuAvailability found, ProgressMonitor monitor) {
        try {
            requirePass(found, monitor);
        } catch (UserException e) {
            if (!monitor.stopRequested() && !(e.getCause() instanceof CancellationException)) {
                recordResult(selfTestKey(found), Optional.of(UserException.describe(e)));
            }
            throw e;
        }
        recordResult(selfTestKey(found), Optional.empty());
    }

    /**
     * Runs the self-test. A login node has neither a GPU nor the driver, without which a sound libtorch does not load,
     * so that failure is let pass there. Nothing is recorded without a GPU, and the test is still due where there is one.
     */
    private void requirePass(GpuAvailability found, ProgressMonitor monitor) {
        try {
            selfTest.requirePass(found.libtorch().orElseThrow(), found.card(), monitor);
        } catch (UserException e) {
            if (found.card().isPresent() || !UserException.describe(e).contains(DRIVER_LIBRARY)) {
                throw e;
            }
        }
    }

    /** Returns the key of a self-test's result, which names the libtorch, GPU and driver; empty without a GPU. */
    private static String selfTestKey(GpuAvailability found) {
        return found.card()
                .map(card ->
                        found.libtorch().orElseThrow().folder() + " on " + card.name() + ", driver " + card.driver())
                .orElse("");
    }

    private void requireNoEnvironmentOverride() {
        environmentLibtorch.ifPresent(location -> {
            throw new UserException("PYTORCH_LIBRARY_PATH names " + location
                    + ", which overrules this set-up; unset it, and try again.");
        });
    }

    /** Deletes every downloaded libtorch that is not in use, and the remains of interrupted downloads. */
    private void removeUnusedDownloads() {
        AtomicFiles.list(root).stream()
                .filter(entry ->
                        String.valueOf(entry.getFileName()).matches("\\.?" + DOWNLOAD_PREFIX + "\\d{13}(\\..*)?"))
                .filter(entry -> libtorchPath()
                        .filter(used -> AtomicFiles.canonical(used).startsWith(AtomicFiles.canonical(entry)))
                        .isEmpty())
                .forEach(AtomicFiles::delete);
    }

    private void recordResult(String testKey, Optional<String> failure) {
        try {
            if (!testKey.isEmpty()) {
                GpuSetupFile.read(file()).withResult(testKey, failure).write(file());
            }
        } catch (UserException e) {
            // If the result cannot be saved, the test is simply repeated next time.
        }
    }

    private Path file() {
        return root.resolve("gpu.json");
    }
}
