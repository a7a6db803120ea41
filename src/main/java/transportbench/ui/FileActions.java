package transportbench.ui;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.VBox;
import transportbench.base.EnumNames;
import transportbench.compare.Comparison;
import transportbench.compare.ComparisonSpec;
import transportbench.compare.SavedComparison;
import transportbench.compare.view.ViewOptions;
import transportbench.dataset.ExportFormat;
import transportbench.dataset.MeshExport;
import transportbench.dataset.SourceStore;
import transportbench.evaluation.FlowExporter;
import transportbench.evaluation.LeaderboardExport;
import transportbench.field.FlowCase;
import transportbench.io.AtomicFiles;
import transportbench.plot.page.Animation;
import transportbench.plot.page.ComparisonFigures;
import transportbench.plot.page.Page;
import transportbench.run.Run;
import transportbench.run.RunExporter;
import transportbench.task.CaseTables;
import transportbench.tensor.onnx.OnnxFile;
import transportbench.ui.common.ActionControls;
import transportbench.ui.common.Controls;
import transportbench.ui.common.FigureExporter;
import transportbench.ui.common.ModalOverlay;
import transportbench.ui.common.ProgressRunner;
import transportbench.ui.compare.CompareViewModel;
import transportbench.ui.export.JournalDialog;
import transportbench.ui.workspace.SelectionViewModel;
import transportbench.ui.workspace.WorkspaceViewModel;

