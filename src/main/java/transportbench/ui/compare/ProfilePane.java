package transportbench.ui.compare;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import javafx.beans.binding.BooleanExpression;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import transportbench.analysis.loads.WallQuantity;
import transportbench.base.Numbers;
import transportbench.compare.view.ChartOptions;
import transportbench.compare.view.Probe;
import transportbench.compare.view.ViewOptions;
import transportbench.field.Domain;
import transportbench.field.Grid;
import transportbench.field.ProfilePath;
import transportbench.plot.core.Curve;
import transportbench.plot.core.Figure;
import transportbench.plot.core.LineChart;
import transportbench.plot.core.Theme;
import transportbench.plot.page.ComparisonFigures;
import transportbench.plot.page.Page;
import transportbench.task.DisplayDefaults;
import transportbench.ui.common.ActionControls;
import transportbench.ui.common.ChartNavigator;
import transportbench.ui.common.Controls;
import transportbench.ui.common.FigureExporter;
import transportbench.ui.common.FigureView;
import transportbench.ui.common.LatestRequestRunner;

/**
 * Plots a profile along a path. Pointing at the chart moves the probe in the contours, and the chart marks the probe's
 * position. A {@link ChartNavigator} zooms and pans it.
 */
final class ProfilePane extends VBox {
    /** The number of key presses that move the probe along a whole profile. */
    private static final int PROBE_STEPS = 50;

    private static final double WIDTH_FOR_FULL_TITLE = 460;

    private final CompareViewModel model;
    private final ObjectProperty<ProfilePath> path;
    private final ObservableValue<Boolean> spectrum;
    private final BiFunction<ComparisonFigures, Theme, LineChart> profile;
    private final ObjectProperty<ChartOptions> options;
    private final ChartNavigator navigator;
    private final FigureView view = new FigureView();
    private final LatestRequestRunner background = new LatestRequestRunner("profile");
    private final HBox header = Controls.styled(Controls.row(), "pane-title");
    private final Label heading = Controls.title("");
    private Optional<Drawing> drawing = Optional.empty();

    /** A chart with the points along its path. The trace is empty for a spectrum. */
    private record Drawing(LineChart chart, Optional<ProfilePath.Trace> trace, Grid grid) {}

    private ProfilePane(
            CompareViewModel model,
            String id,
            ObjectProperty<ProfilePath> line,
            ObjectProperty<ChartOptions> options,
            ObservableValue<Boolean> spectrum,
            BiFunction<ComparisonFigures, Theme, LineChart> profile) {
        this.model = model;
        this.path = line;
        this.spectrum = spectrum;
        this.profile = profile;
        this.options = options;
        navigator = new ChartNavigator(
                view,
                options,
                () -> drawing.filter(current -> current.trace().isPresent()).map(this::chartOnScreen));
        view.setId(id + "-chart");
        view.setOnMouseMoved(this::hover);
        view.setOnMouseExited(event -> model.settings.hover(Optional.empty()));
        setPrefWidth(0);
        setMinWidth(0);
        Controls.runOnChange(
                this::refresh, model.contours, model.settings.view().map(ViewOptions::lines), model.theme);
        Controls.runOnChange(this::redraw, model.settings.probe, options);
    }

    static ProfilePane wall(
            CompareViewModel model, ComparePanes panes, FigureExporter exporter, MeasurementMenu measurementMenu) {
        ProfilePane pane = new ProfilePane(
                model,
                "wall",
                model.settings.wall,
                model.settings.wallChart,
                new SimpleBooleanProperty(),
                ComparisonFigures::wallChart);
        ComboBox<ProfilePath> choice = Controls.choice(
                model.settings.task.map(task -> task.display().profiles()), model.settings.wall, ProfilePath::title);
        ObservableValue<Boolean> hasLoads = model.contours.map(shown -> shown.filter(
                        contours -> contours.comparison().reference().wall() != null)
                .isPresent());
        ViewProperties settings = model.settings;
        Controls.runOnChange(
                () -> pane.heading.setText(
                        pane.getWidth() < WIDTH_FOR_FULL_TITLE
                                ? "Wall"
                                : settings.wallLoad
                                        .get()
                                        .filter(load -> hasLoads.getValue())
                                        .map(WallQuantity::title)
                                        .orElse(settings.task.get().display().wallTitle())),
                settings.task,
                settings.wallLoad,
                hasLoads,
                pane.widthProperty());
        Button loads = ActionControls.menuButton(
                "Pressure, shear or heat flux on the wall", Feather.THERMOMETER, () -> loadItems(settings));
        return pane.withHeader(
                panes,
                exporter,
                measurementMenu,
                "wall",
                choice,
                Controls.shownIf(
                        Controls.withId(loads, "wall-load"),
                        panes.presenting.flatMap(presenting -> hasLoads.map(has -> has && !presenting))));
    }

