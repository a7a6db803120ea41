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
import transportbench.field.Distributions;
import transportbench.field.FlowCase;
import transportbench.field.Grid;
import transportbench.field.Site;
import transportbench.io.FolderKind;
import transportbench.io.Origin;
import transportbench.job.Simulation;
import transportbench.study.Catalogue;
import transportbench.study.Comparison;
import transportbench.study.Recoverer;
import transportbench.study.Subject;
import transportbench.study.VelocitySpace;
import transportbench.study.Workspace;
import transportbench.study.view.Probe;
import transportbench.task.SolverOptions;
import transportbench.tensor.Hardware;
import transportbench.ui.common.Controls;
import transportbench.ui.common.Latest;
import transportbench.ui.library.Library;

/** The view model of the velocity space: the reference's recovered distribution, the pins, and sampling by DSMC. */
final class VelocityModel {
    private record Found(FlowCase reference, Distributions distributions) {}

    /** Whether a job that samples the case on screen is at work, or queued. */
    final BooleanProperty sampling = new SimpleBooleanProperty();

    final StringProperty problem = new SimpleStringProperty("");

    private final ObjectProperty<Optional<Found>> found = new SimpleObjectProperty<>(Optional.empty());
    private final Library library;
    private final ViewSettings settings;
    private final ObservableValue<Optional<Comparison>> comparison;
    private final Latest background = new Latest("distribution");
    private final Recoverer recoverer = new Recoverer();

    /** A recovery leaves the cores to the pictures while the user runs through cases. */
    private final PauseTransition rest = new PauseTransition(Duration.millis(120));

    VelocityModel(Library library, ViewSettings settings, ObservableValue<Optional<Comparison>> comparison) {
        this.library = library;
        this.settings = settings;
        this.comparison = comparison;
        rest.setOnFinished(event -> comparison
                .getValue()
                .filter(any -> settings.velocities.shown.get())
                .ifPresent(this::recover));
        Controls.follow(
                () -> {
                    problem.set("");
                    background.cancel();
                    rest.playFromStart();
                },
                comparison.map(shown -> shown.map(Comparison::reference)),
                settings.velocities.shown);
        Controls.follow(this::watchJobs, library.catalogue(), comparison);
    }

    /** Changes when {@link #recovered} may have. */
    ObservableValue<?> arrivals() {
        return found;
    }

    /** Of that comparison's reference, once it is there. */
    Optional<Distributions> recovered(Comparison of) {
        return found.get().filter(now -> now.reference().equals(of.reference())).map(Found::distributions);
    }

    Optional<VelocitySpace> space() {
        return comparison.getValue().flatMap(now -> VelocitySpace.of(now, recovered(now)));
    }

    /** The points on show. */
    List<Site> sites() {
        return space().stream()
                .flatMap(now -> now.cells(settings.view().getValue()).stream()
                        .map(cell -> Site.of(now.comparison().dataset().grid(), cell)))
                .toList();
    }

    /** Pins the point that a probe shows, or takes away the pin that is next to it. */
    void togglePin(Probe probe) {
        space().ifPresent(now -> settings.together(() -> {
            Grid grid = now.comparison().dataset().grid();
            int cell = now.cell(probe);
            settings.velocities.shown.set(true);
            settings.velocities.pins.get().stream()
                    .filter(pin -> grid.around(cell, 1).anyMatch(near -> near == pin.cell(grid)))
                    .findFirst()
                    .ifPresentOrElse(
                            settings.velocities::unpin, () -> settings.velocities.pin(List.of(Site.of(grid, cell))));
        }));
    }

    /** The points on show that DSMC could sample, and has not. */
    List<Site> unsampled() {
        return comparison
                .getValue()
                .filter(now -> now.task().statistical()
                        && now.subject().solved()
                        && now.subject().source().origin() instanceof Origin.Simulated)
                .map(now -> sites().stream()
                        .filter(site -> !now.reference()
                                .samples()
                                .containsKey(site.cell(now.dataset().grid())))
                        .toList())
                .orElse(List.of());
    }

    /** The cases of the dataset on screen that another dataset has sampled. */
    List<Integer> sampledCases() {
        return comparison.getValue().stream()
                .map(Comparison::dataset)
                .flatMap(dataset -> library.catalogue().get().sampled().stream()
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

    /** Queues the solver on the case on screen, with the options that made it, as a new dataset of one case. */
    void sample() {
        Subject subject = comparison.getValue().orElseThrow().subject();
        SolverOptions options =
                ((Origin.Simulated) subject.source().origin()).options().sampling(unsampled());
        Workspace workspace = library.workspace();
        sampling.set(true);
        library.submit(
                () -> Simulation.plan(
                                workspace.place(FolderKind.DATASET, workspace.freeName(FolderKind.DATASET, "sampled")),
                                subject.dataset().task(),
                                List.of(subject.conditions()),
                                options,
                                Hardware.cores())
                        .folder(),
                folder -> watchJobs(),
                failure -> {
                    problem.set(failure);
                    watchJobs();
                });
    }

    private void recover(Comparison now) {
        background.request(
                () -> recoverer.recover(now).map(distributions -> new Found(now.reference(), distributions)),
                found::set,
                problem::set);
    }

    private void watchJobs() {
        Catalogue catalogue = library.catalogue().get();
        sampling.set(comparison.getValue().stream()
                .flatMap(now -> catalogue.sampling(now.subject()))
                .anyMatch(entry -> catalogue.state(entry.dataset().folder()).active()));
    }
}
