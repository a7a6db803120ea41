package transportbench.plot;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Stroke;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.ToIntFunction;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.LogAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.SeriesRenderingOrder;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.title.LegendTitle;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.data.xy.DefaultXYDataset;
import transportbench.analysis.Profile;
import transportbench.field.Line;
import transportbench.field.Quantity;
import transportbench.study.Comparison;
import transportbench.task.Task;
import transportbench.train.Epoch;
import transportbench.train.Run;

/** Curves on one pair of axes, drawn by JFreeChart. */
public record LineChart(String xLabel, String yLabel, boolean logarithmic, List<Curve> curves, Theme theme)
        implements Figure {
    /** A curve; a gap is NaN. One without a label stays out of the legend. */
    public record Curve(String label, Color colour, Stroke stroke, double[] x, double[] y) {}

    private static final Stroke REFERENCE = new BasicStroke(5, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND);
    private static final Stroke SOLID = new BasicStroke(1.4f, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND);
    private static final Stroke DOTTED =
            new BasicStroke(1.4f, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND, 1, new float[] {0.1f, 3}, 0);
    private static final Stroke DASHED =
            new BasicStroke(1.2f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {4, 3}, 0);

    /** A quantity along a line, in the reference and in each prediction. */
    public static LineChart profiles(
            Comparison comparison, Quantity quantity, Line line, ToIntFunction<Run> series, Theme theme) {
        List<Profile> profiles = Contours.fields(comparison, quantity).stream()
                .map(field -> Profile.along(line, field))
                .toList();
        List<Curve> curves = new ArrayList<>();
        curves.add(new Curve(
                comparison.referenceLabel(),
                theme.reference(),
                REFERENCE,
                profiles.get(0).positions(),
                profiles.get(0).values()));
        for (Comparison.Prediction prediction : comparison.predictionsOf(quantity)) {
            Profile profile = profiles.get(curves.size());
            curves.add(new Curve(
                    comparison.label(prediction),
                    colour(prediction, series),
                    prediction(curves.size()),
                    profile.positions(),
                    profile.values()));
        }
        Task task = comparison.task();
        Profile.onWall(line, comparison.reference())
                .filter(onWall -> quantity.name().equals(task.pressureField()))
                .ifPresent(onWall -> curves.add(
                        new Curve("Solver, on the wall", theme.ink(), DOTTED, onWall.positions(), onWall.values())));
        return new LineChart(
                task.axisLabel(line.in(comparison.reference().domain()).axis()),
                quantity.axisLabel(),
                false,
                curves,
                theme);
    }

    /** Each network's training loss, and dashed its validation loss. */
    public static LineChart losses(Comparison comparison, ToIntFunction<Run> series, Theme theme) {
        List<Curve> curves = new ArrayList<>();
        for (Comparison.Prediction prediction : comparison.predictions()) {
            List<Epoch> history = prediction.history();
            double[] epochs = history.stream().mapToDouble(Epoch::number).toArray();
            curves.add(new Curve(
                    "",
                    colour(prediction, series),
                    SOLID,
                    epochs,
                    history.stream().mapToDouble(Epoch::trainLoss).toArray()));
            curves.add(new Curve(
                    "",
                    colour(prediction, series),
                    DASHED,
                    epochs,
                    history.stream().mapToDouble(Epoch::validationLoss).toArray()));
        }
        return new LineChart("epoch", "loss", true, curves, theme);
    }

    /** Good predictions lie on each other, so all but the first are dashed, each in its own rhythm. */
    private static Stroke prediction(int number) {
        return number == 1
                ? SOLID
                : new BasicStroke(
                        1.6f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {5, 2 * number + 1}, 0);
    }

    private static Color colour(Comparison.Prediction prediction, ToIntFunction<Run> series) {
        return new Color(Theme.series(series.applyAsInt(prediction.run())));
    }

    @Override
    public void draw(Graphics2D graphics, double width, double height) {
        XYLineAndShapeRenderer renderer = new XYLineAndShapeRenderer(true, false);
        renderer.setDrawSeriesLineAsPath(true);
        DefaultXYDataset data = new DefaultXYDataset();
        for (int k = 0; k < curves.size(); k++) {
            Curve curve = curves.get(k);
            double[] y = Arrays.stream(curve.y())
                    .map(value -> Double.isFinite(value) && (!logarithmic || value > 0) ? value : Double.NaN)
                    .toArray();
            data.addSeries(k, new double[][] {curve.x(), y});
            renderer.setSeriesPaint(k, curve.colour());
            renderer.setSeriesStroke(k, curve.stroke());
            renderer.setSeriesVisibleInLegend(k, !curve.label().isEmpty());
        }
        renderer.setLegendItemLabelGenerator((dataset, k) -> curves.get(k).label());
        XYPlot plot = new XYPlot(
                data, styled(linear(xLabel)), styled(logarithmic ? decades(yLabel) : linear(yLabel)), renderer);
        plot.setSeriesRenderingOrder(SeriesRenderingOrder.FORWARD);
        plot.setBackgroundPaint(null);
        plot.setOutlineVisible(false);
        plot.setAxisOffset(RectangleInsets.ZERO_INSETS);
        plot.setInsets(new RectangleInsets(6, 2, 0, 14));
        plot.setDomainGridlinesVisible(false);
        plot.setRangeGridlinePaint(theme.rule());
        plot.setRangeGridlineStroke(new BasicStroke(0.6f));
        plot.getDomainAxis().setLowerMargin(0.02);
        plot.getDomainAxis().setUpperMargin(0.02);

        JFreeChart chart = new JFreeChart(null, null, plot, true);
        chart.setBackgroundPaint(null);
        LegendTitle legend = chart.getLegend();
        legend.setPosition(RectangleEdge.TOP);
        legend.setBackgroundPaint(null);
        legend.setItemFont(Pen.SMALL);
        legend.setItemPaint(theme.ink());
        chart.draw(graphics, new Rectangle2D.Double(0, 0, width, height));
    }

    private static ValueAxis linear(String label) {
        NumberAxis axis = new NumberAxis(label);
        axis.setAutoRangeIncludesZero(false);
        axis.setStandardTickUnits(Ticks.chartUnits());
        return axis;
    }

    private static ValueAxis decades(String label) {
        LogAxis axis = new LogAxis(label);
        axis.setStandardTickUnits(NumberAxis.createIntegerTickUnits(Locale.ROOT));
        axis.setMinorTickCount(0);
        return axis;
    }

    private ValueAxis styled(ValueAxis axis) {
        axis.setLabelFont(Pen.PLAIN);
        axis.setLabelPaint(theme.ink());
        axis.setLabelInsets(new RectangleInsets(1, 2, 2, 2));
        axis.setTickLabelInsets(new RectangleInsets(3, 6, 3, 4));
        axis.setTickLabelFont(Pen.SMALL);
        axis.setTickLabelPaint(theme.muted());
        axis.setAxisLinePaint(theme.muted());
        axis.setTickMarkPaint(theme.muted());
        return axis;
    }
}