    private static List<MenuItem> loadItems(ViewProperties settings) {
        return Stream.concat(
                        Stream.of(Optional.<WallQuantity>empty()),
                        Stream.of(WallQuantity.values()).map(Optional::of))
                .<MenuItem>map(load -> {
                    RadioMenuItem item =
                            new RadioMenuItem(load.map(WallQuantity::title).orElse(DisplayDefaults.WALL_PRESSURE));
                    item.setSelected(load.equals(settings.wallLoad.get()));
                    item.setOnAction(event -> settings.wallLoad.set(load));
                    return item;
                })
                .toList();
    }

    static ProfilePane cut(
            CompareViewModel model, ComparePanes panes, FigureExporter exporter, MeasurementMenu measurementMenu) {
        ViewProperties settings = model.settings;
        ProfilePane pane = new ProfilePane(
                model, "cut", settings.cut, settings.cutChart, settings.spectrum, ComparisonFigures::cutChart);
        StringProperty title = new SimpleStringProperty();
        settings.cut.subscribe(line -> title.set(line.title()));
        ObservableValue<List<ProfilePath>> lines = settings.task.map(task -> Stream.concat(
                        task.display().cuts().stream(), Stream.of(ProfilePath.Drawn.diagonal(task.grid())))
                .toList());
        // The list holds titles rather than paths, so that any drawn cut matches its last item.
        title.subscribe(chosen -> lines.getValue().stream()
                .filter(line -> line.title().equals(chosen)
                        && !chosen.equals(settings.cut.get().title()))
                .forEach(settings.cut::set));
        ComboBox<String> choice = Controls.choice(
                lines.map(all -> all.stream().map(ProfilePath::title).toList()), title, same -> same);
        choice.disableProperty().bind(settings.spectrum);
        ToggleButton spectrum = Controls.withId(
                ActionControls.iconToggle(
                        "Spectrum: the error's amplitude by wavelength, along the grid's rows and columns",
                        Feather.ACTIVITY),
                "spectrum");
        spectrum.selectedProperty().bindBidirectional(settings.spectrum);
        pane.heading.setText("Cut");
        return pane.withHeader(panes, exporter, measurementMenu, "cut", choice, spectrum);
    }

    /** Adds a button that switches to another chart. It replaces the title while not all charts fit. */
    void addSwapButton(Button swap, BooleanExpression crowded) {
        Controls.shownIf(heading, crowded.not());
        header.getChildren().add(0, Controls.shownIf(swap, crowded));
    }

    private ProfilePane withHeader(
            ComparePanes panes,
            FigureExporter exporter,
            MeasurementMenu measurementMenu,
            String id,
            ComboBox<?> choice,
            Node... extraControls) {
        choice.setMinWidth(0);
        header.getChildren()
                .addAll(
                        heading,
                        Controls.named(
                                Controls.withId(Controls.styled(choice, Styles.SMALL), id),
                                "Path of the " + id + " profile"));
        view.acceptKeys("Chart of the " + id + " profile", event -> moveProbe(event) || navigator.handle(event));
        ToggleButton enlarge =
                Controls.withId(ActionControls.iconToggle("Enlarge the charts", Feather.MAXIMIZE_2), "enlarge-" + id);
        panes.chartsEnlarged.subscribe(enlarge::setSelected);
        enlarge.setOnAction(event -> panes.enlargeCharts(enlarge.isSelected()));
        header.getChildren().addAll(extraControls);
        Node export = exporter.button(view, () -> exportItems(exporter, measurementMenu, id));
        HBox tools = Controls.shownIf(new HBox(optionsButton(id), enlarge, export), panes.presenting.not());
        tools.setAlignment(Pos.CENTER);
        header.getChildren().addAll(Controls.spacer(), tools);
        header.setSpacing(4);
        getChildren().addAll(header, Controls.growing(view));
        return Controls.growing(this);
    }

