package transportbench.ui;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.MenuItem;
import javafx.scene.input.TransferMode;
import transportbench.benchmark.Study;
import transportbench.io.Dataset;
import transportbench.study.Opening;
import transportbench.study.Recent;
import transportbench.study.SavedComparison;
import transportbench.study.Subject;
import transportbench.train.Run;
import transportbench.ui.common.Actions;
import transportbench.ui.common.Overlay;
import transportbench.ui.compare.CompareModel;
import transportbench.ui.compare.MeasurementForm;
import transportbench.ui.demo.Guide;
import transportbench.ui.forms.BenchmarkForm;
import transportbench.ui.forms.GpuForm;
import transportbench.ui.forms.ImportForm;
import transportbench.ui.forms.OutsideForm;
import transportbench.ui.library.Chooser;
import transportbench.ui.library.Library;
import transportbench.ui.library.Selection;

/** Takes whatever the user opens or drops on the window to where it belongs. */
record Opener(
        Dialogs dialogs,
        Library library,
        Chooser chooser,
        CompareModel comparison,
        Overlay overlay,
        Layout layout,
        Guide guide) {
    void askForFiles() {
        open(dialogs.existing("Open data, a model, measurements, a saved comparison or a demo"));
    }

    void askForFolder() {
        open(dialogs.folder("Open a dataset, a run, a study, or a folder of data").stream()
                .toList());
    }

    void askForPredictions() {
        Optional<Dataset> shown = shown();
        dialogs.folder("Open a folder of predictions")
                .ifPresent(folder -> library.fetch(() -> Opening.model(folder, shown), this::show));
    }

    void askForMeasurements(boolean onWall) {
        dialogs.existing("Open a table of measurements").stream()
                .limit(1)
                .forEach(file -> MeasurementForm.open(file, onWall, "", comparison, overlay));
    }

    void showStudies() {
        BenchmarkForm.open(library, chooser, overlay, dialogs::browse);
    }

    void setUpCard() {
        GpuForm.open(
                library.workspace().gpu(), () -> dialogs.folder("Choose a libtorch, or a Python environment"), overlay);
    }

    void takeDrops(Node page) {
        page.setOnDragOver(event -> {
            if (event.getDragboard().hasFiles()) {
                event.acceptTransferModes(TransferMode.COPY);
            }
        });
        page.setOnDragDropped(event -> {
            open(event.getDragboard().getFiles().stream().map(File::toPath).toList());
            event.setDropCompleted(true);
        });
    }

    /** One that says so, if there are none. */
    List<MenuItem> recentItems() {
        List<MenuItem> items = new Recent(library.workspace())
                .all().stream()
                        .map(paths -> Actions.item(
                                paths.get(0) + (paths.size() > 1 ? " and " + (paths.size() - 1) + " more" : ""),
                                () -> open(paths)))
                        .toList();
        MenuItem none = new MenuItem("Nothing yet");
        none.setDisable(true);
        return items.isEmpty() ? List.of(none) : items;
    }

    void open(List<Path> paths) {
        Optional<Dataset> shown = shown();
        if (!paths.isEmpty()) {
            library.notice().set("");
            library.fetch(
                    () -> {
                        Opening opening = Opening.of(paths, shown);
                        new Recent(library.workspace()).add(paths);
                        return opening;
                    },
                    this::show);
        }
    }

    private Optional<Dataset> shown() {
        return chooser.selection().get().map(Selection::dataset);
    }

    private void show(Opening opening) {
        layout.showComparison();
        if (opening instanceof Opening.Folders ours) {
            ours.folders().forEach(folder -> library.open(folder, chooser::reveal));
        } else if (opening instanceof Opening.Saved saved) {
            library.open(
                    () -> SavedComparison.read(saved.file()),
                    read -> read.subject().folders(),
                    this::restore);
        } else if (opening instanceof Opening.Benchmark study) {
            library.fetch(
                    () -> {
                        Study opened = Study.open(study.folder());
                        library.workspace().open(opened.path());
                        return opened.folder().contents();
                    },
                    contents -> contents.stream().findFirst().ifPresentOrElse(chooser::reveal, this::showStudies));
        } else if (opening instanceof Opening.Tour tour) {
            guide.open(tour.file());
        } else if (opening instanceof Opening.Model model) {
            OutsideForm.open(model, library, chooser, overlay);
        } else if (opening instanceof Opening.Points points) {
            if (comparison.display().isEmpty()) {
                library.notice().set(points.whyNoGrid());
            }
            MeasurementForm.open(
                    points.file(), true, "It is taken for measurements. " + points.whyNoGrid(), comparison, overlay);
        } else if (opening instanceof Opening.Data data) {
            ImportForm.MappingFiles mappings = new ImportForm.MappingFiles(
                    () -> dialogs.existing("Open a mapping").stream().findFirst(),
                    () -> dialogs.named("Save the mapping", "mapping", "json"));
            ImportForm.open(data, mappings, library, chooser, overlay, layout.theme.getValue());
        }
    }

    private void restore(SavedComparison saved) {
        comparison.restore(saved);
        List<Run> ticked = comparison.subject().map(Subject::runs).orElse(List.of());
        Stream<String> strays = saved.subject().runs().stream()
                .filter(run -> ticked.stream().noneMatch(other -> other.folder().equals(run.folder())))
                .map(run -> "The run " + run.name() + " is left out, since its own dataset is in another folder.");
        library.notice().set(Stream.concat(saved.missing().stream(), strays).collect(Collectors.joining("\n")));
    }
}
