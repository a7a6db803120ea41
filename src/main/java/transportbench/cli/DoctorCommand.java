package transportbench.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import transportbench.base.Monitor;
import transportbench.base.Numbers;
import transportbench.base.UserException;
import transportbench.io.Disk;
import transportbench.job.gpu.Gpu;
import transportbench.job.gpu.Requirements;
import transportbench.plot.Figure;
import transportbench.study.SampleData;
import transportbench.tensor.Array;
import transportbench.tensor.Cards;
import transportbench.tensor.Graph;
import transportbench.tensor.Hardware;
import transportbench.tensor.Libtorch;
import transportbench.tensor.Network;
import transportbench.tensor.Torch;

@Command(
        name = "doctor",
        description = "Check what this machine can do, name what is wrong, and set up an NVIDIA card.")
final class DoctorCommand extends Subcommand {
    private final List<List<String>> rows = new ArrayList<>();
    private boolean faulty;

    @Mixin
    private GpuOptions options;

    @Override
    public Integer call() {
        Gpu gpu = workspace().gpu();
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
                () -> Numbers.counted(Hardware.cores(), "core") + ", " + gibibytes(Hardware.memoryBytes())
                        + " of memory");
        check("libtorch", DoctorCommand::libtorch);
        check("card", () -> card(gpu));
        check("cuda needs", Requirements.STANDARD::describe);
        check(
                "cuda",
                () -> gpu.check(Monitor.NONE)
                        .map(lack -> "not available: " + lack)
                        .orElse("available"));
        check("cuda libtorch", () -> cudaLibtorch(gpu));
        check("figures", DoctorCommand::figures);
        check("samples", () -> SampleData.folder().map(Path::toString).orElse("not found beside the program"));
        check("workspace", this::workspaceFolder);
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

    private static String libtorch() {
        Graph graph = new Graph();
        try (Network network =
                new Network(graph.returning(graph.input("x", 2).pow(2).sum()), graph.initialWeights(0))) {
            float squaredLength = network.run(List.of(Array.vector(3, 4))).values()[0];
            if (squaredLength != 25) {
                throw new UserException(
                        "libtorch gives " + squaredLength + " for 3 x 3 + 4 x 4; reinstall the program.");
            }
        }
        return Torch.version() + ", computes on the CPU";
    }

    /** The card that a training would get, or else the first that is there. */
    private static String card(Gpu gpu) {
        Cards cards = gpu.cards().get();
        return gpu.preferred(cards)
                        .map(card -> card.describe() + ", driver " + card.driver())
                        .orElse("none found")
                + (cards.note().isEmpty() || cards.note().equals(Cards.ABSENT) ? "" : "; " + cards.note());
    }

    private static String cudaLibtorch(Gpu gpu) {
        return gpu.place()
                .map(place -> place + (gpu.named().isPresent() ? ", from PYTORCH_LIBRARY_PATH" : ""))
                .orElseGet(() -> "none; add --download, or --libtorch "
                        + Libtorch.candidates().stream()
                                .map(found -> found.folder().toString())
                                .findFirst()
                                .orElse("DIR"));
    }

    private static String figures() {
        Figure text = (graphics, width, height) -> graphics.drawString("Kn", 0, 10);
        text.render(16, 16, 1);
        return "text can be drawn";
    }

    private String workspaceFolder() {
        Path root = workspace().root();
        Path existing = Disk.existing(root);
        if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
            throw new UserException(root + " cannot be written; set TRANSPORTBENCH_WORKSPACE to a folder that can.");
        }
        return root + ", " + gibibytes(Disk.freeBytes(root)) + " free";
    }

    private static String gibibytes(long bytes) {
        return Numbers.significant(Math.scalb((double) bytes, -30), 3) + " GiB";
    }
}
