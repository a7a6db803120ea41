package transportbench.ui.compare;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.animation.PauseTransition;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.util.Duration;
import transportbench.compare.Comparison;
import transportbench.compare.ComparisonFindings;
import transportbench.compare.ComparisonService;
import transportbench.compare.ComparisonSpec;
import transportbench.compare.DistributionCache;
import transportbench.compare.SavedComparison;
import transportbench.compare.WhatIf;
import transportbench.compare.view.FlowLabel;
import transportbench.compare.view.PanelOptions;
import transportbench.compare.view.ViewOptions;
import transportbench.dataset.Dataset;
import transportbench.distribution.DistributionSource;
import transportbench.plot.core.Theme;
import transportbench.plot.field.ContourData;
import transportbench.plot.page.ComparisonFigures;
import transportbench.run.Run;
import transportbench.ui.common.Controls;
import transportbench.ui.common.LatestRequestRunner;
import transportbench.ui.workspace.Selection;
import transportbench.ui.workspace.SelectionViewModel;
import transportbench.ui.workspace.WorkspaceViewModel;
import transportbench.workspace.WorkspaceSnapshot;

/** Holds the state of the Compare page. It computes the contours and findings from the selection and the settings. */
public final class CompareViewModel {

    public final ViewProperties settings = new ViewProperties();
    /** The epoch whose weights the runs use, or 0 for their latest weights. */
    public final IntegerProperty epoch = new SimpleIntegerProperty();

    public final WhatIfViewModel whatIf;
    final VelocityViewModel velocities;
    public final ObservableValue<Theme> theme;

    public final ObjectProperty<Optional<ContourData>> contours = new SimpleObjectProperty<>(Optional.empty());
    /** The findings for the comparison on screen, empty until the inspection finishes. */
    public final ObjectProperty<Optional<ComparisonFindings>> findings = new SimpleObjectProperty<>(Optional.empty());
    /** The text shown in place of the contours when there are none and no error has occurred. */
    public final StringProperty placeholderText = new SimpleStringProperty("Loading…");

    public final StringProperty problem = new SimpleStringProperty("");

    private final WorkspaceViewModel workspaceModel;
    private final SelectionViewModel selectionModel;
    private final LatestRequestRunner background = new LatestRequestRunner("comparison");
    private final LatestRequestRunner inspection = new LatestRequestRunner("inspector");
    /** Delays the inspection, so that drawing has the CPU while the user steps through cases. */
    private final PauseTransition inspectionDelay = new PauseTransition(Duration.millis(120));

    /** Delays the refresh that checks a dataset's data after its first drawing. */
    private final PauseTransition dataCheckDelay = new PauseTransition(Duration.millis(400));

    private final ComparisonService comparisonService = new ComparisonService();

    /** The datasets that have been drawn at least once. A dataset's first drawing does not wait for its data check. */
    private final Set<Dataset> drawnDatasets = new HashSet<>();

    /** The labels of the flows that are not on screen, since a feature's place belongs to one flow. */
    private final Map<List<?>, List<FlowLabel>> labelsByFlow = new HashMap<>();

    private List<?> labelledFlow = List.of();

    public CompareViewModel(
            WorkspaceViewModel workspaceModel,
            SelectionViewModel selectionModel,
            ObservableValue<Theme> theme,
            DistributionCache distributions) {
        this.selectionModel = selectionModel;
        this.theme = theme;
        this.workspaceModel = workspaceModel;
        whatIf = new WhatIfViewModel(workspaceModel, selectionModel);
        velocities = new VelocityViewModel(
                workspaceModel, settings, contours.map(shown -> shown.map(ContourData::comparison)), distributions);
        // Show the velocity space for a dataset that has velocity distributions or levels, and hide it for any other.
        selectionModel
                .selection()
                .map(selection -> selection.map(Selection::dataset))
                .subscribe(chosen -> chosen.ifPresent(dataset -> settings.velocities.shown.set(
                        DistributionSource.of(dataset).isPresent()
                                || !dataset.sampledAt().isEmpty()
                                || dataset.task().fields().hasLevels())));
        selectionModel
                .selection()
                .map(selection -> selection.map(selected -> selected.dataset().folder()))
                .subscribe((before, after) -> settings.discardDrawnCut());
        Controls.runOnChange(this::swapLabels, selectionModel.selection(), whatIf.conditions);
        // Reset the epoch when the ticked runs change, since it was chosen for the previous runs.
        selectionModel
                .selection()
                .map(selection -> selection.map(
                        selected -> selected.runs().stream().map(Run::folder).toList()))
                .subscribe((before, after) -> epoch.set(0));
        dataCheckDelay.setOnFinished(event -> refresh());
        inspectionDelay.setOnFinished(event -> contours.get()
                .ifPresent(shown -> inspection.request(
                        () -> ComparisonFindings.of(shown.comparison()),
                        found -> findings.set(Optional.of(found)),
                        problem::set)));
        Controls.runOnChange(
                this::refresh,
                selectionModel.selection(),
                whatIf.state,
                epoch,
                workspaceModel.trustCount(),
                workspaceModel.snapshot().map(WorkspaceSnapshot::datasetsWithVelocitySamples),
                settings.view().map(CompareViewModel::contourInputs));
    }

