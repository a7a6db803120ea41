package transportbench.run;

import java.util.Map;
import java.util.function.Function;
import transportbench.io.FolderKind;
import transportbench.io.Json;
import transportbench.run.config.DeviceChoice;
import transportbench.run.config.DeviceConfig;
import transportbench.run.config.ResolvedDevice;
import transportbench.run.config.TrainingOption;
import transportbench.run.config.TrainingOptions;

/** Changes where an unfinished run trains. */
public record RunDevice(Run run) {
    /**
     * Changes the device, thread count or micro-batch size of an unfinished run. Its worker must not be running.
     *
     * @param devices resolves the chosen device, or throws if it is unavailable
     */
    public void moveTo(TrainingOptions changes, Function<DeviceChoice, ResolvedDevice> devices) {
        DeviceConfig current = run.manifest().compute();
        if (changes.has(TrainingOption.DEVICE)) {
            ResolvedDevice target = devices.apply(changes.choice(TrainingOption.DEVICE, DeviceChoice.AUTO));
            saveDeviceConfig(deviceConfigFor(changes, target, target.device() == current.device()));
        } else {
            DeviceConfig next = deviceConfigFor(changes, ResolvedDevice.cpu(null), true);
            saveDeviceConfig(new DeviceConfig(
                    current.device(),
                    current.hardware(),
                    next.threads(),
                    current.precision(),
                    next.chunk(),
                    current.reason()));
        }
    }

    /** Changes only the device. While the run's worker is running, only that worker may call this. */
    public void moveTo(ResolvedDevice target) {
        saveDeviceConfig(deviceConfigFor(
                TrainingOptions.NONE,
                target,
                target.device() == run.manifest().compute().device()));
    }

    /** Applies the changes. On a different device, the micro-batch size is recomputed unless the changes set it. */
    private DeviceConfig deviceConfigFor(TrainingOptions changes, ResolvedDevice target, boolean sameDevice) {
        DeviceConfig current = run.manifest().compute();
        TrainingOptions options = TrainingOptions.NONE
                .with(TrainingOption.PRECISION, current.precision())
                .with(TrainingOption.THREADS, current.threads());
        if (sameDevice) {
            options = options.with(TrainingOption.CHUNK, current.chunk());
        }
        for (Map.Entry<TrainingOption, String> change : changes.given().entrySet()) {
            options = options.with(change.getKey(), change.getValue());
        }
        return DeviceConfig.of(
                options,
                target,
                GpuMemoryEstimate.activationsPerCase(run.manifest()),
                run.manifest().protocol().batch());
    }

    private void saveDeviceConfig(DeviceConfig next) {
        Json.write(FolderKind.RUN.manifest(run.folder()), run.manifest().withDeviceConfig(next));
    }
}
