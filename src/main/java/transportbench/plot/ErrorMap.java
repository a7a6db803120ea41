package transportbench.plot;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import transportbench.analysis.ErrorText;
import transportbench.analysis.Scores;
import transportbench.base.Numbers;
import transportbench.io.Csv;
import transportbench.study.Survey;
import transportbench.study.view.ColourMap;
import transportbench.study.view.Style;
import transportbench.task.Trait;

/**
 * Each run's physical error on each case, in a panel per run: over the task's two traits with the error as a colour, or over its
 * one with the error upward. Test cases are squares, and the others dots.
 */
public record ErrorMap(Survey survey, int selected, Theme theme) implements Chart {
    private static final double LEFT_MARGIN = 72;
    private static final double TOP_MARGIN = 32;
    private static final double BOTTOM_MARGIN = 44;
    private static final double FOOT = 18;
    /** Between the axes and the outermost cases. */
    private static final double GAP = 10;

    private static final double REACH = 14;
    private static final String LABEL = "relative L2 in physical units [%]";
    private static final Style STYLE =
            new Style(ColourMap.VIRIDIS, Style.Range.FULL, Style.Scale.LOG, Style.Shading.SMOOTH, null);

    /** One run's error on one case, and its place in the figure. */
    public record Point(Survey.Errors run, int index, double error, Point2D place) {}

    @Override
    public void draw(Graphics2D graphics, double width, double height) {
        Pen pen = new Pen(graphics, theme);
        if (errors().findAny().isEmpty()) {
            return;
        }
        List<Rectangle2D> frames = frames(width, height);
        ColourScale scale = ColourScale.of(errors(), STYLE);
        for (int k = 0; k < frames.size(); k++) {
            Rectangle2D frame = frames.get(k);
            Survey.Errors run = survey.runs().get(k);
            pen.shrunk(
                    title(run),
                    Pen.BOLD,
                    Theme.colour(run.colour()),
                    new Point2D.Double(frame.getCenterX(), frame.getY() - 20),
                    frame.getWidth(),
                    Pen.CENTRE);
            across(frame).drawBelow(pen, frame.getMaxY() + GAP);
            up(frame).drawLeft(pen, frame.getX() - GAP, frame.getX() - LEFT_MARGIN + 14);
        }
        graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        Rectangle2D first = frames.get(0);
        double radius = Math.max(
                1.5,
                Math.min(
                        6,
                        0.2
                                * Math.sqrt(first.getWidth()
                                        * first.getHeight()
                                        / survey.dataset().size())));
        for (Point point : points(width, height)) {
            mark(pen, point, planar() ? radius : Math.min(3, radius), new Color(scale.colour(100 * point.error())));
        }
        new ColourBar(scale, LABEL)
                .draw(pen, new Rectangle2D.Double(width - ColourBar.WIDTH, first.getY(), 0, first.getHeight()));
        pen.note(legend(), width / 2, height - FOOT / 2, Pen.CENTRE);
    }

    /** With the mean over its test cases, once they are all scored. */
    private static String title(Survey.Errors run) {
        double mean =
                run.split().test().stream().mapToDouble(run::error).average().orElse(Double.NaN);
        return run.label() + (Double.isNaN(mean) ? "" : ": " + ErrorText.PERCENT.of(mean) + " on test cases");
    }

    private String legend() {
        return "■ test case    ● training or validation case"
                + (selected < 0 ? "" : "    ◯ the case in view")
                + (all().anyMatch(error -> error == 0) ? "    cyan: exact" : "")
                + (all().allMatch(Double::isFinite) ? "" : "    magenta: no finite error");
    }

    /** The one that a pointer at this place of the figure means. */
    public Optional<Point> pointAt(double x, double y, double width, double height) {
        return points(width, height).stream()
                .filter(point -> point.place().distance(x, y) < REACH)
                .min(Comparator.comparingDouble(point -> point.place().distance(x, y)));
    }