    /** Returns the figures of the comparison on screen. */
    public Optional<ComparisonFigures> figures() {
        return contours.get()
                .map(shown -> new ComparisonFigures(
                        shown,
                        settings.view().getValue(),
                        findings.get().filter(found -> found.comparison().equals(shown.comparison())),
                        velocities.recovered(shown.comparison())));
    }

    /** Runs an update now, and again whenever the {@link #figures} may have changed. */
    public void runOnFiguresChange(Runnable update) {
        Controls.runOnChange(update, contours, findings, settings.view());
    }

    /** Returns the requested comparison, which the screen may not show yet. */
    public Optional<ComparisonSpec> spec() {
        return selectionModel
                .selection()
                .get()
                .map(selected -> selected.spec()
                        .at(selected.index(), whatIf.state.get().orElse(null))
                        .asOf(epoch.get()))
                .map(chosen -> chosen.withSamplesFrom(workspaceModel.snapshot().get()));
    }

    /** Returns the field and the conditions on screen, in words. */
    public ObservableValue<String> title() {
        return contours.map(shown -> shown.map(data ->
                        data.quantity().title() + " · " + data.comparison().caseDescription())
                .orElse(""));
    }

    /** Returns whether the selected case is the one on screen. */
    public boolean showsSelectedCase() {
        return contours.get().map(shown -> shown.comparison().index()).equals(spec().map(ComparisonSpec::index));
    }

    /** Returns whether there are several panels, of which one could be shown alone. */
    boolean canMaximisePanel() {
        return contours.get()
                .filter(shown -> shown.panelCount() > 1 && shown.arrangement() != PanelOptions.Arrangement.WIPE)
                .isPresent();
    }

    /** Shows the next panel alone, and all panels again after the last. */
    public void maximiseNextPanel() {
        int next = settings.maximisedPanel.get().orElse(-1) + 1;
        boolean exists =
                canMaximisePanel() && next < contours.get().orElseThrow().panelCount();
        settings.maximisedPanel.set(exists ? OptionalInt.of(next) : OptionalInt.empty());
    }

    /** Shows a saved comparison. The workspace must already list its folders. */
    public void restore(SavedComparison saved) {
        selectionModel.restore(saved.spec());
        epoch.set(saved.spec().epoch());
        whatIf.conditions.set(Optional.ofNullable(saved.spec().whatIf()).map(WhatIf::conditions));
        if (settings.task.get().equals(saved.spec().dataset().task())) {
            settings.restore(saved.view());
        }
    }

    private void swapLabels() {
        labelsByFlow.put(labelledFlow, settings.labels.get());
        labelledFlow = List.of(
                selectionModel
                        .selection()
                        .get()
                        .map(selected -> List.of(selected.dataset().folder(), selected.index())),
                whatIf.conditions.get());
        settings.labels.set(labelsByFlow.getOrDefault(labelledFlow, List.of()));
    }

    /** Returns the view options whose change requires new {@link ContourData}. */
    private static List<Object> contourInputs(ViewOptions view) {
        return List.of(view.field(), view.style(), view.panels(), view.layers());
    }

    private void refresh() {
        Selection selection = selectionModel.selection().get().orElse(null);
        if (selection == null || selection.entry().present().isEmpty()) {
            background.cancel();
            clear(
                    selection == null
                            ? "There is no dataset. Simulate one, or open a folder."
                            : "No case of this dataset has been "
                                    + (selection.dataset().imported() ? "imported" : "simulated") + " yet.",
                    "");
            return;
        }
        if (contours.get().isEmpty() && problem.get().isEmpty()) {
            placeholderText.set("Loading…");
        }
        if (!settings.task.get().equals(selection.dataset().task())) {
            // One task's profile paths cannot be drawn on another task's flow.
            clear("Loading…", "");
            settings.reset(selection.dataset().task());
        }
        ComparisonSpec spec = spec().orElseThrow();
        ViewOptions view = settings.view().getValue();
        boolean checkData = drawnDatasets.contains(spec.dataset());
        Supplier<ContourData> work =
                () -> new ContourData(comparisonService.compare(spec.withTrainedRuns(), checkData), view);
        Consumer<ContourData> done = next -> {
            show(next);
            if (drawnDatasets.add(spec.dataset())) {
                dataCheckDelay.playFromStart();
            }
            // While the value range is locked, lock the shared error range too as soon as it is known.
            if (contourInputs(view).equals(contourInputs(settings.view().getValue()))
                    && view.style().lock() != null
                    && view.panels().sharedErrors()) {
                settings.lockedErrorRange.set(settings.lockedErrorRange.get().or(next::errorLimits));
            }
        };
        if (spec.hasReference()) {
            background.request(work, done, failure -> clear("", failure));
        } else {
            // A slider moves faster than the models predict, so show intermediate results.
            background.update(work, done, failure -> clear("", failure));
        }
    }

    private void show(ContourData next) {
        Comparison comparison = next.comparison();
        boolean comparisonChanged = !contours.get().map(ContourData::comparison).equals(Optional.of(comparison));
        contours.set(Optional.of(next));
        placeholderText.set("");
        problem.set(String.join("\n", comparison.problems()));
        if (comparisonChanged) {
            findings.set(Optional.empty());
            inspection.cancel();
            inspectionDelay.playFromStart();
        }
    }

    private void clear(String placeholder, String failure) {
        inspection.cancel();
        contours.set(Optional.empty());
        findings.set(Optional.empty());
        placeholderText.set(placeholder);
        problem.set(failure);
    }
}
