package transportbench.ui.scorecard;

import java.awt.Color;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.layout.FlowPane;
import transportbench.evaluation.scorecard.Scorecard;
import transportbench.plot.core.LineChart;
import transportbench.plot.core.Theme;
import transportbench.plot.page.ChartTable;
import transportbench.plot.page.LoadCharts;
import transportbench.ui.common.FigureView;

/** Shows the parity plots of a scorecard's loads, and the reliability diagram of each run that has error bars. */
final class LoadChartsPane extends FlowPane {
    LoadChartsPane(Scorecard card, Function<Scorecard.Entry, Optional<String>> colours, ObservableValue<Theme> theme) {
        super(8, 8);
        getStyleClass().add("load-charts");
        List<LoadCharts.Model> models = card.runs().stream()
                .map(entry -> new LoadCharts.Model(
                        entry.label(),
                        colours.apply(entry).map(Color::decode).orElse(Color.GRAY),
                        entry.evaluation().estimates()))
                .toList();
        // The subscription ends when the pane leaves the scene, so that the theme does not keep old scorecards alive.
        theme.when(sceneProperty().isNotNull()).subscribe(current -> {
            LoadCharts charts = new LoadCharts(card.board().dataset().task(), models, current);
            getChildren()
                    .setAll(Stream.concat(charts.parity().stream(), charts.reliability().stream())
                            .map(LoadChartsPane::view)
                            .toList());
        });
    }

    private static FigureView view(LineChart chart) {
        FigureView view = new FigureView();
        view.setPrefSize(ChartTable.CHART_WIDTH, ChartTable.CHART_HEIGHT);
        view.setAccessibleText("Chart of " + chart.xAxis().label());
        view.show(chart);
        return view;
    }
}
