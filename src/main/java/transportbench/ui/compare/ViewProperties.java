package transportbench.ui.compare;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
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
import transportbench.analysis.loads.WallQuantity;
import transportbench.compare.view.Camera;
import transportbench.compare.view.ChartOptions;
import transportbench.compare.view.ColourMap;
import transportbench.compare.view.ColourOptions;
import transportbench.compare.view.ColourRange;
import transportbench.compare.view.DemoLayout;
import transportbench.compare.view.FlowLabel;
import transportbench.compare.view.Layer;
import transportbench.compare.view.Measurement;
import transportbench.compare.view.PanelOptions;
import transportbench.compare.view.Probe;
import transportbench.compare.view.ProfileSelection;
import transportbench.compare.view.ViewOptions;
import transportbench.field.GridIndex;
import transportbench.field.ProfilePath;
import transportbench.field.Quantity;
import transportbench.task.Task;
import transportbench.task.builtin.Tasks;
import transportbench.ui.common.Controls;

/** Exposes {@link ViewOptions} as JavaFX properties that controls can bind to. */
public final class ViewProperties {
    public final VelocityProperties velocities = new VelocityProperties();

    public final ObjectProperty<Task> task = new SimpleObjectProperty<>(Tasks.ALL.get(0));
    public final ObjectProperty<Quantity> quantity =
            new SimpleObjectProperty<>(task.get().fields().learned().get(0));
    public final ObjectProperty<ColourMap> colourMap = new SimpleObjectProperty<>(ColourOptions.DEFAULT.map());
    public final ObjectProperty<ColourOptions.Range> range = new SimpleObjectProperty<>(ColourOptions.DEFAULT.range());
    public final ObjectProperty<ColourOptions.Scale> scale = new SimpleObjectProperty<>(ColourOptions.DEFAULT.scale());
    public final ObjectProperty<ColourOptions.Shading> shading =
            new SimpleObjectProperty<>(ColourOptions.DEFAULT.shading());
    public final ObjectProperty<Optional<ColourRange>> lockedRange = new SimpleObjectProperty<>(Optional.empty());
    public final ObjectProperty<PanelOptions.Arrangement> arrangement =
            new SimpleObjectProperty<>(PanelOptions.DEFAULT.arrangement());
    public final BooleanProperty unrolled = new SimpleBooleanProperty();
    public final ObjectProperty<PanelOptions.Errors> errors = new SimpleObjectProperty<>(PanelOptions.DEFAULT.errors());
    public final BooleanProperty sharedErrors = new SimpleBooleanProperty(PanelOptions.DEFAULT.sharedErrors());
    public final ObjectProperty<Optional<ColourRange>> lockedErrorRange = new SimpleObjectProperty<>(Optional.empty());

    /** The name of the run that is subtracted from each prediction, or empty for the reference. */
    public final StringProperty against = new SimpleStringProperty("");

    public final StringProperty wipedRun = new SimpleStringProperty("");
    public final ObjectProperty<ProfilePath> wall =
            new SimpleObjectProperty<>(task.get().display().profiles().get(0));
    public final ObjectProperty<ProfilePath> cut =
            new SimpleObjectProperty<>(task.get().display().cuts().get(0));
    final ObjectProperty<Optional<WallQuantity>> wallLoad = new SimpleObjectProperty<>(Optional.empty());
    public final BooleanProperty spectrum = new SimpleBooleanProperty();
    /** The chart that is shown when only one fits. This is not stored in the view options. */
    final ObjectProperty<DemoLayout.Lower> frontChart = new SimpleObjectProperty<>(DemoLayout.Lower.WALL);

    final ObjectProperty<List<FlowLabel>> labels = new SimpleObjectProperty<>(List.of());
    public final ObjectProperty<List<Measurement>> measurements = new SimpleObjectProperty<>(List.of());
    /** The index of the panel that is shown alone. This is not stored in the view options. */
    public final ObjectProperty<OptionalInt> maximisedPanel = new SimpleObjectProperty<>(OptionalInt.empty());

