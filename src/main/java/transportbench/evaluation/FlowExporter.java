package transportbench.evaluation;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import transportbench.base.Lists;
import transportbench.dataset.Dataset;
import transportbench.dataset.ExportFormat;
import transportbench.dataset.MeshExport;
import transportbench.field.FlowCase;
import transportbench.field.WallLoads;
import transportbench.format.NpzWriter;
import transportbench.io.AtomicFiles;
import transportbench.io.FolderKind;
import transportbench.model.inference.Surrogate;
import transportbench.run.Run;
import transportbench.task.Split;

/** Exports a dataset's cases or a run's predictions for use in other programs. */
public final class FlowExporter {
    private FlowExporter() {}

    /** Returns a dataset's case, or a run's prediction of that case. */
    public static FlowCase flow(Path folder, int index) {
        if (FolderKind.of(folder) == FolderKind.DATASET) {
            return Dataset.open(folder).read(index);
        }
        Run run = Run.open(folder);
        FlowCase reference = run.dataset().read(index);
        try (Surrogate surrogate = run.load()) {
            return surrogate.predict(reference);
        }
    }

    /** Returns the wall loads of a dataset's case, or those that follow from a run's prediction of it. */
    public static Optional<WallLoads> wall(Path folder, FlowCase flow) {
        if (FolderKind.of(folder) == FolderKind.DATASET) {
            return Optional.ofNullable(flow.wall());
        }
        Run run = Run.open(folder);
        return run.wallFunction(run.dataset())
                .map(function -> function.applyTo(flow).wall());
    }

    /** Returns a writer of a dataset's case, or of a run's prediction of it, on the grid or on the original mesh. */
    public static AtomicFiles.Filler oneCase(
            Path folder, int index, FlowCase flow, ExportFormat format, boolean originalMesh) {
        boolean predicted = FolderKind.of(folder) == FolderKind.RUN;
        Dataset dataset = predicted ? Run.open(folder).dataset() : Dataset.open(folder);
        MeshExport export = new MeshExport(flow, predicted ? Optional.of(dataset.read(index)) : Optional.empty());
        return originalMesh ? export.onOriginalMesh(format, dataset, index) : export.onGrid(format);
    }

    /** Returns a writer that puts every case, or every prediction, in one {@code .npz} file. */
    public static AtomicFiles.Filler allCases(Path folder) {
        return file -> {
            if (FolderKind.of(folder) == FolderKind.DATASET) {
                Dataset dataset = Dataset.open(folder);
                dataset.requireComplete();
                write(file, dataset, dataset.standardSplit(), UnaryOperator.identity());
            } else {
                Run run = Run.open(folder);
                try (Surrogate surrogate = run.load()) {
                    write(file, run.dataset(), run.manifest().split(), surrogate::predict);
                }
            }
        };
    }

    private static void write(Path file, Dataset dataset, Split split, UnaryOperator<FlowCase> transform)
            throws IOException {
        NpzWriter.write(
                file,
                Lists.lazyMap(dataset.finishedCases(), index -> transform.apply(dataset.read(index))),
                Set.copyOf(split.test())::contains);
    }
}
