package transportbench.plot.core;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.AxisSpace;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.SeriesRenderingOrder;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.title.LegendTitle;
import org.jfree.chart.ui.RectangleAnchor;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.Range;
import org.jfree.data.xy.DefaultXYDataset;
import org.jspecify.annotations.Nullable;
import transportbench.base.Numbers;
import transportbench.compare.view.ChartOptions;
import transportbench.compare.view.Measurement;
import transportbench.io.Csv;

/**
 * Draws curves on one pair of axes with JFreeChart. The margins are set here, so that a pointer position can be
 * converted to x without drawing.
 *
 * @param probeX the probe's x, or NaN if there is no probe
 */
public record LineChart(
        Axis xAxis, Axis yAxis, List<Curve> curves, List<MeasurementOverlay> measurements, Theme theme, double probeX)
        implements Chart {
    private static final double LEFT_MARGIN = 70;
    private static final double DIGIT_WIDTH = 7;
    private static final double RIGHT_MARGIN = 18;
    /** Padding at each end of a linear x axis, as a fraction of the data's range. */
    private static final double X_PADDING = 0.02;

    /**
     * An axis of the chart.
     *
     * @param range what the x axis shows; null for all of the data
     */
    public record Axis(String label, boolean logarithmic, ChartOptions.@Nullable Range range) {
        public Axis(String label, boolean logarithmic) {
            this(label, logarithmic, null);
        }
    }

    public LineChart(Axis xAxis, Axis yAxis, List<Curve> curves, Theme theme) {
        this(xAxis, yAxis, curves, List.of(), theme, Double.NaN);
    }

    public LineChart withProbeAt(double x) {
        return new LineChart(xAxis, yAxis, curves, measurements, theme, x);
    }

    /** Returns a copy that shows a part of the x axis. The y axis fits the points within that part. */
    public LineChart withXRange(ChartOptions.@Nullable Range range) {
        return new LineChart(
                new Axis(xAxis.label(), xAxis.logarithmic(), range), yAxis, curves, measurements, theme, probeX);
    }

    public LineChart withMeasurements(Stream<Measurement> points, String unit) {
        return new LineChart(
                xAxis,
                yAxis,
                curves,
                points.map(measurement -> new MeasurementOverlay(measurement, curves, unit))
                        .toList(),
                theme,
                probeX);
    }

    /**
     * Returns the curves followed by the measured points. Each curve's label gives its relative RMS deviation from the
     * latest measurement.
     */
    private List<Curve> curvesToDraw() {
        if (measurements.isEmpty()) {
            return curves;
        }
        MeasurementOverlay latest = measurements.get(measurements.size() - 1);
        List<Curve> drawn = new ArrayList<>();
        for (Curve curve : curves) {
            double relative = latest.deviation(curve).relative();
            drawn.add(
                    Double.isFinite(relative)
                            ? curve.withLabel(
                                    curve.label() + " (RMS " + Numbers.percent(relative, Numbers.DIGITS) + " off)")
                            : curve);
        }
        for (MeasurementOverlay measurement : measurements) {
            Color colour = measurement.equals(latest) ? theme.foreground() : theme.muted();
            drawn.addAll(List.of(measurement.errorBars(colour), measurement.dots(colour)));
        }
        return drawn;
    }

    /** Converts a distance from the figure's left edge to x on a linear axis. The result is empty in the margins. */
    public Optional<Double> xAt(double distance, double width) {
        double fraction = (distance - leftMargin()) / plotWidth(width);
        return xRange().filter(range -> fraction >= 0 && fraction <= 1)
                .map(range -> range.getLowerBound() + fraction * range.getLength());
    }

    /** Returns a table with one row per point. */
    @Override
    public String csv() {
        int columns = measurements.isEmpty() ? 3 : 4;
        Stream<List<String>> rows = curves.stream()
                .flatMap(curve -> Stream.concat(Stream.of(curve), curve.bandEdges().stream()))
                .flatMap(curve -> IntStream.range(0, curve.x().length)
                        .mapToObj(k -> List.of(
                                Csv.escapeFormula(curve.label()),
                                Csv.number(curve.x()[k]),
                                Csv.number(curve.y()[k]),
                                "")));
        return Csv.table(
                List.of("curve", xAxis.label(), yAxis.label(), "error").subList(0, columns),
                Stream.concat(rows, measurements.stream().flatMap(MeasurementOverlay::csvRows))
                        .map(row -> row.subList(0, columns)));
    }

    /** Returns a figure that applies {@code change} to the JFreeChart plot just before drawing it. */
    public Figure customised(Consumer<XYPlot> change) {
        return (graphics, width, height) -> draw(graphics, width, height, change);
    }

    @Override
    public void draw(Graphics2D graphics, double width, double height) {
        draw(graphics, width, height, plot -> {});
    }

    private void draw(Graphics2D graphics, double width, double height, Consumer<XYPlot> change) {
        if (curves.isEmpty()) {
            new Painter(graphics, theme)
                    .smallText("No run has anything to show here.", width / 2, height / 2, Painter.CENTRE);
            return;
        }
        XYLineAndShapeRenderer renderer = new XYLineAndShapeRenderer();
        renderer.setDrawSeriesLineAsPath(true);
        // A long legend would fill a short chart, so the runs are left out; other views show their colours.
        boolean crowded = height < 200 && curves.size() > 5;
        DefaultXYDataset data = new DefaultXYDataset();
        List<Curve> drawn = curvesToDraw();
        for (int k = 0; k < drawn.size(); k++) {
            Curve curve = drawn.get(k);
            double[] y = Arrays.stream(curve.y())
                    .map(value -> Double.isFinite(value) && (!yAxis.logarithmic() || value > 0) ? value : Double.NaN)
                    .toArray();
            data.addSeries(k, new double[][] {curve.x(), y});
            renderer.setSeriesPaint(k, curve.colour());
            renderer.setSeriesStroke(k, curve.style().stroke());
            renderer.setSeriesLinesVisible(k, curve.style().line());
            renderer.setSeriesShapesVisible(k, !curve.style().line());
            renderer.setSeriesShape(k, new Ellipse2D.Double(-3, -3, 6, 6));
            renderer.setSeriesVisibleInLegend(
                    k, curve.style().inLegend() && !(crowded && Theme.isSeriesColour(curve.colour())));
        }
        renderer.setLegendItemLabelGenerator((dataset, k) -> drawn.get(k).label());
        JFreeChart chart = new JFreeChart(null, null, plot(data, renderer), true);
        change.accept(chart.getXYPlot());
        chart.setBackgroundPaint(null);
        LegendTitle legend = chart.getLegend();
        legend.setPosition(RectangleEdge.TOP);
        legend.setBackgroundPaint(null);
        legend.setItemFont(Painter.SMALL);
        legend.setItemPaint(theme.foreground());
        legend.setItemLabelPadding(new RectangleInsets(0, 2, 0, 5));
        chart.draw(graphics, new Rectangle2D.Double(0, 0, width, height));
    }

    private XYPlot plot(DefaultXYDataset data, XYLineAndShapeRenderer renderer) {
        XYPlot plot = new XYPlot(data, axis(xAxis), axis(yAxis), renderer);
        if (curves.stream().anyMatch(curve -> curve.band() != null)) {
            BandRenderer.addTo(plot, curves, yAxis.logarithmic());
        }
        plot.setSeriesRenderingOrder(SeriesRenderingOrder.FORWARD);
        plot.setBackgroundPaint(null);
        plot.setOutlineVisible(false);
        plot.setAxisOffset(RectangleInsets.ZERO_INSETS);
        plot.setInsets(new RectangleInsets(6, 0, 0, RIGHT_MARGIN));
        AxisSpace left = new AxisSpace();
        left.setLeft(leftMargin());
        plot.setFixedRangeAxisSpace(left);
        plot.setDomainGridlinesVisible(false);
        plot.setRangeGridlinePaint(theme.border());
        plot.setRangeGridlineStroke(new BasicStroke(0.6f));
        xRange().ifPresent(plot.getDomainAxis()::setRange);
        // This fits the y axis to the points within the x range.
        plot.configureRangeAxes();
        if (!Double.isNaN(probeX)) {
            plot.addDomainMarker(probeMarker());
        }
        return plot;
    }

    /**
     * Returns the width left for the y axis, which grows when a narrow range around a large value needs long labels.
     */
    private double leftMargin() {
        Optional<Range> shown = xRange();
        DoubleSummaryStatistics statistics = curves.stream()
                .flatMapToDouble(curve -> IntStream.range(0, curve.x().length)
                        .filter(k -> shown.isEmpty() || shown.get().contains(curve.x()[k]))
                        .mapToDouble(k -> curve.y()[k]))
                .filter(Double::isFinite)
                .summaryStatistics();
        return LEFT_MARGIN
                + DIGIT_WIDTH * Math.max(0, Ticks.sharedDigits(statistics.getMin(), statistics.getMax()) - 3);
    }

    /**
     * Creates the probe's vertical line. It carries its own label, since a legend entry would shift the axes whenever
     * the pointer entered or left.
     */
    private ValueMarker probeMarker() {
        boolean leftward =
                xRange().filter(range -> probeX > range.getCentralValue()).isPresent();
        ValueMarker marker = new ValueMarker(probeX, theme.accent(), Painter.THIN);
        marker.setLabel("Nearest to probe");
        marker.setLabelFont(Painter.SMALL);
        marker.setLabelPaint(theme.accent());
        marker.setLabelBackgroundColor(new Color(0, true));
        marker.setLabelAnchor(leftward ? RectangleAnchor.TOP_LEFT : RectangleAnchor.TOP_RIGHT);
        marker.setLabelTextAnchor(leftward ? TextAnchor.TOP_RIGHT : TextAnchor.TOP_LEFT);
        return marker;
    }

    /** Returns the part of the x axis that is drawn, unless the curves have no extent. */
    public Optional<ChartOptions.Range> shownRange() {
        return xRange().map(range -> new ChartOptions.Range(range.getLowerBound(), range.getUpperBound()));
    }

    /** Returns the width of the plot within a figure of that width. */
    public double plotWidth(double width) {
        return width - leftMargin() - RIGHT_MARGIN;
    }

    private Optional<Range> xRange() {
        if (xAxis.range() != null) {
            return Optional.of(new Range(xAxis.range().from(), xAxis.range().to()));
        }
        DoubleSummaryStatistics statistics = curves.stream()
                .flatMapToDouble(curve -> Arrays.stream(curve.x()))
                .summaryStatistics();
        double margin = xAxis.logarithmic() ? 0 : X_PADDING * (statistics.getMax() - statistics.getMin());
        return statistics.getMax() > statistics.getMin()
                ? Optional.of(new Range(statistics.getMin() - margin, statistics.getMax() + margin))
                : Optional.empty();
    }

    private ValueAxis axis(Axis description) {
        ValueAxis axis = description.logarithmic()
                ? new LogTickAxis(description.label())
                : new LinearTickAxis(description.label());
        axis.setLabelFont(Painter.PLAIN);
        axis.setLabelPaint(theme.foreground());
        axis.setLabelInsets(new RectangleInsets(1, 2, 2, 2));
        axis.setTickLabelInsets(new RectangleInsets(3, 4, 3, 4));
        axis.setTickLabelFont(Painter.SMALL);
        axis.setTickLabelPaint(theme.muted());
        axis.setAxisLinePaint(theme.muted());
        axis.setTickMarkPaint(theme.muted());
        return axis;
    }
}