    public final ObjectProperty<ChartOptions> wallChart = new SimpleObjectProperty<>(ChartOptions.DEFAULT);
    public final ObjectProperty<ChartOptions> cutChart = new SimpleObjectProperty<>(ChartOptions.DEFAULT);
    public final ObjectProperty<Camera> camera = new SimpleObjectProperty<>(Camera.WHOLE);
    public final DoubleProperty wipePosition = new SimpleDoubleProperty(0.5);
    public final ObjectProperty<Optional<Probe>> probe = new SimpleObjectProperty<>(Optional.empty());

    private final Map<Layer, BooleanProperty> layers = new EnumMap<>(Layer.class);
    private final ObjectProperty<ViewOptions> view = new SimpleObjectProperty<>();
    private boolean batching;

    ViewProperties() {
        Stream.of(Layer.values())
                .forEach(layer -> layers.put(layer, new SimpleBooleanProperty(layer == Layer.PROFILES)));
        // A locked range is valid only for the field, scale and kind of error that it was locked on.
        Controls.runOnChange(() -> lockedRange.set(Optional.empty()), quantity, scale);
        Controls.runOnChange(() -> lockedErrorRange.set(Optional.empty()), quantity, errors, against);
        lockedRange.subscribe(
                valueRange -> lockedErrorRange.set(lockedErrorRange.get().filter(ignored -> valueRange.isPresent())));
        unrolled.subscribe(this::showFirstView);
        // A zoomed range is valid only for the path that it was chosen on.
        wall.subscribe(() -> wallChart.set(wallChart.get().withRange(null)));
        cut.subscribe(() -> cutChart.set(cutChart.get().withRange(null)));
        arrangement.subscribe(() -> maximisedPanel.set(OptionalInt.empty()));
        reset(task.get());
        Stream.concat(
                        Stream.concat(layers.values().stream(), velocities.properties()),
                        Stream.of(
                                quantity,
                                colourMap,
                                range,
                                scale,
                                shading,
                                lockedRange,
                                arrangement,
                                unrolled,
                                errors,
                                sharedErrors,
                                lockedErrorRange,
                                against,
                                wipedRun,
                                wall,
                                wallLoad,
                                cut,
                                spectrum,
                                measurements,
                                wallChart,
                                cutChart,
                                camera,
                                wipePosition,
                                probe,
                                labels))
                .forEach(property -> property.subscribe((before, after) -> publish()));
    }

    public ObservableValue<ViewOptions> view() {
        return view;
    }

    public BooleanProperty layer(Layer layer) {
        return Objects.requireNonNull(layers.get(layer));
    }

    public void showWholeDomain() {
        camera.set(Camera.WHOLE);
    }

    private void showFirstView() {
        camera.set(unrolled.get() ? Camera.WHOLE : Camera.first(task.get().grid()));
    }

    public DemoLayout.Lower lowerPane() {
        return velocities.enlarged.get() ? DemoLayout.Lower.VELOCITIES : frontChart.get();
    }

    public void showLowerPane(DemoLayout.Lower lower) {
        velocities.enlarged.set(lower == DemoLayout.Lower.VELOCITIES);
        frontChart.set(lower == DemoLayout.Lower.CUT ? lower : DemoLayout.Lower.WALL);
    }

    boolean probePinned() {
        return probe.get().filter(Probe::pinned).isPresent();
    }

    /** Moves the probe with the pointer, unless it is pinned. */
    void hover(Optional<Probe> place) {
        if (!probePinned()) {
            probe.set(place);
        }
    }

