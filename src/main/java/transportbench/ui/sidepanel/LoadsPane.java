package transportbench.ui.sidepanel;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;
import transportbench.analysis.loads.Load;
import transportbench.analysis.loads.Loads;
import transportbench.base.Numbers;
import transportbench.compare.Comparison;
import transportbench.ui.common.Controls;
import transportbench.ui.compare.CompareViewModel;

/** Lists the loads of the case on show, from the reference and from each run, with any intervals. */
final class LoadsPane extends VBox {
    LoadsPane(CompareViewModel model, String id) {
        super(4);
        setId(id);
        ObservableValue<List<Node>> lines = model.contours.map(
                shown -> shown.map(contours -> lines(contours.comparison())).orElse(List.of()));
        lines.subscribe(all -> getChildren().setAll(all));
        Controls.shownIf(this, lines.map(all -> !all.isEmpty()));
    }

    private static List<Node> lines(Comparison comparison) {
        Map<Load, Double> reference = Loads.of(comparison.task(), comparison.reference());
        if (reference.isEmpty()) {
            return List.of();
        }
        GridPane table = new GridPane(10, 1);
        reference.forEach((load, value) -> {
            Label title = new Label(load.in(comparison.task()).axisLabel());
            table.add(Controls.styled(title, Styles.TEXT_BOLD, Styles.TEXT_SMALL), 0, table.getRowCount(), 2, 1);
            if (comparison.spec().hasReference()) {
                addRow(table, new Label(comparison.referenceLabel()), text(value));
            }
            for (Comparison.Prediction prediction : comparison.predictions()) {
                Optional.ofNullable(prediction.estimate().loads().get(load)).ifPresent(predicted -> {
                    Label name = new Label(prediction.label());
                    name.setStyle("-fx-text-fill: " + Controls.seriesColour(prediction.colour()));
                    addRow(
                            table,
                            name,
                            text(predicted)
                                    + prediction
                                            .estimate()
                                            .band(load)
                                            .map(band ->
                                                    " (%s to %s)".formatted(text(band.low()[0]), text(band.high()[0])))
                                            .orElse(""));
                });
            }
        });
        return List.of(
                Controls.withTooltip(
                        Controls.heading("LOADS"),
                        "A run's loads follow from its flow beside the wall. The brackets hold its 90% interval."),
                table);
    }

    private static void addRow(GridPane table, Label name, String value) {
        table.addRow(
                table.getRowCount(),
                Controls.styled(name, Styles.TEXT_SMALL),
                Controls.styled(Controls.wrapping(new Label(value)), Styles.TEXT_SMALL));
    }

    private static String text(double value) {
        return Double.isFinite(value) ? Numbers.readable(value, 3) : "none";
    }
}
