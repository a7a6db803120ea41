package transportbench.ui.compare;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import transportbench.field.Line;
import transportbench.field.Quantity;
import transportbench.study.view.Camera;
import transportbench.study.view.ColourMap;
import transportbench.study.view.Layer;
import transportbench.study.view.Limits;
import transportbench.study.view.Lines;
import transportbench.study.view.Measurement;
import transportbench.study.view.Panels;
import transportbench.study.view.Probe;
import transportbench.study.view.Staging;
import transportbench.study.view.Style;
import transportbench.study.view.View;
import transportbench.task.Task;
import transportbench.task.Tasks;
import transportbench.ui.common.Controls;

/** A {@link View} as properties, for controls to be tied to. */
public final class ViewSettings {
    public final VelocitySettings velocities = new VelocitySettings();

    final ObjectProperty<Task> task = new SimpleObjectProperty<>(Tasks.ALL.get(0));
    final ObjectProperty<Quantity> quantity =
            new SimpleObjectProperty<>(task.get().fields().get(0));
    final ObjectProperty<ColourMap> map = new SimpleObjectProperty<>(Style.DEFAULT.map());
    final ObjectProperty<Style.Range> range = new SimpleObjectProperty<>(Style.DEFAULT.range());
    final ObjectProperty<Style.Scale> scale = new SimpleObjectProperty<>(Style.DEFAULT.scale());
    final ObjectProperty<Style.Shading> shading = new SimpleObjectProperty<>(Style.DEFAULT.shading());
    final ObjectProperty<Optional<Limits>> lock = new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<Panels.Arrangement> arrangement = new SimpleObjectProperty<>(Panels.DEFAULT.arrangement());
    final BooleanProperty unrolled = new SimpleBooleanProperty();
    final ObjectProperty<Panels.Errors> errors = new SimpleObjectProperty<>(Panels.DEFAULT.errors());
    final BooleanProperty sharedErrors = new SimpleBooleanProperty(Panels.DEFAULT.sharedErrors());
    final ObjectProperty<Optional<Limits>> errorLock = new SimpleObjectProperty<>(Optional.empty());
    final StringProperty against = new SimpleStringProperty("");
    final StringProperty wiped = new SimpleStringProperty("");
    final ObjectProperty<Line> wall =
            new SimpleObjectProperty<>(task.get().profiles().get(0));
    final ObjectProperty<Line> cut =
            new SimpleObjectProperty<>(task.get().cuts().get(0));
    final BooleanProperty spectrum = new SimpleBooleanProperty();
    /** Which profile shows while there is room for only one. It is no part of the view. */
    final BooleanProperty cutInFront = new SimpleBooleanProperty();

    final ObjectProperty<List<Measurement>> measured = new SimpleObjectProperty<>(List.of());
    final ObjectProperty<Camera> camera = new SimpleObjectProperty<>(Camera.WHOLE);
    final DoubleProperty wipe = new SimpleDoubleProperty(0.5);
    final ObjectProperty<Optional<Probe>> probe = new SimpleObjectProperty<>(Optional.empty());

    private final Map<Layer, BooleanProperty> layers = new EnumMap<>(Layer.class);
    private final ObjectProperty<View> view = new SimpleObjectProperty<>();
    private boolean changing;

    ViewSettings() {
        Stream.of(Layer.values()).forEach(each -> layers.put(each, new SimpleBooleanProperty(each == Layer.PROFILES)));
        // A locked range belongs to its own field, scale and kind of error.
        Controls.follow(() -> lock.set(Optional.empty()), quantity, scale);
        Controls.follow(() -> errorLock.set(Optional.empty()), quantity, errors, against);
        lock.subscribe(now -> errorLock.set(errorLock.get().filter(any -> now.isPresent())));
        unrolled.subscribe(this::showWhole);
        reset(task.get());
        Stream.concat(
                        Stream.concat(layers.values().stream(), velocities.properties()),
                        Stream.of(
                                quantity,
                                map,
                                range,
                                scale,
                                shading,
                                lock,
                                arrangement,
                                unrolled,
                                errors,
                                sharedErrors,
                                errorLock,
                                against,
                                wiped,
                                wall,
                                cut,
                                spectrum,
                                measured,
                                camera,
                                wipe,
                                probe))
                .forEach(each -> each.subscribe((before, after) -> publish()));
    }

