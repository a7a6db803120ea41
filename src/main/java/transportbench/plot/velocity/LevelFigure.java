package transportbench.plot.velocity;

import java.awt.Graphics2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import transportbench.base.Numbers;
import transportbench.compare.LevelPoints;
import transportbench.compare.view.ViewOptions;
import transportbench.field.levels.VibrationalLevels;
import transportbench.io.Csv;
import transportbench.plot.core.Chart;
import transportbench.plot.core.Curve;
import transportbench.plot.core.LineChart;
import transportbench.plot.core.Painter;
import transportbench.plot.core.Theme;

/** Draws the vibrational populations at each point that a view shows, beside their Boltzmann line and equilibrium. */
public record LevelFigure(LevelPoints points, ViewOptions view, Theme theme) implements Chart {
    public static final String Y_LABEL = "share of the N₂";

    private static final double MIN_CHART_WIDTH = 340;
    private static final double MIN_CHART_HEIGHT = 220;
    private static final double TITLE_HEIGHT = 22;
    private static final int MAX_PAGE_COLUMNS = 3;

    /** The lines are drawn down to this fraction of the smallest population, so that they leave it room. */
    private static final double LINE_FLOOR = 1e-4;

    private static final double[] LEVELS =
            IntStream.range(0, VibrationalLevels.COUNT).asDoubleStream().toArray();

    public List<Integer> cells() {
        return points.cells(view);
    }

    public double pageWidth() {
        return Math.min(cells().size(), MAX_PAGE_COLUMNS) * 1.3 * MIN_CHART_WIDTH;
    }

    public double pageHeight(double width) {
        return 1.4 * minHeight(width);
    }

    /** Returns the least height at which the charts can be read in that width. */
    public double minHeight(double width) {
        return Numbers.ceilDiv(cells().size(), columns(width)) * MIN_CHART_HEIGHT;
    }

    /** Returns the chart of one cell. */
    public LineChart chart(int cell) {
        double[] shares = shares(cell);
        double floor = LINE_FLOOR
                * Arrays.stream(shares).filter(Double::isFinite).min().orElseThrow();
        return new LineChart(
                new LineChart.Axis("vibrational level", false),
                new LineChart.Axis(Y_LABEL, true),
                List.of(
                        new Curve("Populations", theme.accent(), Curve.Style.DOTS, LEVELS, shares),
                        new Curve(
                                "Boltzmann at " + kelvin(points.vibrationalTemperature(cell)),
                                theme.foreground(),
                                Curve.Style.SOLID,
                                LEVELS,
                                above(floor, boltzmann(cell))),
                        new Curve(
                                "Equilibrium at " + kelvin(points.temperature(cell)),
                                theme.muted(),
                                Curve.Style.DOTTED,
                                LEVELS,
                                above(floor, equilibrium(cell)))),
                theme);
    }

    @Override
    public void draw(Graphics2D graphics, double width, double height) {
        List<Integer> cells = cells();
        int columns = columns(width);
        double chartWidth = width / columns;
        double chartHeight = height / Numbers.ceilDiv(cells.size(), columns);
        Painter painter = new Painter(graphics, theme);
        for (int k = 0; k < cells.size(); k++) {
            double left = k % columns * chartWidth;
            double top = Math.floorDiv(k, columns) * chartHeight;
            painter.textToFit(
                    points.title(cells.get(k), view),
                    Painter.BOLD,
                    theme.foreground(),
                    new Point2D.Double(left + chartWidth / 2, top + TITLE_HEIGHT / 2),
                    chartWidth - 8,
                    Painter.CENTRE);
            chart(cells.get(k))
                    .drawIn(
                            graphics,
                            new Rectangle2D.Double(left, top + TITLE_HEIGHT, chartWidth, chartHeight - TITLE_HEIGHT));
        }
    }

    /** Returns a row for each level at each point. A share that is too small to be kept is left empty. */
    @Override
    public String csv() {
        return Csv.table(
                List.of("x", "y", "level", "energy", "share", "boltzmann", "equilibrium"),
                cells().stream().flatMap(this::csvRows));
    }

    private Stream<List<String>> csvRows(int cell) {
        Point2D place = points.grid().position(cell);
        double[] shares = shares(cell);
        double[] boltzmann = boltzmann(cell);
        double[] equilibrium = equilibrium(cell);
        return IntStream.range(0, LEVELS.length)
                .mapToObj(v -> DoubleStream.of(
                                place.getX(),
                                place.getY(),
                                v,
                                VibrationalLevels.energy(v),
                                shares[v],
                                boltzmann[v],
                                equilibrium[v])
                        .mapToObj(Csv::number)
                        .toList());
    }

    private double[] shares(int cell) {
        return IntStream.range(0, LEVELS.length)
                .mapToDouble(level -> points.levels().share(level, cell))
                .toArray();
    }

    private double[] boltzmann(int cell) {
        return IntStream.range(0, LEVELS.length)
                .mapToDouble(level -> points.levels().boltzmannShare(level, cell, points.vibrationalTemperature(cell)))
                .toArray();
    }

    private double[] equilibrium(int cell) {
        return VibrationalLevels.boltzmann(points.temperature(cell));
    }

    private int columns(double width) {
        return (int) Math.max(1, Math.min(cells().size(), width / MIN_CHART_WIDTH));
    }

    private static double[] above(double floor, double[] values) {
        return Arrays.stream(values)
                .map(value -> value < floor ? Double.NaN : value)
                .toArray();
    }

    private static String kelvin(double temperature) {
        return Numbers.significant(temperature, 3) + " K";
    }
}
