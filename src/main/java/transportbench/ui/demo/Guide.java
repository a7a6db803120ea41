package transportbench.ui.demo;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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
import org.jspecify.annotations.Nullable;
import transportbench.study.Recent;
import transportbench.study.SavedComparison;
import transportbench.study.demo.Demo;
import transportbench.study.demo.DemoFile;
import transportbench.study.demo.Live;
import transportbench.study.demo.Screen;
import transportbench.study.demo.Step;
import transportbench.study.view.Staging;
import transportbench.ui.common.Overlay;
import transportbench.ui.compare.CompareModel;
import transportbench.ui.library.Chooser;
import transportbench.ui.library.Library;

/** The view model of a demo: it plays the steps in the real workbench, and while they are edited takes their views from it. */
public final class Guide {
    /** Arranges the window. */
    public interface Stagehand {
        Staging staging(Staging.Lower lower);

        /** Null brings back the user's own arrangement. */
        void stage(@Nullable Staging staging);
    }

    final ObjectProperty<Optional<Demo>> demo = new SimpleObjectProperty<>(Optional.empty());
    final IntegerProperty place = new SimpleIntegerProperty();
    final BooleanProperty editing = new SimpleBooleanProperty();
    final CompareModel comparison;

    private final Library library;
    private final Chooser chooser;
    private final Overlay overlay;
    private final Stagehand stagehand;
    private final Trainings trainings;

    /** As its file has it. */
    private Optional<Demo> saved = Optional.empty();

    public Guide(Library library, Chooser chooser, CompareModel comparison, Overlay overlay, Stagehand stagehand) {
        this.library = library;
        this.chooser = chooser;
        this.comparison = comparison;
        this.overlay = overlay;
        this.stagehand = stagehand;
        trainings = new Trainings(library);
    }

    public ObservableValue<Boolean> active() {
        return demo.map(Optional::isPresent);
    }

    public boolean playing() {
        return demo.get().isPresent() && !editing.get();
    }

    public void open(Path file) {
        leaving(() ->
                library.open(() -> DemoFile.read(file), read -> read.demo().folders(), read -> {
                    begin(read.demo(), false);
                    library.notice().set(String.join("\n", read.faults()));
                }));
    }

    /** Starts one of the user's own, whose first step is what is on screen. */
    public void create() {
        leaving(() -> onScreen("", "", "", null).ifPresent(first -> begin(new Demo("", "", List.of(first)), true)));
    }

    public void close() {
        leaving(() -> {
            editing.set(false);
            demo.set(Optional.empty());
            stagehand.stage(null);
        });
    }

    /** Asks first, if the demo has changes that no file holds. */
    public void leaving(Runnable action) {
        capture();
        if (demo.get().isEmpty() || demo.get().equals(saved)) {
            action.run();
        } else {
            overlay.confirm("This demo is not saved", "Its changes will be lost.", "Discard", action);
        }
    }

    public void step(int by) {
        int next = place.get() + by;
        if (next >= 0 && next < steps().size()) {
            go(next);
        }
    }

    public void edit(boolean on) {
        capture();
        editing.set(on);
        show();
    }

    void go(int next) {
        capture();
        place.set(next);
        show();
    }

    /** Puts the present step's view on screen. */
    void show() {
        current().ifPresent(step -> {
            comparison.restore(new SavedComparison(step.subject(), step.view(), List.of()));
            comparison.settings.bringForward(step.staging().lower());
            stagehand.stage(step.staging());
            Live live = step.live();
            if (live != null && !editing.get()) {
                trainings.provide(step, run -> {
                    if (playing() && current().equals(Optional.of(step))) {
                        chooser.tick(run, true);
                        comparison.epoch.set(live.epoch());
                    }
                });
            }
        });
    }

    void trainAgain() {
        current().ifPresent(trainings::stop);
        show();
    }

    List<Step> steps() {
        return demo.get().map(Demo::steps).orElse(List.of());
    }

    Optional<Step> current() {
        return steps().stream().skip(place.get()).findFirst();
    }

    Optional<Screen> screen() {
        return comparison
                .display()
                .map(now -> new Screen(
                        now.comparison(), now.view(), now.diagnosis(), current().flatMap(trainings::run)));
    }

    /** Whether the user has gone to another flow or field than the step's. */
    boolean exploring() {
        return current()
                .flatMap(step -> comparison
                        .subject()
                        .map(now -> !now.dataset().equals(step.subject().dataset())
                                || !now.conditions().equals(step.subject().conditions())
                                || !comparison
                                        .settings
                                        .view()
                                        .getValue()
                                        .field()
                                        .equals(step.view().field())))
                .orElse(false);
    }

    /** Rearranges the steps, and shows the one at the place that {@code change} returns. */
    void rearrange(ToIntFunction<List<Step>> change) {
        capture();
        List<Step> steps = new ArrayList<>(steps());
        int next = change.applyAsInt(steps);
        demo.set(demo.get().map(now -> now.with(steps)));
        place.set(next);
        show();
    }

    /** Gives the present step other words, or another training. */
    void rewrite(String title, String text, String exercise, @Nullable Live live) {
        current()
                .ifPresent(step ->
                        replace(new Step(title, text, exercise, step.subject(), step.view(), step.staging(), live)));
    }

    void save(Path file, Consumer<Demo> done) {
        capture();
        Demo now = demo.get().orElseThrow();
        library.fetch(
                () -> {
                    DemoFile.write(file, now);
                    new Recent(library.workspace()).add(List.of(file));
                    return now;
                },
                written -> {
                    saved = Optional.of(written);
                    done.accept(written);
                });
    }

    private void begin(Demo next, boolean edit) {
        editing.set(false);
        saved = Optional.of(next);
        place.set(0);
        demo.set(saved);
        editing.set(edit);
        show();
    }

    /** While a step is edited, its view is whatever is on screen. */
    private void capture() {
        current()
                .filter(any -> editing.get())
                .flatMap(step -> onScreen(step.title(), step.text(), step.exercise(), step.live()))
                .ifPresent(this::replace);
    }

    private Optional<Step> onScreen(String title, String text, String exercise, @Nullable Live live) {
        return comparison
                .subject()
                .map(subject -> new Step(
                        title,
                        text,
                        exercise,
                        subject,
                        comparison.settings.view().getValue(),
                        stagehand.staging(comparison.settings.lower()),
                        live));
    }

    private void replace(Step step) {
        List<Step> steps = new ArrayList<>(steps());
        steps.set(place.get(), step);
        demo.set(demo.get().map(now -> now.with(steps)));
    }
}