    public ObservableValue<View> view() {
        return view;
    }

    public BooleanProperty layer(Layer layer) {
        return Objects.requireNonNull(layers.get(layer));
    }

    public void showWhole() {
        camera.set(Camera.WHOLE);
    }

    public Staging.Lower lower() {
        return velocities.enlarged.get()
                ? Staging.Lower.VELOCITIES
                : cutInFront.get() ? Staging.Lower.CUT : Staging.Lower.WALL;
    }

    public void bringForward(Staging.Lower lower) {
        velocities.enlarged.set(lower == Staging.Lower.VELOCITIES);
        cutInFront.set(lower == Staging.Lower.CUT);
    }

    boolean pinned() {
        return probe.get().filter(Probe::pinned).isPresent();
    }

    /** Moves the probe with the pointer, unless it is pinned. */
    void hover(Optional<Probe> place) {
        if (!pinned()) {
            probe.set(place);
        }
    }

    /** Turns to another task, and keeps what does not depend on it. */
    void reset(Task next) {
        together(() -> {
            task.set(next);
            quantity.set(next.quantity(next.featuredField()));
            wall.set(next.profiles().get(0));
            cut.set(next.cuts().get(0));
            lock.set(Optional.empty());
            errorLock.set(Optional.empty());
            against.set("");
            wiped.set("");
            showWhole();
            probe.set(Optional.empty());
            velocities.pins.set(List.of());
            measured.set(List.of());
        });
    }

    /** Takes up a view of the present task. */
    void restore(View saved) {
        together(() -> {
            Style style = saved.style();
            Panels panels = saved.panels();
            quantity.set(task.get().quantity(saved.field()));
            map.set(style.map());
            range.set(style.range());
            scale.set(style.scale());
            shading.set(style.shading());
            arrangement.set(panels.arrangement());
            unrolled.set(panels.layout() == Panels.Layout.UNROLLED);
            errors.set(panels.errors());
            sharedErrors.set(panels.sharedErrors());
            against.set(panels.against());
            wiped.set(panels.wiped());
            lock.set(Optional.ofNullable(style.lock()));
            errorLock.set(Optional.ofNullable(panels.errorLock()));
            layers.forEach((layer, shown) -> shown.set(saved.layers().contains(layer)));
            wall.set(saved.lines().wall(task.get()));
            cut.set(saved.lines().cut(task.get()));
            spectrum.set(saved.lines().spectrum());
            measured.set(saved.lines().measured());
            camera.set(saved.camera());
            wipe.set(saved.wipe());
            probe.set(Optional.ofNullable(saved.probe()));
            velocities.restore(saved.velocities());
        });
    }

    /** Makes several changes, and publishes none of the views between them. */
    void together(Runnable changes) {
        changing = true;
        changes.run();
        changing = false;
        publish();
    }

    private void publish() {
        if (!changing) {
            view.set(new View(
                    quantity.get().name(),
                    new Style(
                            map.get(),
                            range.get(),
                            scale.get(),
                            shading.get(),
                            lock.get().orElse(null)),
                    new Panels(
                            arrangement.get(),
                            unrolled.get() ? Panels.Layout.UNROLLED : Panels.Layout.TRUE_SHAPE,
                            errors.get(),
                            sharedErrors.get(),
                            errorLock.get().orElse(null),
                            against.get(),
                            wiped.get()),
                    layers.keySet().stream().filter(each -> layer(each).get()).toList(),
                    new Lines(
                            task.get().profiles().indexOf(wall.get()),
                            Math.max(0, task.get().cuts().indexOf(cut.get())),
                            cut.get() instanceof Line.Drawn drawn ? drawn : null,
                            spectrum.get(),
                            measured.get()),
                    camera.get(),
                    wipe.get(),
                    probe.get().orElse(null),
                    velocities.value()));
        }
    }
}