    private List<MenuItem> exportItems(FigureExporter exporter, MeasurementMenu measurementMenu, String id) {
        return model.figures()
                .map(figures -> chart(figures, spectrum.getValue(), Theme.LIGHT))
                .map(chart -> spectrum.getValue()
                        ? exporter.items("spectrum", Page.of(chart))
                        : Stream.concat(
                                        exporter.items(id, Page.of(chart)).stream(),
                                        measurementMenu.items(chart, path == model.settings.wall).stream())
                                .toList())
                .orElse(List.of());
    }

    private LineChart chart(ComparisonFigures figures, boolean showSpectrum, Theme theme) {
        return showSpectrum ? figures.spectrum(theme) : profile.apply(figures, theme);
    }

    private void refresh() {
        Optional<ComparisonFigures> shown = model.figures();
        Theme theme = model.theme.getValue();
        boolean showSpectrum = spectrum.getValue();
        ProfilePath along = path.get();
        background.update(
                () -> shown.map(figures -> {
                    Domain domain = figures.comparison().reference().domain();
                    return new Drawing(
                            chart(figures, showSpectrum, theme),
                            showSpectrum ? Optional.empty() : Optional.of(along.in(domain)),
                            domain.grid());
                }),
                result -> {
                    drawing = result;
                    redraw();
                },
                model.problem::set);
    }

    private Node optionsButton(String id) {
        Button button = ActionControls.menuButton(
                "Axes and curves",
                Feather.SLIDERS,
                () -> navigator.menuItems(model.figures().stream()
                        .flatMap(figures -> profile.apply(figures.withPlainCharts(), Theme.LIGHT).curves().stream())
                        .map(Curve::label)
                        .toList()));
        button.disableProperty().bind(spectrum);
        return Controls.withId(button, id + "-options");
    }

    private void redraw() {
        view.show(drawing.<Figure>map(this::chartOnScreen).orElse(Figure.BLANK));
    }

    /** Adds the probe and the latest zoom, which do not wait for the curves to be computed again. */
    private LineChart chartOnScreen(Drawing current) {
        Grid grid = current.grid();
        return current.trace()
                .map(trace -> current.chart()
                        .withXRange(options.get().range())
                        .withProbeAt(model.settings
                                .probe
                                .get()
                                .flatMap(probe -> trace.positionNearest(grid, grid.indexAt(probe.x(), probe.y())))
                                .orElse(Double.NaN)))
                .orElse(current.chart());
    }

    /** Moves the probe along the profile with the left and right arrows, and returns whether the key was one of them. */
    private boolean moveProbe(KeyEvent event) {
        if (event.isShiftDown() || (event.getCode() != KeyCode.LEFT && event.getCode() != KeyCode.RIGHT)) {
            return false;
        }
        int direction = event.getCode() == KeyCode.LEFT ? -1 : 1;
        drawing.ifPresent(current -> current.trace().ifPresent(trace -> {
            LineChart chart = chartOnScreen(current);
            int count = trace.positions().length;
            int step = options.get().range() == null ? Numbers.ceilDiv(count, PROBE_STEPS) : 1;
            int next = Optional.of(chart.probeX())
                    .filter(Double::isFinite)
                    .or(() -> chart.shownRange().map(range -> range.from() + range.length() / 2))
                    .flatMap(trace::pointNearest)
                    .map(k -> Math.max(0, Math.min(count - 1, k + direction * step)))
                    .orElse(0);
            model.settings.probe.set(Optional.of(new Probe(trace.x()[next], trace.y()[next], true)));
        }));
        return true;
    }

    private void hover(MouseEvent event) {
        model.settings.hover(drawing.flatMap(current -> current.trace()
                .flatMap(trace -> chartOnScreen(current)
                        .xAt(event.getX(), view.getWidth())
                        .flatMap(trace::pointNearest)
                        .map(k -> new Probe(trace.x()[k], trace.y()[k], false)))));
    }
}
