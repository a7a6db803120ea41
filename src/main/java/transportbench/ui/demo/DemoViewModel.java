package transportbench.ui.demo;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import transportbench.compare.ComparisonSpec;
import transportbench.compare.SavedComparison;
import transportbench.compare.view.DemoLayout;
import transportbench.demo.Demo;
import transportbench.demo.DemoFile;
import transportbench.demo.DemoStep;
import transportbench.demo.LiveTraining;
import transportbench.demo.PlaceholderContext;
import transportbench.io.AtomicFiles;
import transportbench.run.Run;
import transportbench.ui.common.ModalOverlay;
import transportbench.ui.compare.CompareViewModel;
import transportbench.ui.workspace.SelectionViewModel;
import transportbench.ui.workspace.WorkspaceViewModel;
import transportbench.workspace.RecentFiles;

/**
 * Holds the state of the open demo. Playing a step applies its view to the window, and editing a step records the
 * window's view in it.
 */
public final class DemoViewModel {
    /** Reads and sets the window's layout for demo steps. */
    public interface LayoutHost {
        DemoLayout captureLayout(DemoLayout.Lower lower);

        /** Applies a step's layout, or restores the user's own layout if it is null. */
        void applyLayout(@Nullable DemoLayout layout);
    }

    final ObjectProperty<Optional<Demo>> demo = new SimpleObjectProperty<>(Optional.empty());
    final IntegerProperty stepIndex = new SimpleIntegerProperty();
    final BooleanProperty editing = new SimpleBooleanProperty();
    final CompareViewModel compareModel;

    private final WorkspaceViewModel workspaceModel;
    private final SelectionViewModel selectionModel;
    private final ModalOverlay overlay;
    private final LayoutHost layoutHost;
    private final DemoTrainings trainings;

    /** The demo as it was last opened, created or saved, which is used to detect unsaved changes. */
    private Optional<Demo> saved = Optional.empty();

    /** The file that the demo was opened from, if any. */
    private Optional<Path> source = Optional.empty();

    private boolean readWithoutFaults = true;

    /** Restores what was on screen before the demo opened. */
    private Runnable restorePreviousView = () -> {};

    public DemoViewModel(
            WorkspaceViewModel workspaceModel,
            SelectionViewModel selectionModel,
            CompareViewModel compareModel,
            ModalOverlay overlay,
            LayoutHost layoutHost) {
        this.workspaceModel = workspaceModel;
        this.selectionModel = selectionModel;
        this.compareModel = compareModel;
        this.overlay = overlay;
        this.layoutHost = layoutHost;
        trainings = new DemoTrainings(workspaceModel);
    }

    public ObservableValue<Boolean> active() {
        return demo.map(Optional::isPresent);
    }

    public boolean playing() {
        return demo.get().isPresent() && !editing.get();
    }

    public void open(Path file) {
        afterConfirmingDiscard(() -> workspaceModel.open(
                () -> DemoFile.read(file), read -> read.demo().folders(), read -> {
                    begin(read.demo(), false);
                    source = Optional.of(file);
                    readWithoutFaults = read.faults().isEmpty();
                    workspaceModel.notice().set(String.join("\n", read.faults()));
                }));
    }

    /** Starts editing a new demo whose first step is the current view. */
    public void create() {
        afterConfirmingDiscard(() -> compareModel
                .spec()
                .map(spec -> new DemoStep(
                        "",
                        "",
                        "",
                        spec,
                        compareModel.settings.view().getValue(),
                        layoutHost.captureLayout(compareModel.settings.lowerPane()),
                        null))
                .ifPresent(first -> begin(new Demo("", "", List.of(first)), true)));
    }

    public void close() {
        afterConfirmingDiscard(() -> {
            editing.set(false);
            demo.set(Optional.empty());
            restorePreviousView.run();
        });
    }

    /** Runs the action, asking for confirmation first if the demo has unsaved changes. */
    public void afterConfirmingDiscard(Runnable action) {
        captureView();
        if (demo.get().isEmpty() || demo.get().equals(saved)) {
            action.run();
        } else {
            overlay.confirm("This demo is not saved", "Its changes will be lost.", "Discard", action);
        }
    }

    public void step(int offset) {
        int next = stepIndex.get() + offset;
        if (next >= 0 && next < steps().size()) {
            goTo(next);
        }
    }

    public void edit(boolean on) {
        captureView();
        editing.set(on);
        showStep();
    }

    void goTo(int next) {
        captureView();
        stepIndex.set(next);
        showStep();
    }

    /** Applies the current step's view to the window. */
    void showStep() {
        currentStep().ifPresent(step -> {
            compareModel.restore(new SavedComparison(step.spec(), step.view(), List.of()));
            compareModel.settings.showLowerPane(step.layout().lower());
            layoutHost.applyLayout(step.layout());
            // While the demo is edited, a training starts only when the user asks for it.
            if (step.liveTraining() != null
                    && (!editing.get() || trainings.runFolder(step).isPresent())) {
                showLiveTraining(step);
            }
        });
    }

    void trainAgain() {
        captureView();
        currentStep().filter(step -> step.liveTraining() != null).ifPresent(step -> {
            trainings.runFolder(step).ifPresent(run -> selectionModel.tick(run, false));
            trainings.stop(step);
            showLiveTraining(step);
        });
    }

    private void showLiveTraining(DemoStep step) {
        trainings.ensureStarted(step, run -> {
            if (currentStep().equals(Optional.of(step))) {
                selectionModel.tick(run, true);
                compareModel.epoch.set(
                        Objects.requireNonNull(step.liveTraining()).epoch());
            }
        });
    }

