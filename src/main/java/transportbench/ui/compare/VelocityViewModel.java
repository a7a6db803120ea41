package transportbench.ui.compare;

import java.util.List;
import java.util.Optional;
import javafx.animation.PauseTransition;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.util.Duration;
import transportbench.compare.Comparison;
import transportbench.compare.ComparisonSpec;
import transportbench.compare.DistributionCache;
import transportbench.compare.LevelPoints;
import transportbench.compare.VelocitySpace;
import transportbench.compare.view.Probe;
import transportbench.compare.view.ViewOptions;
import transportbench.dataset.DatasetProvenance;
import transportbench.field.DistributionField;
import transportbench.field.FlowCase;
import transportbench.field.Grid;
import transportbench.field.SamplePoint;
import transportbench.io.FolderKind;
import transportbench.job.SimulationJob;
import transportbench.task.SimulatedTask;
import transportbench.task.SolverOptions;
import transportbench.tensor.device.Hardware;
import transportbench.ui.common.Controls;
import transportbench.ui.common.LatestRequestRunner;
import transportbench.ui.workspace.WorkspaceViewModel;
import transportbench.workspace.Workspace;
import transportbench.workspace.WorkspaceSnapshot;

/**
 * Holds the state of the velocity space. It recovers the reference's distribution, manages the pins and queues DSMC
 * sampling jobs.
 */
final class VelocityViewModel {
    private record Recovered(FlowCase reference, DistributionField distributions) {}

    /** Whether a job that samples the case on screen is running or queued. */
    final BooleanProperty sampling = new SimpleBooleanProperty();

    final StringProperty problem = new SimpleStringProperty("");

    private final ObjectProperty<Optional<Recovered>> lastRecovered = new SimpleObjectProperty<>(Optional.empty());
    private final WorkspaceViewModel workspaceModel;
    private final ViewProperties settings;
    private final ObservableValue<Optional<Comparison>> comparison;
    private final LatestRequestRunner background = new LatestRequestRunner("distribution");
    private final DistributionCache distributionCache;

    /** Delays the recovery, so that drawing has the CPU while the user steps through cases. */
    private final PauseTransition recoveryDelay = new PauseTransition(Duration.millis(120));

    VelocityViewModel(
            WorkspaceViewModel workspaceModel,
            ViewProperties settings,
            ObservableValue<Optional<Comparison>> comparison,
            DistributionCache distributionCache) {
        this.distributionCache = distributionCache;
        this.workspaceModel = workspaceModel;
        this.settings = settings;
        this.comparison = comparison;
        recoveryDelay.setOnFinished(event -> comparison
                .getValue()
                .filter(ignored -> settings.velocities.shown.get())
                .ifPresent(this::recover));
        Controls.runOnChange(
                () -> {
                    problem.set("");
                    background.cancel();
                    recoveryDelay.playFromStart();
                },
                comparison.map(shown -> shown.map(Comparison::reference)),
                settings.velocities.shown);
        Controls.runOnChange(this::updateSampling, workspaceModel.snapshot(), comparison);
    }

    /** Returns an observable that changes whenever the result of {@link #recovered} may have changed. */
    ObservableValue<?> recoveryChanges() {
        return lastRecovered;
    }

    /** Returns the distribution of the comparison's reference, or empty if it has not been recovered. */
    Optional<DistributionField> recovered(Comparison shown) {
        return lastRecovered
                .get()
                .filter(recovery -> recovery.reference().equals(shown.reference()))
                .map(Recovered::distributions);
    }

    Optional<VelocitySpace> space() {
        return comparison.getValue().flatMap(shown -> VelocitySpace.of(shown, recovered(shown)));
    }

    /** Returns the points whose distributions are shown. */
    List<SamplePoint> shownPoints() {
        ViewOptions view = settings.view().getValue();
        return space()
                .map(space -> space.cells(view))
                .or(() -> levels().map(levels -> levels.cells(view)))
                .orElse(List.of())
                .stream()
                .map(cell -> SamplePoint.of(grid(), cell))
                .toList();
    }

    private Optional<LevelPoints> levels() {
        return comparison.getValue().flatMap(LevelPoints::of);
    }

    private Grid grid() {
        return comparison.getValue().orElseThrow().dataset().grid();
    }

    /** Pins the probe's point, or removes an existing pin within one cell of it. */
    void togglePin(Probe probe) {
        space().map(space -> space.cell(probe))
                .or(() -> levels().map(levels -> grid().cellAt(probe.x(), probe.y())))
                .ifPresent(cell -> settings.batch(() -> {
                    Grid grid = grid();
                    settings.velocities.shown.set(true);
                    settings.velocities.pins.get().stream()
                            .filter(pin -> grid.neighbourhood(cell, 1).anyMatch(near -> near == pin.cell(grid)))
                            .findFirst()
                            .ifPresentOrElse(
                                    settings.velocities::unpin,
                                    () -> settings.velocities.pin(List.of(SamplePoint.of(grid, cell))));
                }));
    }

    /** Returns the shown points that DSMC could sample but has not. */
    List<SamplePoint> unsampledPoints() {
        return comparison
                .getValue()
                .filter(shown -> shown.task().statistical()
                        && shown.spec().hasReference()
                        && shown.spec().referenceDataset().origin() instanceof DatasetProvenance.Simulated)
                .map(shown -> shownPoints().stream()
                        .filter(point -> !shown.reference()
                                .samples()
                                .containsKey(point.cell(shown.dataset().grid())))
                        .toList())
                .orElse(List.of());
    }

    /** Returns the indices of this dataset's cases for which another dataset holds sampled distributions. */
    List<Integer> sampledCases() {
        return comparison.getValue().stream()
                .map(Comparison::dataset)
                .flatMap(dataset -> workspaceModel.snapshot().get().datasetsWithVelocitySamples().stream()
                        .filter(entry -> !entry.dataset().equals(dataset)
                                && entry.dataset().grid().equals(dataset.grid()))
                        .flatMap(entry ->
                                entry.present().stream().map(entry.dataset().cases()::get))
                        .map(dataset.cases()::indexOf))
                .filter(index -> index >= 0)
                .distinct()
                .sorted()
                .toList();
    }

    /**
     * Queues a simulation that samples the case on screen, with its original solver options, as a new one-case dataset.
     */
    void sample() {
        ComparisonSpec spec = comparison.getValue().orElseThrow().spec();
        SolverOptions options = ((DatasetProvenance.Simulated)
                        spec.referenceDataset().origin())
                .options()
                .withSamplePoints(unsampledPoints());
        Workspace workspace = workspaceModel.workspace();
        sampling.set(true);
        workspaceModel.submit(
                () -> SimulationJob.plan(
                                workspace.pathFor(
                                        FolderKind.DATASET, workspace.unusedName(FolderKind.DATASET, "sampled")),
                                SimulatedTask.require(spec.dataset().task()),
                                List.of(spec.conditions()),
                                options,
                                Hardware.cores())
                        .folder(),
                folder -> updateSampling(),
                failure -> {
                    problem.set(failure);
                    updateSampling();
                });
    }

    private void recover(Comparison shown) {
        background.request(
                () -> distributionCache
                        .recover(shown)
                        .map(distributions -> new Recovered(shown.reference(), distributions)),
                lastRecovered::set,
                problem::set);
    }

    private void updateSampling() {
        WorkspaceSnapshot snapshot = workspaceModel.snapshot().get();
        sampling.set(comparison.getValue().stream()
                .flatMap(shown -> shown.spec().samplingDatasets(snapshot))
                .anyMatch(entry -> snapshot.state(entry.dataset().folder()).active()));
    }
}