    /** Switches to another task, and resets the settings that depend on the task. */
    void reset(Task next) {
        batch(() -> {
            task.set(next);
            quantity.set(next.fields().named(next.display().featuredField()));
            wall.set(next.display().profiles().get(0));
            cut.set(next.display().cuts().get(0));
            lockedRange.set(Optional.empty());
            lockedErrorRange.set(Optional.empty());
            against.set("");
            wipedRun.set("");
            showFirstView();
            probe.set(Optional.empty());
            velocities.pins.set(List.of());
            measurements.set(List.of());
            wallChart.set(ChartOptions.DEFAULT);
            cutChart.set(ChartOptions.DEFAULT);
            maximisedPanel.set(OptionalInt.empty());
        });
    }

    /** Shows the profile along a straight cut, unless its ends are the same. */
    void drawCut(GridIndex from, GridIndex to) {
        if (!from.equals(to)) {
            batch(() -> {
                cut.set(new ProfilePath.Drawn(from, to));
                spectrum.set(false);
                layer(Layer.PROFILES).set(true);
            });
        }
    }

    /** Replaces a cut that the user drew, which has no meaning on another dataset, with the task's first. */
    void discardDrawnCut() {
        if (cut.get() instanceof ProfilePath.Drawn) {
            cut.set(task.get().display().cuts().get(0));
        }
    }

    /** Applies saved view options, which must belong to the current task. */
    void restore(ViewOptions saved) {
        batch(() -> {
            ColourOptions style = saved.style();
            PanelOptions panels = saved.panels();
            quantity.set(task.get().fields().named(saved.field()));
            colourMap.set(style.map());
            range.set(style.range());
            scale.set(style.scale());
            shading.set(style.shading());
            arrangement.set(panels.arrangement());
            unrolled.set(panels.layout() == PanelOptions.Layout.UNROLLED);
            errors.set(panels.errors());
            sharedErrors.set(panels.sharedErrors());
            against.set(panels.against());
            wipedRun.set(panels.wiped());
            lockedRange.set(Optional.ofNullable(style.lock()));
            lockedErrorRange.set(Optional.ofNullable(panels.errorLock()));
            layers.forEach((layer, shown) -> shown.set(saved.layers().contains(layer)));
            wall.set(saved.lines().wall(task.get()));
            cut.set(saved.lines().cut(task.get()));
            wallLoad.set(Optional.ofNullable(saved.lines().wallLoad()));
            spectrum.set(saved.lines().spectrum());
            measurements.set(saved.lines().measured());
            wallChart.set(saved.lines().wallChart());
            cutChart.set(saved.lines().cutChart());
            maximisedPanel.set(OptionalInt.empty());
            camera.set(saved.camera());
            wipePosition.set(saved.wipe());
            probe.set(Optional.ofNullable(saved.probe()));
            velocities.restore(saved.velocities());
            labels.set(saved.labels());
        });
    }

    /** Applies several changes, and publishes only the final view options. */
    void batch(Runnable changes) {
        batching = true;
        changes.run();
        batching = false;
        publish();
    }

    private void publish() {
        if (!batching) {
            view.set(new ViewOptions(
                    quantity.get().name(),
                    new ColourOptions(
                            colourMap.get(),
                            range.get(),
                            scale.get(),
                            shading.get(),
                            lockedRange.get().orElse(null)),
                    new PanelOptions(
                            arrangement.get(),
                            unrolled.get() ? PanelOptions.Layout.UNROLLED : PanelOptions.Layout.TRUE_SHAPE,
                            errors.get(),
                            sharedErrors.get(),
                            lockedErrorRange.get().orElse(null),
                            against.get(),
                            wipedRun.get()),
                    layers.keySet().stream().filter(layer -> layer(layer).get()).toList(),
                    new ProfileSelection(
                            task.get().display().profiles().indexOf(wall.get()),
                            Math.max(0, task.get().display().cuts().indexOf(cut.get())),
                            cut.get() instanceof ProfilePath.Drawn drawn ? drawn : null,
                            spectrum.get(),
                            measurements.get(),
                            wallChart.get(),
                            cutChart.get(),
                            wallLoad.get().orElse(null)),
                    camera.get(),
                    wipePosition.get(),
                    probe.get().orElse(null),
                    velocities.value(),
                    labels.get()));
        }
    }
}
