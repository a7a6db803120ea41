package transportbench.job.gpu;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import transportbench.base.Log;
import transportbench.base.Numbers;
import transportbench.base.ProgressMonitor;
import transportbench.base.UserException;
import transportbench.dataset.Dataset;
import transportbench.dataset.DatasetProvenance;
import transportbench.field.Conditions;
import transportbench.field.Domain;
import transportbench.field.Field;
import transportbench.field.FlowCase;
import transportbench.field.Grid;
import transportbench.job.process.ChildJvm;
import transportbench.job.process.HelperProcess;
import transportbench.model.zoo.Models;
import transportbench.run.Run;
import transportbench.run.TrainingPlan;
import transportbench.run.config.TrainingOption;
import transportbench.run.config.TrainingOptions;
import transportbench.task.SolverOptions;
import transportbench.task.Task;
import transportbench.task.builtin.Tasks;
import transportbench.tensor.device.Device;
import transportbench.tensor.device.Hardware;
import transportbench.tensor.runtime.CudaLibtorch;
import transportbench.tensor.runtime.Torch;
import transportbench.train.Trainer;

/**
 * Tests a libtorch by training small networks, which must reach nearly the same loss on the GPU as on the CPU. The test
 * runs in its own process because a faulty library may crash.
 */
public final class GpuSelfTest {
    private static final long TIMEOUT_SECONDS = 300;

    private static final int CASES = 6;

    /** Together these models use convolutions, matrix products, attention and the fused optimiser. */
    private static final List<String> MODELS = List.of("unet", "fno", "vit");

    /** The relative tolerance of the loss. It is wide because a GPU's convolutions use a 10-bit mantissa (TF32). */
    private static final double TOLERANCE = 0.05;

    private GpuSelfTest() {}

    /** Runs the test. The arguments are a device and an empty working folder. */
    public static void main(String[] arguments) {
        Log.start(GpuSelfTest.class, arguments);
        HelperProcess.runAndExit(() -> {
            compareTraining(Device.valueOf(arguments[0]), Path.of(arguments[1]));
            return "passed";
        });
    }

    /** Runs the test in a child process, on the CPU if no GPU is given, and throws unless it passes. */
    static void requirePass(CudaLibtorch libtorch, Optional<Hardware.Gpu> card, ProgressMonitor monitor) {
        Device device = card.isPresent() ? Device.CUDA : Device.CPU;
        monitor.report(0, 0, "Testing " + libtorch.folder());
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(TIMEOUT_SECONDS);
        HelperProcess helper = HelperProcess.run(
                folder -> {
                    ProcessBuilder builder = ChildJvm.builder(
                            GpuSelfTest.class, ChildJvm.workerOptions(folder), device.name(), folder.toString());
                    libtorch.applyTo(builder.environment());
                    card.ifPresent(tested -> builder.environment().put(Hardware.VISIBLE_DEVICES_VARIABLE, tested.id()));
                    return builder;
                },
                () -> {
                    monitor.throwIfStopped();
                    if (System.nanoTime() - deadline > 0) {
                        throw new UserException(
                                "%s has not passed its test in %s; restart the machine, or update the driver."
                                        .formatted(libtorch.folder(), Numbers.duration(TIMEOUT_SECONDS)));
                    }
                });
        if (ChildJvm.endedBySignal(helper.exitCode())) {
            throw new UserException(
                    "The test of %s was stopped from outside (exit code %d); try again."
                            .formatted(libtorch.folder(), helper.exitCode()),
                    new CancellationException());
        }
        if (helper.exitCode() == HelperProcess.FAILED) {
            throw new UserException("%s fails its test: %s."
                    .formatted(libtorch.folder(), StringUtils.stripEnd(Device.CUDA.reasonIn(helper.lastLine()), ".")));
        }
        if (helper.exitCode() != 0) {
            throw new UserException("%s crashes its test (exit code %d%s); install libtorch %s again."
                    .formatted(
                            libtorch.folder(),
                            helper.exitCode(),
                            helper.lastLine().isEmpty() ? "" : ": " + helper.lastLine(),
                            CudaLibtorch.REQUIRED_BUILD));
        }
    }

    private static void compareTraining(Device device, Path folder) {
        Torch.version();
        Dataset waves = sineWaveDataset(folder.resolve("data"));
        for (String model : MODELS) {
            double expected = trainingLoss(waves, model, Device.CPU, folder.resolve(model));
            double actual = device == Device.CPU
                    ? expected
                    : trainingLoss(waves, model, device, folder.resolve(model + "-card"));
            if (!(Math.abs(actual - expected) <= TOLERANCE * expected)) {
                throw new UserException("%s reaches a loss of %s on the card, and of %s on the CPU; update the driver."
                        .formatted(model, Numbers.scientific(actual), Numbers.scientific(expected)));
            }
        }
    }

    private static double trainingLoss(Dataset dataset, String model, Device device, Path folder) {
        TrainingOptions options = TrainingOptions.NONE
                .with(TrainingOption.BUDGET, "30k")
                .with(TrainingOption.EPOCHS, 2)
                .with(TrainingOption.THREADS, 1)
                .with(TrainingOption.DEVICE, device);
        Run run = TrainingPlan.of(dataset, Models.named(model), options).create(folder, false);
        Trainer.run(run, ProgressMonitor.NONE);
        return run.history().get(1).trainLoss();
    }

    /** Creates a small dataset of sine waves with the fields and parameters of the first built-in task. */
    private static Dataset sineWaveDataset(Path folder) {
        Task task = Tasks.ALL.get(0);
        Domain domain = Domain.allFluid(new Grid(12, 16, task.grid().bounds()));
        List<Conditions> cases = task.cases().table().subList(0, CASES);
        return Dataset.create(
                folder,
                task,
                domain.grid(),
                new DatasetProvenance.Simulated(SolverOptions.DEFAULT, 1, 0),
                cases,
                dataset -> {
                    for (int index = 0; index < CASES; index++) {
                        int phase = index;
                        float[] wave = Field.of(domain, cell -> 2 + Math.sin(phase + cell / 30.0))
                                .values();
                        dataset.write(
                                index,
                                new FlowCase(
                                        cases.get(index),
                                        domain,
                                        dataset.fieldNames().stream()
                                                .collect(Collectors.toMap(name -> name, name -> wave)),
                                        null));
                    }
                });
    }
}
