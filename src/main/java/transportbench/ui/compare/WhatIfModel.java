package transportbench.ui.compare;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import transportbench.field.Conditions;
import transportbench.io.Dataset;
import transportbench.io.FolderKind;
import transportbench.io.Origin;
import transportbench.job.Simulation;
import transportbench.study.Catalogue;
import transportbench.study.WhatIf;
import transportbench.study.Workspace;
import transportbench.task.SolverOptions;
import transportbench.tensor.Hardware;
import transportbench.ui.common.Controls;
import transportbench.ui.library.Chooser;
import transportbench.ui.library.Library;
import transportbench.ui.library.Selection;

/** The conditions that the user has set with the sliders, and the solver's flow for them once there is one. */
final class WhatIfModel {
    /** Empty while the chosen case itself is shown. */
    final ObjectProperty<Optional<Conditions>> conditions = new SimpleObjectProperty<>(Optional.empty());

    final ObjectProperty<Optional<WhatIf>> state = new SimpleObjectProperty<>(Optional.empty());
    /** Whether the solver is at work on them, or queued. */
    final BooleanProperty solving = new SimpleBooleanProperty();

    final Chooser chooser;
    private final Library library;

    WhatIfModel(Library library, Chooser chooser) {
        this.library = library;
        this.chooser = chooser;
        chooser.selection()
                .map(selection -> selection.map(now -> List.of(now.dataset(), now.index())))
                .subscribe((before, after) -> conditions.set(Optional.empty()));
        Controls.follow(this::refresh, conditions, library.catalogue());
    }

    /** Those on screen. */
    Optional<Conditions> current() {
        return conditions
                .get()
                .or(() -> chooser.selection()
                        .get()
                        .map(now -> now.dataset().cases().get(now.index())));
    }

    /** Queues the solver, with the options that made the dataset, as a new dataset of one case. */
    void solve() {
        Dataset like = chooser.selection().get().orElseThrow().dataset();
        Conditions wanted = conditions.get().orElseThrow();
        Workspace workspace = library.workspace();
        solving.set(true);
        library.submit(
                () -> {
                    like.task().check(wanted);
                    Path folder =
                            workspace.place(FolderKind.DATASET, workspace.freeName(FolderKind.DATASET, "what-if"));
                    return Simulation.plan(folder, like.task(), List.of(wanted), options(like), Hardware.cores())
                            .folder();
                },
                folder -> refresh(),
                failure -> {
                    library.notice().set(failure);
                    refresh();
                });
    }

    private void refresh() {
        Catalogue catalogue = library.catalogue().get();
        List<Catalogue.DatasetEntry> planned =
                catalogue.datasets().stream().filter(this::plans).toList();
        Optional<WhatIf> next = conditions
                .get()
                .map(wanted -> new WhatIf(
                        wanted,
                        planned.stream()
                                .filter(entry -> entry.present()
                                        .contains(entry.dataset().cases().indexOf(wanted)))
                                .map(Catalogue.DatasetEntry::dataset)
                                .findFirst()
                                .orElse(null)));
        solving.set(planned.stream()
                .anyMatch(entry -> catalogue.state(entry.dataset().folder()).active()));
        if (!next.equals(state.get())) {
            state.set(next);
        }
    }

    /** Whether a dataset has the conditions among its cases, and is made as the chosen one was. */
    private boolean plans(Catalogue.DatasetEntry entry) {
        Dataset other = entry.dataset();
        return conditions.get().filter(other.cases()::contains).isPresent()
                && chooser.selection()
                        .get()
                        .map(Selection::dataset)
                        .filter(like -> other.origin() instanceof Origin.Simulated origin
                                && origin.options().equals(options(like))
                                && like.task().imported().isEmpty()
                                && other.grid().equals(like.grid()))
                        .isPresent();
    }

    private static SolverOptions options(Dataset dataset) {
        return dataset.origin() instanceof Origin.Simulated origin ? origin.options() : SolverOptions.DEFAULT;
    }
}
