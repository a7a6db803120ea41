package transportbench.plot.page;

import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import transportbench.base.Numbers;
import transportbench.base.UserException;
import transportbench.io.Csv;
import transportbench.plot.core.Chart;
import transportbench.plot.core.LineChart;

/** Draws charts of one size in rows. */
public record ChartTable(List<LineChart> charts) implements Chart {
    public static final double CHART_WIDTH = 340;
    public static final double CHART_HEIGHT = 270;

    private static final int MAX_COLUMNS = 3;

    /** Returns a page of charts, or throws with the given message if there are none. */
    public static Page pageOf(List<LineChart> charts, String whyEmpty) {
        if (charts.isEmpty()) {
            throw new UserException(whyEmpty);
        }
        ChartTable table = new ChartTable(charts);
        return new Page(table, CHART_WIDTH * table.columns(), CHART_HEIGHT * table.rows());
    }

    private int rows() {
        return Numbers.ceilDiv(charts.size(), MAX_COLUMNS);
    }

    private int columns() {
        return Numbers.ceilDiv(charts.size(), rows());
    }

    @Override
    public void draw(Graphics2D graphics, double width, double height) {
        double chartWidth = width / columns();
        double chartHeight = height / rows();
        for (int k = 0; k < charts.size(); k++) {
            charts.get(k)
                    .drawIn(
                            graphics,
                            new Rectangle2D.Double(
                                    k % columns() * chartWidth,
                                    Math.floorDiv(k, columns()) * chartHeight,
                                    chartWidth,
                                    chartHeight - 6));
        }
    }

    /** Returns a table with one row for each point, which names its chart by the x axis. */
    @Override
    public String csv() {
        return Csv.table(
                List.of("chart", "curve", "x", "y"),
                charts.stream()
                        .flatMap(chart -> chart.curves().stream()
                                .flatMap(curve -> Stream.concat(Stream.of(curve), curve.bandEdges().stream()))
                                .flatMap(curve -> IntStream.range(0, curve.x().length)
                                        .mapToObj(k -> List.of(
                                                Csv.escapeFormula(chart.xAxis().label()),
                                                Csv.escapeFormula(curve.label()),
                                                Csv.number(curve.x()[k]),
                                                Csv.number(curve.y()[k]))))));
    }
}
