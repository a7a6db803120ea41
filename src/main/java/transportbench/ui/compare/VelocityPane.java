package transportbench.ui.compare;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.Property;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.SystemUtils;
import org.kordamp.ikonli.feather.Feather;
import transportbench.analysis.VelocityFunction;
import transportbench.analysis.VelocitySection;
import transportbench.base.Numbers;
import transportbench.plot.core.Figure;
import transportbench.plot.core.Theme;
import transportbench.plot.page.ComparisonFigures;
import transportbench.plot.page.Page;
import transportbench.plot.velocity.LevelFigure;
import transportbench.plot.velocity.VelocityFigure;
import transportbench.task.KineticModel;
import transportbench.task.Task;
import transportbench.ui.common.ActionControls;
import transportbench.ui.common.Controls;
import transportbench.ui.common.FigureExporter;
import transportbench.ui.common.FigureView;

/** Shows the velocity distribution function, or the vibrational levels, at the probe and at the pinned points, with its display controls. */
final class VelocityPane extends VBox {
    private static final double SCROLL_BAR_WIDTH = 12;

    private final CompareViewModel model;
    private final VelocityViewModel velocities;
    private final VelocityProperties settings;
    private final FigureView view = Controls.withId(new FigureView(), "velocities");
    private final ScrollPane scroll = Controls.scrolling(view);
    private final Label note = Controls.withId(Controls.paragraph(""), "velocity-note");
    private final Button sample;
    private final FlowPane controls = Controls.styled(new FlowPane(4, 4), "pane-title");

    VelocityPane(CompareViewModel model, FigureExporter exporter) {
        this.model = model;
        velocities = model.velocities;
        settings = model.settings.velocities;
        sample = Controls.withId(
                Controls.withTooltip(
                        Controls.styled(
                                ActionControls.button("", Feather.WIND, velocities::sample), Styles.SMALL, "slim"),
                        "Simulate this case again, and count its molecules at the probe and the pins."),
                "sample");
        Label problem = Controls.errorLabel();
        problem.textProperty().bind(velocities.problem);
        scroll.setFitToHeight(true);
        scroll.setPrefHeight(0);
        getChildren()
                .addAll(
                        header(exporter),
                        Controls.shownIf(
                                Controls.styled(Controls.row(sample, note), "pane-subtitle"),
                                note.textProperty().isNotEmpty()),
                        problem,
                        Controls.growing(scroll));
        setMinSize(0, 0);
        view.setAccessibleText("Velocity space");
        Controls.runOnChange(
                this::refresh,
                model.contours,
                velocities.recoveryChanges(),
                velocities.sampling,
                model.settings.view(),
                model.theme,
                widthProperty());
    }

    /** Adds a button that switches to another chart. */
    void addSwapButton(Node swap) {
        controls.getChildren().add(0, swap);
    }

    private Node header(FigureExporter exporter) {
        ToggleButton log = Controls.withId(
                Controls.withTooltip(
                        Controls.styled(new ToggleButton("Log"), "tab-pill"),
                        "Four decades below the peak. Negative values are cyan."),
                "velocity-log");
        log.setMinWidth(USE_PREF_SIZE);
        log.selectedProperty().bindBidirectional(settings.logarithmic);
        log.disableProperty().bind(settings.function.map(function -> !function.positive()));
        ToggleButton enlarge =
                Controls.withId(ActionControls.iconToggle("Enlarge the velocity space", Feather.MAXIMIZE_2), "enlarge");
        enlarge.selectedProperty().bindBidirectional(settings.enlarged);
        ObservableValue<Boolean> hasLevels =
                model.settings.task.map(task -> task.fields().hasLevels());
        Stream.of(
                        choice(
                                settings.function,
                                VelocityFunction::title,
                                "velocity-function",
                                150,
                                "What is drawn over the molecules' velocities. Stress and heat flux are their integrands, less the Maxwellian's."),
                        choice(
                                settings.section,
                                VelocitySection::title,
                                "velocity-section",
                                128,
                                "A slice runs through the reference's mean velocity."),
                        log)
                .forEach(control ->
                        controls.getChildren().add(Controls.shownIf(control, hasLevels.map(levels -> !levels))));
        controls.getChildren()
                .addAll(
                        Controls.shownIf(LevelChooser.of(model.settings), hasLevels),
                        Controls.withId(
                                ActionControls.iconButton(
                                        "Pin this point (or click it with "
                                                + (SystemUtils.IS_OS_MAC ? "Command" : "Ctrl") + ")",
                                        Feather.PLUS,
                                        () -> settings.pin(velocities.shownPoints())),
                                "pin"),
                        Controls.withId(
                                ActionControls.menuButton(
                                        "Points", Feather.MAP_PIN, () -> new PointsMenu(model).items()),
                                "points"),
                        enlarge,
                        exporter.button(
                                view,
                                () -> model.figures()
                                        .flatMap(figures -> figures.velocities(Theme.LIGHT))
                                        .map(figure -> exporter.items("velocities", Page.of(figure)))
                                        .or(() -> model.figures()
                                                .flatMap(figures -> figures.levels(Theme.LIGHT))
                                                .map(figure -> exporter.items("levels", Page.of(figure))))
                                        .orElse(List.of())));

        controls.disableProperty().bind(model.settings.task.map(VelocityPane::hasNothingToShow));
        return controls;
    }

    private static <E extends Enum<E>> Node choice(
            Property<E> property, Function<E, String> title, String id, double width, String help) {
        ComboBox<E> box = Controls.withTooltip(Controls.styled(Controls.choice(property, title), Styles.SMALL), help);
        box.setPrefWidth(width);
        return Controls.withId(Controls.named(box, StringUtils.capitalize(id.replace('-', ' '))), id);
    }

    private void refresh() {
        Optional<ComparisonFigures> figures = model.figures().filter(ignored -> settings.shown.get());
        Optional<VelocityFigure> figure = figures.flatMap(all -> all.velocities(model.theme.getValue()));
        Optional<LevelFigure> levels = figures.flatMap(all -> all.levels(model.theme.getValue()));
        double width = getWidth() - SCROLL_BAR_WIDTH;
        view.setMinHeight(figure.map(shown -> shown.minHeight(width))
                .or(() -> levels.map(shown -> shown.minHeight(width)))
                .orElse(0.0));
        view.show(figure.map(Figure.class::cast).or(() -> levels).orElse(Figure.BLANK));
        Task task = model.settings.task.get();
        int unsampledCount = velocities.unsampledPoints().size();
        Controls.setShown(sample, task.statistical());
        sample.setText(unsampledCount > 1 ? "Sample " + unsampledCount + " points" : "Sample");
        sample.setDisable(unsampledCount == 0 || velocities.sampling.get());
        note.setText(hasNothingToShow(task) ? KineticModel.whyAbsent(task) : task.statistical() ? samplingNote() : "");
    }

    private static boolean hasNothingToShow(Task task) {
        return task.physics().kinetics().isEmpty() && !task.fields().hasLevels();
    }

    private String samplingNote() {
        if (velocities.sampling.get()) {
            return "The solver's job is in the bar below.";
        }
        int sampled = velocities
                .space()
                .map(space -> space.comparison().reference().samples().size())
                .orElse(0);
        if (sampled > 0) {
            return "Dots on the reference mark " + Numbers.countWithNoun(sampled, "sampled point") + ".";
        }
        return "Click a point to sample"
                + (velocities.sampledCases().isEmpty()
                        ? ", or pin several."
                        : ", or open a sampled case under Points.");
    }
}
