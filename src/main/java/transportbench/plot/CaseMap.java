package transportbench.plot;

import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Rectangle2D;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import transportbench.field.Parameter;
import transportbench.io.Dataset;
import transportbench.task.Split;

/**
 * A dataset's cases along its first parameter, in a lane for each role in the split.
 *
 * @param present the cases that can be shown; the others, and those that the split leaves unused, are drawn faint
 */
public record CaseMap(Dataset dataset, Split split, List<Integer> present, int selected, Theme theme)
        implements Figure {
    private static final double LEFT_MARGIN = 38;
    private static final double RIGHT_MARGIN = 12;
    private static final double AXIS_HEIGHT = 32;
    /** A range wider than this factor gets a log axis. */
    private static final double WIDE = 100;

    @Override
    public void draw(Graphics2D graphics, double width, double height) {
        Pen pen = new Pen(graphics, theme);
        DoubleUnaryOperator axis = axis(width);
        double base = height - AXIS_HEIGHT;
        pen.note("train", 0, lane(false, height), Pen.LEFT);
        pen.note("test", 0, lane(true, height), Pen.LEFT);
        Set<Integer> used = Stream.of(split.train(), split.validation(), split.test())
                .flatMap(List::stream)
                .collect(Collectors.toSet());
        Set<Integer> done = Set.copyOf(present);
        Set<Integer> tests = Set.copyOf(split.test());
        for (int index = 0; index < dataset.size(); index++) {
            double x = axis.applyAsDouble(value(index));
            double y = lane(tests.contains(index), height);
            pen.fill(
                    done.contains(index) && used.contains(index) ? theme.muted() : theme.rule(),
                    new Rectangle2D.Double(x - 0.5, y - 5, 1, 10));
        }
        pen.line(theme.muted(), LEFT_MARGIN - 4, base, width - RIGHT_MARGIN + 4, base);
        DoubleSummaryStatistics range = range();
        List<Double> ticks =
                range.getMax() == range.getMin() ? List.of(range.getMin()) : ticks(range, (width - LEFT_MARGIN) / 32);
        for (double tick : ticks) {
            pen.line(theme.muted(), axis.applyAsDouble(tick), base, axis.applyAsDouble(tick), base + 3);
            pen.note(Ticks.label(tick), axis.applyAsDouble(tick), base + 11, Pen.CENTRE);
        }
        pen.text(
                parameter().symbol(),
                Pen.PLAIN,
                theme.ink(),
                (LEFT_MARGIN + width - RIGHT_MARGIN) / 2,
                base + 24,
                Pen.CENTRE);
        Shape marker = new Ellipse2D.Double(
                axis.applyAsDouble(value(selected)) - 5, lane(tests.contains(selected), height) - 5, 10, 10);
        pen.fill(theme.accent(), marker);
        pen.outline(theme.background(), marker);
    }

    /** The case that a pointer at this point of the figure means: the nearest of those that can be shown. */
    public Optional<Integer> caseAt(double x, double y, double width, double height) {
        DoubleUnaryOperator axis = axis(width);
        Set<Integer> tests = Set.copyOf(split.test());
        return present.stream()
                .min(Comparator.comparingDouble(index ->
                        Math.hypot(axis.applyAsDouble(value(index)) - x, lane(tests.contains(index), height) - y)));
    }

    private static double lane(boolean test, double height) {
        return (height - AXIS_HEIGHT) * (test ? 0.72 : 0.26);
    }

    private List<Double> ticks(DoubleSummaryStatistics range, double intervals) {
        return logarithmic(range)
                ? Ticks.logarithmic(range.getMin(), range.getMax(), intervals)
                : Ticks.linear(range.getMin(), range.getMax(), intervals);
    }

    /** From a value of the parameter to its x in the figure. */
    private DoubleUnaryOperator axis(double width) {
        DoubleSummaryStatistics range = range();
        DoubleUnaryOperator warp = logarithmic(range) ? Math::log : DoubleUnaryOperator.identity();
        double start = warp.applyAsDouble(range.getMin());
        double span = warp.applyAsDouble(range.getMax()) - start;
        return value -> LEFT_MARGIN
                + (width - LEFT_MARGIN - RIGHT_MARGIN) * (span > 0 ? (warp.applyAsDouble(value) - start) / span : 0.5);
    }

    private boolean logarithmic(DoubleSummaryStatistics range) {
        return parameter().logarithmic() && range.getMax() > WIDE * range.getMin();
    }

    private DoubleSummaryStatistics range() {
        return IntStream.range(0, dataset.size()).mapToDouble(this::value).summaryStatistics();
    }

    private double value(int index) {
        return dataset.cases().get(index).get(parameter().name());
    }

    private Parameter parameter() {
        return dataset.task().parameters().get(0);
    }
}
