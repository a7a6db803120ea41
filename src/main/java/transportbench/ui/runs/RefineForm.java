package transportbench.ui.runs;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Spinner;
import javafx.scene.layout.VBox;
import transportbench.dataset.Dataset;
import transportbench.field.Conditions;
import transportbench.io.AtomicFiles;
import transportbench.io.FolderKind;
import transportbench.job.JobState;
import transportbench.refine.CaseSuggestions;
import transportbench.refine.Refinement;
import transportbench.run.Run;
import transportbench.ui.common.Controls;
import transportbench.ui.common.FormGrid;
import transportbench.ui.common.LatestRequestRunner;
import transportbench.ui.common.ModalOverlay;
import transportbench.ui.workspace.WorkspaceViewModel;
import transportbench.workspace.Workspace;

/** Suggests the next cases for a run. Its button simulates them, and trains the run's model again once they are done. */
final class RefineForm {
    private final Run run;
    private final WorkspaceViewModel workspaceModel;
    private final ModalOverlay overlay;
    private final LatestRequestRunner background = new LatestRequestRunner("refine");
    private final Label cases = Controls.withId(Controls.wrapping(new Label()), "suggested-cases");
    private final Label mistake = Controls.withId(Controls.errorLabel(), "mistake");
    private final Button start = Controls.withId(new Button("Simulate and train again"), "start");

    private record Proposal(Refinement refinement, List<Conditions> added) {}

    private RefineForm(Run run, WorkspaceViewModel workspaceModel, ModalOverlay overlay) {
        this.run = run;
        this.workspaceModel = workspaceModel;
        this.overlay = overlay;
    }

    static void open(Run run, WorkspaceViewModel workspaceModel, ModalOverlay overlay) {
        new RefineForm(run, workspaceModel, overlay).show();
    }

    private void show() {
        Spinner<Integer> count =
                Controls.withId(new Spinner<>(1, CaseSuggestions.MAX_COUNT, CaseSuggestions.DEFAULT_COUNT), "count");
        count.valueProperty().subscribe(this::suggest);
        Label help = Controls.paragraph(
                "The new cases go into a copy of the dataset, and the new run keeps the test cases of this one. The training starts when the simulation is done, if this window is still open.");
        overlay.open(
                "Refine " + run.displayName(),
                new VBox(10, new FormGrid().with("New cases", count), cases),
                new VBox(8, help, mistake),
                start);
    }

    private void suggest(int count) {
        start.setDisable(true);
        cases.setText("Looking for the cases that the model is least sure of…");
        mistake.setText("");
        background.request(
                () -> {
                    Refinement refinement = Refinement.of(run);
                    return new Proposal(refinement, CaseSuggestions.of(run, refinement.dataset(), count));
                },
                proposal -> {
                    cases.setText(proposal.added().stream()
                            .map(run.task().cases()::describe)
                            .collect(Collectors.joining("\n")));
                    start.setOnAction(event -> simulate(proposal));
                    start.setDisable(false);
                },
                this::fail);
    }

    private void fail(String failure) {
        cases.setText("");
        mistake.setText(failure);
    }

    private void simulate(Proposal proposal) {
        start.setDisable(true);
        Refinement refinement = proposal.refinement();
        workspaceModel.submit(
                () -> refinement
                        .planDataset(
                                unused(FolderKind.DATASET, refinement.dataset().folder()), proposal.added())
                        .folder(),
                data -> {
                    overlay.close();
                    trainWhenSimulated(refinement, data);
                },
                this::fail);
    }

    private void trainWhenSimulated(Refinement refinement, Path data) {
        BooleanProperty waiting = new SimpleBooleanProperty(true);
        workspaceModel.snapshot().when(waiting).subscribe(snapshot -> {
            if (waiting.get() && snapshot.state(data) == JobState.DONE) {
                waiting.set(false);
                workspaceModel.submit(
                        () -> refinement
                                .planRun(
                                        Dataset.open(data),
                                        unused(FolderKind.RUN, run.folder()),
                                        workspaceModel.workspace().gpu()::choose)
                                .folder(),
                        folder -> {},
                        workspaceModel.notice()::set);
            }
        });
    }

    private Path unused(FolderKind kind, Path original) {
        Workspace workspace = workspaceModel.workspace();
        return workspace.pathFor(kind, workspace.unusedName(kind, AtomicFiles.fileName(original) + "-refined"));
    }
}
