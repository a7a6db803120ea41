package transportbench.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import transportbench.base.Installation;
import transportbench.base.Numbers;
import transportbench.base.ProgressMonitor;
import transportbench.base.UserException;
import transportbench.io.AtomicFiles;
import transportbench.job.gpu.CudaRequirements;
import transportbench.job.gpu.GpuSetup;
import transportbench.plot.core.Figure;
import transportbench.tensor.device.GpuInventory;
import transportbench.tensor.device.Hardware;
import transportbench.tensor.graph.HostTensor;
import transportbench.tensor.graph.ProgramBuilder;
import transportbench.tensor.runtime.CudaLibtorch;
import transportbench.tensor.runtime.InferenceSession;
import transportbench.tensor.runtime.Torch;

@Command(
        name = "doctor",
        description = "Check what this machine can do, name what is wrong, and set up an NVIDIA card.")
final class DoctorCommand extends Subcommand {
    private final List<List<String>> rows = new ArrayList<>();
    private boolean faulty;

    @Mixin
    private GpuArguments options;

    @Override
    public Integer call() {
        GpuSetup gpu = workspace().gpu();
        OptionalInt exit = options.apply(gpu, out(), err());
        if (exit.isPresent()) {
            return exit.getAsInt();
        }
        check("version", () -> new Cli.Version().getVersion()[0]);
        check(
                "java",
                () -> Runtime.version() + " on " + System.getProperty("os.name") + " " + System.getProperty("os.arch"));
        check(
                "machine",
                () -> Numbers.countWithNoun(Hardware.cores(), "core") + ", " + gibibytes(Hardware.memoryBytes())
                        + " of memory");
        check("libtorch", DoctorCommand::checkLibtorch);
        check("card", () -> describeGpu(gpu));
        check("cuda needs", CudaRequirements.STANDARD::describe);
        check(
                "cuda",
                () -> gpu.check(ProgressMonitor.NONE)
                        .map(reason -> "not available: " + reason)
                        .orElse("available"));
        check("cuda libtorch", () -> describeCudaLibtorch(gpu));
        check("figures", DoctorCommand::checkFonts);
        check("samples", () -> Installation.sampleData().map(Path::toString).orElse("not found beside the program"));
        check("workspace", this::checkWorkspace);
        out().println(TextTable.of(rows));
        return faulty ? Cli.FAILED : 0;
    }

    private void check(String name, Supplier<String> finding) {
        try {
            rows.add(List.of(name, finding.get()));
        } catch (UserException e) {
            faulty = true;
            rows.add(List.of(name, "FAULT: " + e.getMessage()));
        }
    }

    private static String checkLibtorch() {
        ProgramBuilder builder = new ProgramBuilder();
        try (InferenceSession network =
                new InferenceSession(builder.build(builder.input("x", 2).pow(2).sum()), builder.initialWeights(0))) {
            float squaredLength = network.run(List.of(HostTensor.vector(3, 4))).values()[0];
            if (squaredLength != 25) {
                throw new UserException(
                        "libtorch gives " + squaredLength + " for 3 x 3 + 4 x 4; reinstall the program.");
            }
        }
        return Torch.version() + ", computes on the CPU";
    }

    /** Describes the GPU that a training would use, or failing that the first one found. */
    private static String describeGpu(GpuSetup gpu) {
        GpuInventory inventory = gpu.inventory().get();
        return gpu.preferredGpu(inventory)
                        .map(card -> card.describe() + ", driver " + card.driver())
                        .orElse("none found")
                + (inventory.note().isEmpty() || inventory.note().equals(GpuInventory.NO_GPU_NOTE)
                        ? ""
                        : "; " + inventory.note());
    }

    private static String describeCudaLibtorch(GpuSetup gpu) {
        return gpu.libtorchPath()
                .map(folder -> folder
                        + (gpu.environmentLibtorch().isPresent() ? ", from PYTORCH_LIBRARY_PATH" : "")
                        + (gpu.inventory().get().visible().isEmpty()
                                ? "; not tested on a card, which a Slurm job does before it trains"
                                : ""))
                .orElseGet(() -> "none; add --download, or --libtorch "
                        + CudaLibtorch.candidates().stream()
                                .map(candidate -> candidate.folder().toString())
                                .findFirst()
                                .orElse("DIR"));
    }

    private static String checkFonts() {
        Figure text = (graphics, width, height) -> graphics.drawString("Kn", 0, 10);
        text.render(16, 16, 1);
        return "text can be drawn";
    }

    private String checkWorkspace() {
        Path root = workspace().root();
        Path existing = AtomicFiles.nearestExisting(root);
        if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
            throw new UserException(root + " cannot be written; set TRANSPORTBENCH_WORKSPACE to a folder that can.");
        }
        return root + ", " + gibibytes(AtomicFiles.freeBytes(root)) + " free";
    }

    private static String gibibytes(long bytes) {
        return Numbers.significant(Math.scalb((double) bytes, -30), 3) + " GiB";
    }
}
