package transportbench.ui.compare;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.geometry.HPos;
import javafx.scene.control.Label;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.apache.commons.lang3.StringUtils;
import transportbench.analysis.Metrics;
import transportbench.analysis.Scores;
import transportbench.base.Numbers;
import transportbench.field.Quantity;
import transportbench.plot.Contours;
import transportbench.study.Comparison;
import transportbench.ui.common.Controls;

/** Each shown run's errors on this case: over all learned fields, and on the field in view if that is one of them. */
final class MetricsTable extends VBox {
    private final GridPane table = Controls.styled(new GridPane(), "metrics");

    MetricsTable(CompareModel model) {
        setId("metrics");
        ColumnConstraints names = new ColumnConstraints(0, 40, Double.MAX_VALUE, Priority.ALWAYS, HPos.LEFT, true);
        table.getColumnConstraints().add(names);
        for (int column = 0; column < 3; column++) {
            table.getColumnConstraints()
                    .add(new ColumnConstraints(
                            USE_PREF_SIZE, USE_COMPUTED_SIZE, USE_PREF_SIZE, Priority.NEVER, HPos.RIGHT, false));
        }
        Label note = Controls.paragraph("");
        getChildren().addAll(Controls.heading("ERROR ON THIS CASE"), note, table);
        model.contours.subscribe(shown -> {
            table.getChildren().clear();
            Optional<Contours> scored =
                    shown.filter(now -> !now.comparison().predictions().isEmpty()
                            && now.comparison().subject().solved());
            note.setText(scored.map(Contours::comparison)
                    .map(now -> StringUtils.capitalize(now.role()) + ", "
                            + now.predictions()
                                    .get(0)
                                    .run()
                                    .manifest()
                                    .normaliser()
                                    .space())
                    .orElse("Errors need a ticked run and a reference."));
            scored.ifPresent(now -> fill(now.comparison(), now.quantity()));
        });
    }

    private void fill(Comparison shown, Quantity quantity) {
        List<Quantity> learned = shown.task().fields();
        section("All " + learned.size(), shown, Scores::overall);
        if (learned.contains(quantity)) {
            section(quantity.name(), shown, scores -> scores.field(quantity.name()));
        }
    }

    private void section(String title, Comparison shown, Function<Scores, Metrics> part) {
        table.addRow(
                table.getRowCount(),
                header(title, "The learned fields that these rows cover."),
                header("Rel. L2", Metrics.RELATIVE_L2_HELP),
                header("MAE", Metrics.MAE_HELP),
                header("MSE", Metrics.MSE_HELP));
        shown.predictions()
                .forEach(each -> row(
                        Controls.wrapping(Controls.runName(each)),
                        part.apply(each.scores().orElseThrow())));
        shown.floor()
                .map(part)
                .ifPresent(floor -> row(Controls.explained(new Label("Noise"), Metrics.FLOOR_HELP + "."), floor));
    }

    private void row(Label name, Metrics metrics) {
        table.addRow(
                table.getRowCount(), name, number(metrics.relativeL2()), number(metrics.mae()), number(metrics.mse()));
    }

    private static Label header(String text, String help) {
        return Controls.explained(Controls.styled(new Label(text), "column-title"), help);
    }

    private static Label number(double value) {
        return new Label(Numbers.scientific(value).replace("e-0", "e-"));
    }
}
