package transportbench.ui.compare;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import transportbench.compare.WhatIf;
import transportbench.dataset.Dataset;
import transportbench.dataset.DatasetProvenance;
import transportbench.field.Conditions;
import transportbench.io.FolderKind;
import transportbench.job.SimulationJob;
import transportbench.task.SimulatedTask;
import transportbench.task.SolverOptions;
import transportbench.tensor.device.Hardware;
import transportbench.ui.common.Controls;
import transportbench.ui.workspace.Selection;
import transportbench.ui.workspace.SelectionViewModel;
import transportbench.ui.workspace.WorkspaceViewModel;
import transportbench.workspace.Workspace;
import transportbench.workspace.WorkspaceSnapshot;

/** Holds the conditions set with the what-if sliders, and the solver's result for them once it exists. */
public final class WhatIfViewModel {
    /** The conditions set with the sliders, or empty while the selected case itself is shown. */
    public final ObjectProperty<Optional<Conditions>> conditions = new SimpleObjectProperty<>(Optional.empty());

    public final ObjectProperty<Optional<WhatIf>> state = new SimpleObjectProperty<>(Optional.empty());
    /** Whether a simulation of these conditions is running or queued. */
    public final BooleanProperty solving = new SimpleBooleanProperty();

    public final SelectionViewModel selectionModel;
    private final WorkspaceViewModel workspaceModel;

    WhatIfViewModel(WorkspaceViewModel workspaceModel, SelectionViewModel selectionModel) {
        this.workspaceModel = workspaceModel;
        this.selectionModel = selectionModel;
        selectionModel
                .selection()
                .map(selection -> selection.map(selected -> List.of(selected.dataset(), selected.index())))
                .subscribe((before, after) -> conditions.set(Optional.empty()));
        Controls.runOnChange(this::refresh, conditions, workspaceModel.snapshot());
    }

    /** Returns the conditions set with the sliders, or the selected case's if none are set. */
    public Optional<Conditions> currentConditions() {
        return conditions
                .get()
                .or(() -> selectionModel
                        .selection()
                        .get()
                        .map(selected -> selected.dataset().cases().get(selected.index())));
    }

    /** Queues a simulation of the conditions, with the selected dataset's solver options, as a new one-case dataset. */
    public void solve() {
        Dataset template = selectionModel.selection().get().orElseThrow().dataset();
        Conditions wanted = conditions.get().orElseThrow();
        Workspace workspace = workspaceModel.workspace();
        solving.set(true);
        workspaceModel.submit(
                () -> {
                    template.requirePresentSolver();
                    template.task().cases().check(wanted);
                    Path folder =
                            workspace.pathFor(FolderKind.DATASET, workspace.unusedName(FolderKind.DATASET, "what-if"));
                    return SimulationJob.plan(
                                    folder,
                                    SimulatedTask.require(template.task()),
                                    List.of(wanted),
                                    options(template),
                                    Hardware.cores())
                            .folder();
                },
                folder -> refresh(),
                failure -> {
                    workspaceModel.notice().set(failure);
                    refresh();
                });
    }

    private void refresh() {
        WorkspaceSnapshot snapshot = workspaceModel.snapshot().get();
        List<WorkspaceSnapshot.DatasetEntry> matching =
                snapshot.datasets().stream().filter(this::matchesConditions).toList();
        Optional<WhatIf> next = conditions
                .get()
                .map(wanted -> new WhatIf(
                        wanted,
                        matching.stream()
                                .filter(entry -> entry.present()
                                        .contains(entry.dataset().cases().indexOf(wanted)))
                                .map(WorkspaceSnapshot.DatasetEntry::dataset)
                                .findFirst()
                                .orElse(null)));
        solving.set(matching.stream()
                .anyMatch(entry -> snapshot.state(entry.dataset().folder()).active()));
        if (!next.equals(state.get())) {
            state.set(next);
        }
    }

    /** Returns whether a dataset includes the conditions, and has the selected dataset's grid, solver and options. */
    private boolean matchesConditions(WorkspaceSnapshot.DatasetEntry entry) {
        Dataset other = entry.dataset();
        return conditions.get().filter(other.cases()::contains).isPresent()
                && selectionModel
                        .selection()
                        .get()
                        .map(Selection::dataset)
                        .filter(template -> other.origin() instanceof DatasetProvenance.Simulated origin
                                && origin.options().equals(options(template))
                                && other.fromAnotherSolver() == template.fromAnotherSolver()
                                && template.task().imported().isEmpty()
                                && other.grid().equals(template.grid()))
                        .isPresent();
    }

    private static SolverOptions options(Dataset dataset) {
        return dataset.origin() instanceof DatasetProvenance.Simulated origin
                ? origin.options()
                : SolverOptions.DEFAULT;
    }
}
