package transportbench.ui.compare;

import java.util.Locale;
import javafx.beans.property.BooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import transportbench.field.Quantity;
import transportbench.plot.Figure;
import transportbench.plot.LineChart;
import transportbench.plot.Style;
import transportbench.task.Task;
import transportbench.ui.common.Controls;
import transportbench.ui.common.Fields;
import transportbench.ui.common.FigureView;

/** The right column: how the contours are drawn, the metrics of this case, and the loss curves. */
public final class Inspector extends VBox {
    private static final double LOSS_HEIGHT = 150;

    public Inspector(CompareModel model) {
        getStyleClass().add("side");
        ComboBox<Quantity> field = Controls.choice(
                model.task.map(Task::quantities), model.quantity, each -> each.name() + " · " + each.title());
        Fields display = new Fields()
                .with("Colours", Controls.choice(model.map))
                .with(
                        "Shading",
                        Controls.explained(
                                Controls.choice(model.shading),
                                "Cells shows the raw values; smoothing can hide artifacts."))
                .with(
                        "Range",
                        Controls.explained(
                                Controls.choice(model.range),
                                "Trimmed leaves out the most extreme 0.5% of the cells at each end. The reference sets the range of the values."));
        CheckBox unrolled = Controls.named(
                Controls.explained(
                        new CheckBox("Unrolled"), "Lay the wall flat, so that the thin layer along it can be read."),
                "unrolled");
        unrolled.selectedProperty()
                .subscribe(on -> model.layout.set(on ? Style.Layout.UNROLLED : Style.Layout.TRUE_SHAPE));
        FlowPane switches = new FlowPane(
                16,
                6,
                Controls.named(
                        check("Log scale", "Values at or below zero are magenta.", model.logarithmic), "logarithmic"),
                check("Profile lines", "Mark on the reference where the two profiles are taken.", model.showLines),
                check(
                        "One range for all errors",
                        "Untick to give each error its own range, so that a small one shows its pattern.",
                        model.sharedErrors),
                Controls.shownIf(unrolled, model.task.map(task -> task.grid().strip() != null)));

        FigureView losses = Controls.named(new FigureView(), "losses");
        losses.setMinHeight(LOSS_HEIGHT);
        Controls.follow(
                () -> losses.show(model.shown
                        .get()
                        .<Figure>map(now -> LineChart.losses(now.comparison(), now.series(), model.theme.getValue()))
                        .orElse(Figure.BLANK)),
                model.shown,
                model.theme);
        Label lossHeading = Controls.explained(
                Controls.heading("TRAINING LOSS"),
                "In normalised space. A dashed curve is the loss on the validation cases.");
        VBox loss = Controls.shownIf(
                new VBox(lossHeading, losses),
                model.shown.map(shown -> shown.stream()
                        .flatMap(now -> now.comparison().predictions().stream())
                        .anyMatch(each -> each.history().size() > 1)));

        VBox content = new VBox(
                6,
                Controls.heading("FIELD"),
                Controls.named(field, "field"),
                display,
                switches,
                forces(model),
                new MetricsTable(model),
                loss);
        getChildren().add(Controls.growing(Controls.scrolling(Controls.styled(content, "content"))));
    }

    private static Node forces(CompareModel model) {
        Label text = Controls.explained(
                Controls.named(new Label(), "forces"),
                "The solver's, by the freestream's dynamic pressure and the body's length.");
        text.textProperty()
                .bind(model.shown.map(shown -> shown.map(
                                now -> now.comparison().reference().forces())
                        .map(forces -> String.format(Locale.ROOT, "Drag %.3f, lift %.3f", forces.drag(), forces.lift())
                                .replace('-', '−'))
                        .orElse("")));
        return Controls.shownIf(
                new VBox(Controls.heading("FORCE COEFFICIENTS"), text),
                text.textProperty().isNotEmpty());
    }

    private static CheckBox check(String text, String help, BooleanProperty property) {
        CheckBox box = Controls.explained(new CheckBox(text), help);
        box.selectedProperty().bindBidirectional(property);
        return box;
    }
}
