package transportbench.plot.journal;

import java.awt.Color;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import transportbench.base.UserException;
import transportbench.compare.view.ChartOptions;
import transportbench.model.uncertainty.Band;
import transportbench.plot.core.Curve;
import transportbench.plot.core.LineChart;
import transportbench.plot.core.Painter;
import transportbench.plot.grid.Projection;
import transportbench.plot.journal.text.Notation;
import transportbench.plot.journal.text.QuantityLabel;

/** A line chart in print. */
record PrintChart(String title, PrintAxis xAxis, PrintAxis yAxis, List<Series> series) {
    /** The distance between two markers on a line, in points. */
    private static final double MARKER_SPACING = 26;

    /** A curve with the pen that draws it. */
    record Series(Curve curve, PrintPen pen) {}

    /**
     * Restyles a chart of the window.
     *
     * @param runColours the colours of the comparison's runs in the window, in the order that gives them their pens
     */
    static PrintChart of(String title, LineChart chart, QuantityLabel yLabel, List<Color> runColours) {
        if (chart.curves().isEmpty()) {
            throw new UserException("The chart '%s' has nothing to show; leave it out.".formatted(title));
        }
        List<Series> series = new ArrayList<>();
        chart.curves().forEach(curve -> series.add(new Series(curve, pen(curve, chart, runColours))));
        chart.curves().stream()
                .flatMap(curve -> curve.bandEdges().stream()
                        .map(edge -> new Curve(
                                curve.label() + ", " + Band.TITLE,
                                edge.colour(),
                                Curve.Style.SOLID,
                                edge.x(),
                                edge.y())))
                .forEach(edge -> series.add(new Series(
                        edge,
                        PrintPen.line(
                                PrintPen.ofRun(runColours.indexOf(edge.colour()))
                                        .colour(),
                                0.3))));
        for (int k = 0; k < chart.measurements().size(); k++) {
            series.add(new Series(chart.measurements().get(k).errorBars(Color.BLACK), PrintPen.HAIRLINE));
            series.add(new Series(chart.measurements().get(k).dots(Color.BLACK), PrintPen.ofPoints(k)));
        }
        QuantityLabel xLabel = Notation.ofAxis(chart.xAxis().label());
        ChartOptions.Range zoom = chart.xAxis().range();
        boolean dotted = series.stream().anyMatch(each -> each.pen().width() == 0);
        PrintAxis xAxis = zoom == null
                ? PrintAxis.fitting(
                        xLabel,
                        chart.curves().stream().flatMapToDouble(curve -> Arrays.stream(curve.x())),
                        chart.xAxis().logarithmic(),
                        dotted ? 0.03 : 0)
                : new PrintAxis(xLabel, zoom.from(), zoom.to(), false);
        DoubleStream shown = series.stream()
                .map(Series::curve)
                .flatMapToDouble(curve -> IntStream.range(0, curve.x().length)
                        .filter(k -> Math.abs(xAxis.fraction(curve.x()[k]) - 0.5) < 0.5 + 1e-9)
                        .mapToDouble(k -> curve.y()[k]));
        return new PrintChart(
                title, xAxis, PrintAxis.fitting(yLabel, shown, chart.yAxis().logarithmic(), 0.06), series);
    }

    private static PrintPen pen(Curve curve, LineChart chart, List<Color> runColours) {
        Curve.Style style = curve.style();
        int run = runColours.indexOf(curve.colour());
        if (run >= 0) {
            List<Curve> ofRun = chart.curves().stream()
                    .filter(other -> other.colour().equals(curve.colour()))
                    .toList();
            // A run's training and validation losses share its marker, and the first is a solid line.
            return ofRun.size() > 1 && style.equals(Curve.Style.SOLID)
                    ? PrintPen.ofRun(run).solid()
                    : PrintPen.ofRun(run);
        }
        if (!style.line()) {
            return PrintPen.ofPoints(0);
        }
        if (style.equals(Curve.Style.THICK) || style.equals(Curve.Style.SOLID)) {
            return PrintPen.REFERENCE;
        }
        if (style.stroke().equals(Painter.THIN)) {
            return PrintPen.HAIRLINE;
        }
        // A level, such as the noise, has two points. It is dashed, since it can share a legend with a dotted curve.
        return style.equals(Curve.Style.DOTTED) && curve.x().length > 2
                ? PrintPen.DOTTED
                : PrintPen.line(Color.BLACK, 0.7, 3.0, 2.0);
    }

    void drawCurves(PrintCanvas canvas, PrintFrame frame) {
        series.forEach(each -> each.pen().drawLine(canvas, Projection.polyline(points(each.curve(), frame).stream())));
        List<Series> marked = series.stream()
                .filter(each -> each.pen().marker() != PrintPen.Marker.NONE)
                .toList();
        for (int k = 0; k < marked.size(); k++) {
            PrintPen pen = marked.get(k).pen();
            List<Point2D> points = points(marked.get(k).curve(), frame);
            // Each line starts its markers at another place, so that they show where the lines coincide.
            double spacing = Math.max(MARKER_SPACING, 7.0 * marked.size());
            (pen.width() == 0 ? points : spaced(points, spacing * (k + 0.5) / marked.size(), spacing))
                    .stream().filter(frame.box()::contains).forEach(point -> pen.drawMarker(canvas, point));
        }
    }

    /** Returns places along a line at even steps in x. */
    private static List<Point2D> spaced(List<Point2D> line, double offset, double spacing) {
        List<Point2D> places = new ArrayList<>();
        for (int k = 1; k < line.size(); k++) {
            Point2D from = line.get(k - 1);
            Point2D to = line.get(k);
            double first = offset + spacing * Math.ceil((Math.min(from.getX(), to.getX()) - offset) / spacing);
            for (double x = first; x < Math.max(from.getX(), to.getX()); x += spacing) {
                places.add(new Point2D.Double(
                        x, from.getY() + (to.getY() - from.getY()) * (x - from.getX()) / (to.getX() - from.getX())));
            }
        }
        return places;
    }

    /** Returns a curve's points on the page, with NaN for those that cannot be drawn or lie far outside the frame. */
    private static List<Point2D> points(Curve curve, PrintFrame frame) {
        return IntStream.range(0, curve.x().length)
                .mapToObj(k -> frame.point(curve.x()[k], curve.y()[k]))
                .map(point -> point.distance(0, 0) < 1e5 ? point : new Point2D.Double(Double.NaN, Double.NaN))
                .toList();
    }
}
