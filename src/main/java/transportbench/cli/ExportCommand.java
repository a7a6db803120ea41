package transportbench.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import transportbench.base.EnumNames;
import transportbench.base.UserException;
import transportbench.cli.options.OutputFileArguments;
import transportbench.cli.options.TrustArguments;
import transportbench.dataset.ExportFormat;
import transportbench.dataset.MeshExport;
import transportbench.evaluation.FlowExporter;
import transportbench.field.WallLoads;
import transportbench.io.AtomicFiles;
import transportbench.io.Csv;
import transportbench.model.inference.ModelContract;
import transportbench.run.Run;
import transportbench.run.RunExporter;
import transportbench.tensor.onnx.OnnxFile;

@Command(
        name = "export",
        description =
                "Write a dataset's case, or a run's prediction of it, as .csv, .vtk, .npz or .h5; or a run's network as TorchScript, in a .pt, or as .onnx.")
final class ExportCommand extends Subcommand {
    private static final List<String> NETWORK_EXTENSIONS = List.of("pt", OnnxFile.EXTENSION);

    @Parameters(paramLabel = "PATH", description = "A dataset's or a run's folder.")
    private Path folder;

    @Mixin
    private OutputFileArguments output;

    @Option(names = "--case", paramLabel = "INDEX", description = "Counted from 0. Default: 0.")
    private @Nullable Integer index;

    @Option(names = "--all", description = "Write every case into one .npz.")
    private boolean all;

    @Option(
            names = "--wall",
            description = "Write the wall's pressure, shear and heat flux instead of the fields, as .csv.")
    private boolean wall;

    @Option(
            names = "--original-mesh",
            description = "Write the case on the mesh from which it was resampled, as .vtu or .dat.")
    private boolean originalMesh;

    @Mixin
    private TrustArguments trust;

    @Override
    public Integer call() {
        trust.applyTo(folder);
        if (all && (wall || index != null)) {
            throw new UserException("--all writes every case's fields; leave out --case and --wall.");
        }
        String extension = EnumNames.byExtension(output.file(), extensions(), same -> same);
        if (NETWORK_EXTENSIONS.contains(extension)) {
            exportNetwork(extension);
        } else if (all) {
            out().printf("%s: every case%n", output.write(FlowExporter.allCases(folder)));
        } else {
            int caseIndex = Objects.requireNonNullElse(index, 0);
            FlowExporter.OneCase one = FlowExporter.oneCase(folder, caseIndex);
            AtomicFiles.Filler filler =
                    wall ? wallWriter(one) : one.fields(ExportFormat.of(output.file()), originalMesh);
            out().printf(
                            "%s: case %d (%s)%n",
                            output.write(filler), caseIndex, one.flow().conditions());
        }
        return 0;
    }

    private void exportNetwork(String extension) {
        if (index != null) {
            throw new UserException(
                    "A .%s holds the network, which predicts any case; leave out --case.".formatted(extension));
        }
        Run run = Run.open(folder);
        boolean onnx = extension.equals(OnnxFile.EXTENSION);
        byte[] bytes = onnx ? RunExporter.onnx(run) : RunExporter.torchScript(run);
        ModelContract contract = new ModelContract(run.task());
        out().printf(
                        "%s: %s, from %s to the fields %s%n",
                        output.write(file -> Files.write(file, bytes)),
                        onnx ? "ONNX" : "TorchScript",
                        contract.describeArguments(),
                        String.join(" ", contract.fields()));
    }

    private List<String> extensions() {
        if (originalMesh && (all || wall)) {
            throw new UserException("--original-mesh writes one case's fields; leave out --all and --wall.");
        }
        if (originalMesh) {
            return MeshExport.ANY_MESH.stream().map(EnumNames::of).toList();
        }
        if (all || wall) {
            return List.of(EnumNames.of(all ? ExportFormat.NPZ : ExportFormat.CSV));
        }
        return Stream.concat(Stream.of(ExportFormat.values()).map(EnumNames::of), NETWORK_EXTENSIONS.stream())
                .toList();
    }

    private AtomicFiles.Filler wallWriter(FlowExporter.OneCase one) {
        WallLoads loads = one.wall()
                .orElseThrow(
                        () -> new UserException(
                                folder
                                        + " has no wall data, which only a solver gives; use a simulated dataset, or leave out --wall."));
        return file -> Files.writeString(file, Csv.wall(loads));
    }
}
