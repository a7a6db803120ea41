package transportbench.ui.sidepanel;

import java.util.List;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import transportbench.compare.Comparison;
import transportbench.plot.core.Figure;
import transportbench.plot.core.Theme;
import transportbench.plot.field.ContourData;
import transportbench.plot.page.LineCharts;
import transportbench.plot.page.Page;
import transportbench.ui.common.Controls;
import transportbench.ui.common.FigureExporter;
import transportbench.ui.common.FigureView;
import transportbench.ui.compare.CompareViewModel;

/** The Scores tab, which shows the epoch slider, this case's errors, the loss curves and the loads. */
final class ScoresPane extends VBox {
    private static final double LOSS_HEIGHT = 210;

    ScoresPane(CompareViewModel model, FigureExporter exporter, ObservableValue<Boolean> inView) {
        super(6);
        ObservableValue<Optional<Comparison>> shown =
                model.contours.map(contours -> contours.map(ContourData::comparison));
        FigureView losses = Controls.withId(new FigureView(), "losses");
        losses.setMinHeight(LOSS_HEIGHT);
        Controls.runOnChange(
                () -> losses.show(shown.getValue()
                        .<Figure>map(comparison -> LineCharts.losses(comparison, model.theme.getValue()))
                        .orElse(Figure.BLANK)),
                shown,
                model.theme);
        Label heading = Controls.withTooltip(
                Controls.heading("TRAINING LOSS"),
                "In normalised space. A dashed curve is the loss on the validation cases.");
        Node export = exporter.button(
                losses,
                () -> shown.getValue()
                        .map(comparison -> exporter.items("loss", Page.of(LineCharts.losses(comparison, Theme.LIGHT))))
                        .orElse(List.of()));
        VBox loss = Controls.shownIf(
                new VBox(Controls.row(heading, Controls.spacer(), export), losses),
                shown.map(optional -> optional.stream()
                        .flatMap(comparison -> comparison.predictions().stream())
                        .anyMatch(prediction -> prediction.history().size() > 1)));
        getChildren()
                .addAll(new EpochSlider(model), new MetricsTable(model, inView), loss, new LoadsPane(model, "loads"));
    }
}
