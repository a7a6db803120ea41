package transportbench.cli.options;

import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import transportbench.base.EnumNames;
import transportbench.job.batch.Batch;
import transportbench.job.batch.LocalRunner;
import transportbench.job.batch.SlurmRequest;
import transportbench.job.batch.SlurmRunner;
import transportbench.job.gpu.GpuSetup;
import transportbench.run.config.DeviceChoice;
import transportbench.run.config.ResolvedDevice;

/** The options that say where a study or a sweep runs, and whether to run, show or stop it. */
public final class BatchArguments {
    /** Where the jobs run. */
    private enum Place {
        LOCAL,
        SLURM
    }

    @Option(names = "--dry-run", description = "Show the plan, and stop.")
    private boolean dryRun;

    @Option(names = "--status", description = "Show how the jobs stand.")
    private boolean status;

    @Option(names = "--cancel", description = "Stop the jobs. What they have done stays.")
    private boolean cancel;

    @Option(
            names = "--on",
            paramLabel = "local|slurm",
            description = "Default: local, with as many jobs at once as the cores and cards hold.")
    private String place = "local";

    @Mixin
    private SlurmArguments slurm = new SlurmArguments();

    public boolean dryRun() {
        return dryRun;
    }

    /** Returns whether the command is only to show or stop the jobs. */
    public boolean statusOrCancel() {
        return status || cancel;
    }

    public boolean onSlurm() {
        return EnumNames.parse(Place.class, place) == Place.SLURM;
    }

    /** Returns what each job asks Slurm for, or empty if the jobs run here. Throws if the options disagree. */
    public Optional<SlurmRequest> slurmRequest(SlurmSimulationArguments simulation) {
        if (onSlurm()) {
            return Optional.of(slurm.request(simulation));
        }
        slurm.requireUnused();
        simulation.requireUnused();
        return Optional.empty();
    }

    /** Does the same for a batch without simulations. */
    public Optional<SlurmRequest> slurmRequest() {
        return slurmRequest(new SlurmSimulationArguments());
    }

    /** Returns the choice of device, in which {@code --gpus} turns {@code auto} into {@code cuda}. */
    public DeviceChoice device(DeviceChoice typed) {
        return slurm.hasGpus() && typed == DeviceChoice.AUTO ? DeviceChoice.CUDA : typed;
    }

    /**
     * Resolves the device {@code auto}. A login node's GPUs say nothing about the compute nodes', and a dry run must
     * not start a self-test.
     */
    public ResolvedDevice automaticDevice(GpuSetup gpu, Function<DeviceChoice, ResolvedDevice> resolver) {
        if (onSlurm()) {
            return ResolvedDevice.cpu("without --gpus, Slurm gives the jobs no card");
        }
        return dryRun ? gpu.availability().autoDevice() : resolver.apply(DeviceChoice.AUTO);
    }

    /** Throws unless Slurm, or else a GPU that the user asked for, is there to run the batch. */
    public void requireRunnable(Batch batch, GpuSetup gpu, DeviceChoice choice) {
        if (dryRun) {
            return;
        }
        if (onSlurm()) {
            new SlurmRunner(batch).arrayLimit();
        } else if (batch.device().onGpu() && (!batch.device().automatic() || choice == DeviceChoice.CUDA)) {
            gpu.choose(DeviceChoice.CUDA);
        }
    }

    public void cancelIfAsked(Batch batch) {
        if (cancel) {
            LocalRunner.pause(batch.path());
            if (submitted(batch)) {
                new SlurmRunner(batch).cancel();
            }
        }
    }

    /** Returns a line for each of the batch's jobs that Slurm still has, and for each reason why others ended early. */
    public List<String> slurmQueue(Batch batch) {
        if (!submitted(batch)) {
            return List.of();
        }
        SlurmRunner runner = new SlurmRunner(batch);
        return Stream.concat(runner.queued().stream(), runner.problems().stream())
                .map(line -> "slurm: " + line)
                .toList();
    }

    private boolean submitted(Batch batch) {
        return onSlurm() || Files.isDirectory(batch.path().resolve(SlurmRunner.FOLDER));
    }
}
