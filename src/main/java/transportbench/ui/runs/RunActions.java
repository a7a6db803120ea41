package transportbench.ui.runs;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import transportbench.compare.Comparison;
import transportbench.compare.ComparisonSpec;
import transportbench.dataset.Dataset;
import transportbench.runtable.RunSummary;
import transportbench.ui.common.ModalOverlay;
import transportbench.ui.forms.FormDialogs;
import transportbench.ui.forms.TrainForm;
import transportbench.ui.workspace.AnnotationForm;
import transportbench.ui.workspace.Selection;
import transportbench.ui.workspace.SelectionViewModel;

/**
 * Carries out what the Runs page offers for the selected runs. A refusal is explained on the page.
 *
 * @param showComparison switches the window to the Compare page
 */
public record RunActions(
        RunsViewModel model,
        SelectionViewModel selectionModel,
        ModalOverlay overlay,
        Runnable showComparison,
        FormDialogs dialogs) {
    void compare() {
        List<RunSummary> runs = model.selected();
        List<Dataset> datasets =
                runs.stream().map(RunSummary::dataset).distinct().toList();
        if (runs.stream().anyMatch(run -> run.trial().isPresent())) {
            model.mistake.set(
                    "A trial is never shown on the test cases, so it cannot be compared; select the sweep's final run.");
        } else if (datasets.size() > 1) {
            model.mistake.set("These runs were trained on %d datasets; select runs of one dataset to compare them."
                    .formatted(datasets.size()));
        } else if (runs.size() > Comparison.MAX_RUNS) {
            model.mistake.set("%d runs are selected, and at most %d can be compared at once."
                    .formatted(runs.size(), Comparison.MAX_RUNS));
        } else if (!runs.isEmpty()) {
            selectionModel.reveal(datasets.get(0).folder());
            selectionModel
                    .selection()
                    .get()
                    .ifPresent(current -> selectionModel.restore(new ComparisonSpec(
                            datasets.get(0),
                            current.index(),
                            runs.stream().map(RunSummary::run).toList())));
            showComparison.run();
        }
    }

    void trainAgain() {
        single().ifPresent(run -> {
            if (run.trial().isPresent()) {
                model.mistake.set(
                        "A trial lacks some of the training cases; select the sweep's final run to train it again.");
            } else if (TrainForm.canRepeat(run.run())) {
                TrainForm.openAgain(run, model.workspaceModel, selectionModel, overlay, dialogs);
            } else {
                model.mistake.set(
                        run.name() + " is not one of this program's models, so it cannot be trained again here.");
            }
        });
    }

    /** Opens the form of a new sweep, with the dataset and the model of a selected run. */
    void newSweep() {
        SweepForm.open(
                model,
                model.selected().stream().findFirst(),
                selectionModel.selection().get().map(Selection::dataset),
                overlay);
    }

    void refine() {
        single().ifPresent(run -> RefineForm.open(run.run(), model.workspaceModel, overlay));
    }

    void annotate() {
        single().ifPresent(run -> AnnotationForm.open(run.run(), model.workspaceModel, overlay));
    }

    void delete() {
        List<Path> folders = model.selected().stream().map(RunSummary::folder).toList();
        if (!folders.isEmpty()) {
            model.workspaceModel.deleteRuns(
                    folders, why -> model.mistake.set(why + (folders.size() > 1 ? " Nothing was deleted." : "")));
        }
    }

    void undoDeletion() {
        model.workspaceModel.restore(model.workspaceModel.lastDeleted().get());
    }

    void showTrash() {
        TrashDialog.open(model.workspaceModel, overlay);
    }

    private Optional<RunSummary> single() {
        return Optional.of(model.selected()).filter(runs -> runs.size() == 1).map(runs -> runs.get(0));
    }
}