    /** Returns a file name for the demo, without an extension. */
    String fileStem() {
        return source.map(file -> FilenameUtils.getBaseName(file.toString()))
                .orElseGet(() -> StringUtils.defaultIfBlank(
                        demo.get()
                                .orElseThrow()
                                .title()
                                .replaceAll("[^\\p{L}\\p{N}]+", " ")
                                .strip(),
                        "demo"));
    }

    List<DemoStep> steps() {
        return demo.get().map(Demo::steps).orElse(List.of());
    }

    Optional<DemoStep> currentStep() {
        return steps().stream().skip(stepIndex.get()).findFirst();
    }

    Optional<PlaceholderContext> placeholderContext() {
        return compareModel
                .figures()
                .map(figures -> new PlaceholderContext(
                        figures.comparison(),
                        figures.view(),
                        figures.findings(),
                        currentStep().flatMap(trainings::runFolder)));
    }

    /** Returns whether the user has changed the step's dataset, conditions or field, or unticked one of its runs. */
    boolean userLeftStepView() {
        return currentStep()
                .flatMap(step -> compareModel
                        .spec()
                        .map(spec -> !spec.dataset().equals(step.spec().dataset())
                                || !spec.conditions().equals(step.spec().conditions())
                                || !spec.folders()
                                        .toList()
                                        .containsAll(step.spec().runs().stream()
                                                .map(Run::folder)
                                                .toList())
                                || !compareModel
                                        .settings
                                        .view()
                                        .getValue()
                                        .field()
                                        .equals(step.view().field())))
                .orElse(false);
    }

    /** Returns whether the step's live training has yet to reach the epoch that the step describes. */
    boolean waitingForEpoch() {
        return currentStep()
                .map(DemoStep::liveTraining)
                .filter(live -> placeholderContext()
                        .flatMap(context -> context.prediction(LiveTraining.NAME))
                        .map(shown -> shown.run().manifest().outcome())
                        .filter(outcome -> outcome.finished() || outcome.epochs() >= live.epoch())
                        .isEmpty())
                .isPresent();
    }

    /** Lets {@code change} edit the list of steps, and shows the step at the index that it returns. */
    void rearrange(ToIntFunction<List<DemoStep>> change) {
        captureView();
        List<DemoStep> steps = new ArrayList<>(steps());
        int next = change.applyAsInt(steps);
        demo.set(demo.get().map(current -> current.withSteps(steps)));
        stepIndex.set(next);
        showStep();
    }

    /** Replaces the current step's title, text, exercise and live training. */
    void rewrite(String title, String text, String exercise, @Nullable LiveTraining live) {
        currentStep()
                .ifPresent(step -> replaceCurrentStep(
                        new DemoStep(title, text, exercise, step.spec(), step.view(), step.layout(), live)));
    }

    void save(Path file, Consumer<Demo> done) {
        captureView();
        Demo current = demo.get().orElseThrow();
        if (!readWithoutFaults && source.map(AtomicFiles::canonical).equals(Optional.of(AtomicFiles.canonical(file)))) {
            workspaceModel
                    .notice()
                    .set(
                            file
                                    + " has steps or runs that could not be read, and would lose them; save under another name.");
            return;
        }
        workspaceModel.computeInBackground(
                () -> {
                    DemoFile.write(file, current);
                    new RecentFiles(workspaceModel.workspace()).add(List.of(file));
                    return current;
                },
                written -> {
                    saved = Optional.of(written);
                    done.accept(written);
                });
    }

    private void begin(Demo next, boolean edit) {
        if (demo.get().isEmpty()) {
            Runnable restoreSelection = selectionModel.captureState();
            Optional<SavedComparison> before = compareModel
                    .spec()
                    .map(spec -> new SavedComparison(
                            spec, compareModel.settings.view().getValue(), List.of()));
            DemoLayout page = layoutHost.captureLayout(DemoLayout.Lower.WALL);
            restorePreviousView = () -> {
                layoutHost.applyLayout(page);
                layoutHost.applyLayout(null);
                restoreSelection.run();
                before.ifPresent(compareModel::restore);
                compareModel.settings.showLowerPane(DemoLayout.Lower.WALL);
            };
        }
        source = Optional.empty();
        readWithoutFaults = true;
        editing.set(false);
        saved = Optional.of(next);
        stepIndex.set(0);
        demo.set(saved);
        editing.set(edit);
        showStep();
    }

    /** Records the view on screen in the current step, if the demo is being edited. */
    private void captureView() {
        currentStep()
                .filter(ignored -> editing.get())
                .flatMap(this::withCurrentView)
                .ifPresent(this::replaceCurrentStep);
    }

    /**
     * Returns the step with the view on screen. A live run is left out of the step's comparison, but if one is shown,
     * the step records the selected epoch.
     */
    private Optional<DemoStep> withCurrentView(DemoStep step) {
        return compareModel.spec().map(shown -> {
            ComparisonSpec spec = shown.filterRuns(run -> !trainings.isLiveRun(run.folder()));
            LiveTraining live = step.liveTraining();
            return new DemoStep(
                    step.title(),
                    step.text(),
                    step.exercise(),
                    spec,
                    compareModel.settings.view().getValue(),
                    layoutHost.captureLayout(compareModel.settings.lowerPane()),
                    live == null || spec.runs().size() == shown.runs().size()
                            ? live
                            : new LiveTraining(live.model(), live.settings(), compareModel.epoch.get()));
        });
    }

    private void replaceCurrentStep(DemoStep step) {
        List<DemoStep> steps = new ArrayList<>(steps());
        steps.set(stepIndex.get(), step);
        demo.set(demo.get().map(current -> current.withSteps(steps)));
    }
}