    public List<Point> points(double width, double height) {
        List<Point> points = new ArrayList<>();
        List<Rectangle2D> frames = errors().findAny().isEmpty() ? List.of() : frames(width, height);
        for (int k = 0; k < frames.size(); k++) {
            Survey.Errors run = survey.runs().get(k);
            TraitAxis across = across(frames.get(k));
            TraitAxis up = up(frames.get(k));
            for (int index : new TreeSet<>(run.byCase().keySet())) {
                double error = run.error(index);
                double y = planar() ? up.of(index) : up.place(Double.isNaN(error) ? 0 : 100 * error);
                points.add(new Point(run, index, error, new Point2D.Double(across.of(index), y)));
            }
        }
        return points;
    }

    @Override
    public String csv() {
        List<String> header = new ArrayList<>(List.of("run", "case", "role"));
        traits().forEach(trait -> header.add(trait.symbol()));
        header.addAll(List.of("relative_l2", "physical_relative_l2"));
        return Csv.table(header, points(1000, 1000).stream().map(point -> {
            List<Object> row = new ArrayList<>(List.of(
                    Csv.text(point.run().label()),
                    point.index(),
                    point.run().split().role(point.index())));
            traits().forEach(trait -> row.add(Csv.number(
                    trait.value().applyAsDouble(survey.dataset().cases().get(point.index())))));
            Scores scores = Objects.requireNonNull(point.run().byCase().get(point.index()));
            DoubleStream.of(scores.overall().relativeL2(), point.error())
                    .forEach(error -> row.add(Double.isFinite(error) ? Csv.number(error) : ""));
            return row;
        }));
    }

    private void mark(Pen pen, Point point, double radius, Color colour) {
        boolean test = point.run().split().test().contains(point.index());
        double half = test ? radius + 1 : radius;
        Rectangle2D box = new Rectangle2D.Double(
                point.place().getX() - half, point.place().getY() - half, 2 * half, 2 * half);
        Shape shape = test ? box : new Ellipse2D.Double(box.getX(), box.getY(), box.getWidth(), box.getHeight());
        pen.fill(colour, shape);
        pen.outline(test ? theme.ink() : theme.rule(), shape);
        if (point.index() == selected) {
            pen.outline(
                    theme.accent(), new Ellipse2D.Double(box.getX() - 5, box.getY() - 5, 2 * half + 10, 2 * half + 10));
        }
    }

    /** Of panels, for that many runs. */
    static int rows(int runs) {
        return runs > 3 ? 2 : 1;
    }

    private List<Rectangle2D> frames(double width, double height) {
        int count = survey.runs().size();
        int rows = rows(count);
        int columns = Numbers.ceilDiv(count, rows);
        double wide = (width - ColourBar.WIDTH) / columns;
        double tall = (height - FOOT) / rows;
        return IntStream.range(0, count)
                .<Rectangle2D>mapToObj(k -> new Rectangle2D.Double(
                        k % columns * wide + LEFT_MARGIN,
                        Math.floorDiv(k, columns) * tall + TOP_MARGIN,
                        wide - LEFT_MARGIN - 2 * GAP,
                        tall - TOP_MARGIN - BOTTOM_MARGIN))
                .toList();
    }

    private TraitAxis across(Rectangle2D frame) {
        return TraitAxis.of(survey.dataset(), 0, frame.getX(), frame.getMaxX());
    }

    private TraitAxis up(Rectangle2D frame) {
        return planar()
                ? TraitAxis.of(survey.dataset(), 1, frame.getMaxY(), frame.getY())
                : new TraitAxis("error [%]", errors().toArray(), true, frame.getMaxY(), frame.getY());
    }

    /** Those that a log scale can show, in per cent. */
    private DoubleStream errors() {
        return all().filter(error -> error > 0 && Double.isFinite(error)).map(error -> 100 * error);
    }

    private DoubleStream all() {
        return survey.runs().stream()
                .flatMapToDouble(run -> run.byCase().keySet().stream().mapToDouble(run::error));
    }

    private List<Trait> traits() {
        return survey.dataset().task().traits();
    }

    private boolean planar() {
        return traits().size() > 1;
    }
}
