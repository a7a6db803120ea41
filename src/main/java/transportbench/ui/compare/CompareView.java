package transportbench.ui.compare;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.function.Function;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.geometry.Insets;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import transportbench.base.Numbers;
import transportbench.field.Grid;
import transportbench.field.Line;
import transportbench.field.Quantity;
import transportbench.plot.Camera;
import transportbench.plot.Contours;
import transportbench.plot.Figure;
import transportbench.plot.LineChart;
import transportbench.plot.Probe;
import transportbench.study.Comparison;
import transportbench.task.Task;
import transportbench.ui.common.Controls;
import transportbench.ui.common.FigureView;

/** The middle of the window: contours above, profiles below. */
public final class CompareView extends SplitPane {
    private static final double CONTOUR_SHARE = 0.7;

    private final CompareModel model;
    private double share = CONTOUR_SHARE;

    public CompareView(CompareModel model) {
        this.model = model;
        HBox profiles = new HBox(
                profile(
                        "wall",
                        "Near-wall pressure",
                        model.wall,
                        Task::profiles,
                        now -> now.comparison()
                                .task()
                                .quantity(now.comparison().task().pressureField())),
                profile(
                        "cut",
                        "Cut",
                        model.cut,
                        Task::cuts,
                        now -> now.contours().quantity()));
        profiles.setMinHeight(150);
        setOrientation(Orientation.VERTICAL);
        getItems().addAll(contours(), profiles);
        setDividerPositions(CONTOUR_SHARE);
        // A resize would otherwise leave the divider wherever the smallest size on the way had pushed it.
        heightProperty().subscribe(() -> Platform.runLater(() -> setDividerPositions(share)));
        addEventFilter(MouseEvent.MOUSE_RELEASED, event -> share = getDividerPositions()[0]);
    }

    private Node contours() {
        Label title = Controls.styled(new Label(), Styles.TEXT_BOLD);
        title.textProperty()
                .bind(model.shown.map(
                        shown -> shown.map(now -> title(now.contours())).orElse("")));
        title.setMinWidth(USE_PREF_SIZE);
        Label position = Controls.named(Controls.note(""), "probe");
        position.textProperty().bind(Bindings.createStringBinding(this::probeText, model.probe, model.shown));
        Button reset =
                Controls.iconButton("Show the whole domain", Feather.MAXIMIZE, () -> model.camera.set(Camera.WHOLE));
        reset.disableProperty().bind(model.camera.isEqualTo(Camera.WHOLE));
        Label waiting = Controls.styled(new Label(), Styles.TEXT_MUTED);
        waiting.textProperty().bind(model.waiting);
        waiting.setMouseTransparent(true);
        Label problem = Controls.named(Controls.message(), "problem");
        problem.textProperty().bind(model.problem);
        VBox.setMargin(problem, new Insets(0, 10, 0, 10));
        VBox pane = new VBox(
                Controls.styled(Controls.row(title, Controls.spacer(), position, reset), "pane-title"),
                problem,
                Controls.growing(new StackPane(new ContourPane(model), waiting)));
        pane.setMinHeight(240);
        return pane;
    }

    private static String title(Contours contours) {
        Comparison comparison = contours.comparison();
        boolean unlearned = comparison.task().extras().contains(contours.quantity());
        return contours.quantity().title() + (unlearned ? ", which no model learns" : "") + " · "
                + comparison.standing();
    }

    private String probeText() {
        return model.shown
                .get()
                .map(now -> model.probe
                        .get()
                        .map(probe -> cell(now.comparison().reference().domain().grid(), probe))
                        .orElse("Scroll to zoom, drag to pan, click to pin the probe"))
                .orElse("");
    }

    private static String cell(Grid grid, Probe probe) {
        int cell = grid.cellAt(probe.x(), probe.y());
        int i = cell % grid.columns();
        int j = cell / grid.columns();
        return "%s cell (%d, %d) at x = %s, y = %s"
                .formatted(
                        probe.pinned() ? "Pinned:" : "Probe:",
                        i,
                        j,
                        Numbers.significant(grid.place(cell).getX(), 4),
                        Numbers.significant(grid.place(cell).getY(), 4));
    }

    private Node profile(
            String id,
            String title,
            ObjectProperty<Line> line,
            Function<Task, List<Line>> lines,
            Function<CompareModel.Shown, Quantity> quantity) {
        ComboBox<Line> choice =
                Controls.styled(Controls.choice(model.task.map(lines), line, Line::title), Styles.SMALL);
        FigureView chart = Controls.named(new FigureView(), id + "-chart");
        Controls.follow(
                () -> chart.show(model.shown
                        .get()
                        .<Figure>map(now -> LineChart.profiles(
                                now.comparison(),
                                quantity.apply(now),
                                line.get(),
                                now.series(),
                                model.theme.getValue()))
                        .orElse(Figure.BLANK)),
                model.shown,
                line,
                model.theme);
        Label heading = Controls.styled(new Label(title), Styles.TEXT_BOLD);
        heading.setMinWidth(USE_PREF_SIZE);
        VBox pane = new VBox(
                Controls.styled(Controls.row(heading, Controls.named(choice, id)), "pane-title"),
                Controls.growing(chart));
        pane.setPrefWidth(0);
        pane.setMinWidth(0);
        return Controls.growing(pane);
    }
}