/** Handles the menu actions that save or export to a file chosen by the user. */
record FileActions(
        FileDialogs dialogs,
        WorkspaceViewModel workspaceModel,
        SelectionViewModel selectionModel,
        CompareViewModel compareModel,
        ModalOverlay overlay)
        implements FigureExporter {
    void saveComparison() {
        ViewOptions view = compareModel.settings.view().getValue();
        compareModel
                .spec()
                .ifPresent(spec -> dialogs.chooseSaveFileWithExtension(
                                "Save the comparison",
                                spec.dataset().task().name() + "-comparison",
                                SavedComparison.EXTENSION)
                        .ifPresent(
                                file -> workspaceModel.runInBackground(() -> SavedComparison.write(file, spec, view))));
    }

    void exportTable(LeaderboardExport format, String text) {
        dialogs.chooseSaveFileWithExtension("Export as " + format.title(), "leaderboard", format.extension())
                .ifPresent(file -> workspaceModel.runInBackground(() -> AtomicFiles.write(file, text)));
    }

    void exportView(Page.Format format) {
        compareModel.figures().ifPresent(figures -> export(figures.fileName(), Page.ofComparison(figures), format));
    }

    void exportJournalFigure() {
        compareModel
                .figures()
                .ifPresent(figures -> new JournalDialog(figures, overlay, dialogs::chooseSaveFileWithExtension).open());
    }

    @Override
    public void export(String stem, Page page, Page.Format format) {
        dialogs.chooseSaveFileWithExtension("Export as " + format, stem, EnumNames.of(format))
                .ifPresent(file ->
                        workspaceModel.runInBackground(() -> AtomicFiles.write(file, page.bytes(page.format(file)))));
    }

    /**
     * Returns an export menu for the reference and for each prediction on screen. A menu offers this case in every
     * format, all cases as NPZ and, for a run that this program trained, the network as TorchScript or ONNX.
     */
    List<MenuItem> dataExportItems() {
        return compareModel.figures().map(ComparisonFigures::comparison).stream()
                .flatMap(shown -> Stream.concat(
                        Stream.of(flowExportMenu(
                                shown.referenceLabel(),
                                shown.dataset().folder(),
                                shown.reference(),
                                shown,
                                Optional.empty())),
                        shown.predictions().stream()
                                .map(prediction -> flowExportMenu(
                                        prediction.label(),
                                        prediction.run().folder(),
                                        prediction.flow(),
                                        shown,
                                        Optional.of(prediction.run())))))
                .toList();
    }

    /**
     * Returns the GIF exports: a sweep along each case descriptor that varies, and a replay of the training, which is
     * disabled unless a run has weight snapshots.
     */
    List<MenuItem> animationExportItems() {
        ViewOptions view = compareModel.settings.view().getValue();
        return compareModel.spec().map(ComparisonSpec::withTrainedRuns).stream()
                .flatMap(spec -> {
                    MenuItem training = ActionControls.item(
                            "The training…", () -> exportAnimation("training", () -> Animation.training(spec, view)));
                    training.setDisable(spec.snapshotEpochs().isEmpty());
                    return Stream.concat(
                            CaseTables.varyingDescriptors(
                                            spec.dataset().task(),
                                            spec.dataset().cases())
                                    .stream()
                                    .map(descriptor -> ActionControls.item(
                                            "Through " + descriptor.symbol() + "…",
                                            () -> exportAnimation(
                                                    spec.dataset().task().name() + "-sweep",
                                                    () -> Animation.sweep(spec, descriptor, view)))),
                            Stream.of(training));
                })
                .toList();
    }

    private void exportAnimation(String stem, Supplier<Animation> animation) {
        dialogs.chooseSaveFileWithExtension("Export as animated GIF", stem, Animation.EXTENSION)
                .ifPresent(file -> {
                    ProgressRunner progress = new ProgressRunner();
                    Label outcome = Controls.withId(Controls.wrapping(new Label()), "outcome");
                    Button close = overlay.inform("Export as animated GIF", new VBox(progress, outcome));
                    close.setText("Cancel");
                    Consumer<String> showOutcome = message -> {
                        outcome.setText(message);
                        close.setText("Close");
                    };
                    progress.start(
                            "Starting",
                            monitor -> {
                                EnumNames.byExtension(file, List.of(Animation.EXTENSION), same -> same);
                                AtomicFiles.write(file, animation.get().gif(monitor));
                                return file + " is written.";
                            },
                            showOutcome,
                            showOutcome);
                });
    }

    private MenuItem flowExportMenu(String label, Path folder, FlowCase flow, Comparison shown, Optional<Run> run) {
        String name = String.valueOf(folder.getFileName());
        Menu menu = new Menu(label);
        menu.setMnemonicParsing(false);
        boolean stored = shown.spec().whatIf() == null;
        String stem = name + "-" + (stored ? shown.index() : "what-if");
        MeshExport export = new MeshExport(
                flow, run.filter(any -> shown.spec().hasReference()).map(any -> shown.reference()));
        for (ExportFormat format : ExportFormat.values()) {
            menu.getItems()
                    .add(exportItem(
                            "This case as " + title(format), stem, EnumNames.of(format), export.onGrid(format)));
        }
        if (stored && SourceStore.of(shown.dataset()).isPresent()) {
            for (ExportFormat format : MeshExport.ANY_MESH) {
                menu.getItems()
                        .add(exportItem(
                                "On its original mesh as " + title(format),
                                stem,
                                EnumNames.of(format),
                                export.onOriginalMesh(format, shown.dataset(), shown.index())));
            }
        }
        menu.getItems()
                .add(exportItem(
                        "All cases as NPZ", name, EnumNames.of(ExportFormat.NPZ), FlowExporter.allCases(folder)));
        run.filter(candidate -> candidate.kind().trainedHere())
                .ifPresent(trained -> menu.getItems()
                        .add(exportItem(
                                "The network as TorchScript",
                                name,
                                "pt",
                                file -> Files.write(file, RunExporter.torchScript(trained)))));
        run.filter(candidate -> candidate.kind().exportsOnnx())
                .ifPresent(trained -> menu.getItems()
                        .add(exportItem(
                                "The network as ONNX",
                                name,
                                OnnxFile.EXTENSION,
                                file -> Files.write(file, RunExporter.onnx(trained)))));
        return menu;
    }

    private static String title(ExportFormat format) {
        return switch (format) {
            case H5 -> "HDF5";
            case DAT -> "Tecplot";
            default -> format.name();
        };
    }

    private MenuItem exportItem(String title, String stem, String extension, AtomicFiles.Filler filler) {
        return ActionControls.item(
                title + "…",
                () -> dialogs.chooseSaveFileWithExtension(title, stem, extension)
                        .ifPresent(file -> workspaceModel.runInBackground(() -> {
                            EnumNames.byExtension(file, List.of(extension), same -> same);
                            AtomicFiles.write(file, filler);
                        })));
    }
}
