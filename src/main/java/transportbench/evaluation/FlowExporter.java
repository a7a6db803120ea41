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

    /** A dataset's case, or a run's prediction of that case. */
    public record OneCase(Dataset dataset, Optional<Run> run, int index, FlowCase flow) {
        /** Returns the case's own wall loads, or those that follow from the prediction. */
        public Optional<WallLoads> wall() {
            return run.isEmpty()
                    ? Optional.ofNullable(flow.wall())
                    : run.get()
                            .wallFunction(dataset)
                            .map(function -> function.applyTo(flow).wall());
        }

        /** Returns a writer of the fields, on the grid or on the original mesh. */
        public AtomicFiles.Filler fields(ExportFormat format, boolean originalMesh) {
            MeshExport export = new MeshExport(flow, run.map(unused -> dataset.read(index)));
            return originalMesh ? export.onOriginalMesh(format, dataset, index) : export.onGrid(format);
        }
    }

    public static OneCase oneCase(Path folder, int index) {
        if (FolderKind.of(folder) == FolderKind.DATASET) {
            Dataset dataset = Dataset.open(folder);
            return new OneCase(dataset, Optional.empty(), index, dataset.read(index));
        }
        Run run = Run.open(folder);
        Dataset dataset = run.dataset();
        FlowCase reference = dataset.read(index);
        try (Surrogate surrogate = run.load()) {
            return new OneCase(dataset, Optional.of(run), index, surrogate.predict(reference));
        }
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
