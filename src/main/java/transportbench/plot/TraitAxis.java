package transportbench.plot;

import java.awt.Color;
import java.util.List;
import java.util.stream.IntStream;
import transportbench.base.Numbers;
import transportbench.field.Parameter;
import transportbench.io.Dataset;

/** An axis of a {@link CaseChart}: one parameter's range in a dataset, between two coordinates of the figure. */
final class ParameterAxis {
    private static final double TICK_SPACING = 32;

    private final Dataset dataset;
    private final Parameter parameter;
    private final double from;
    private final double to;
    private final double lowest;
    private final double highest;
    private final boolean logarithmic;

    /** For the task's parameter of that number. */
    ParameterAxis(Dataset dataset, int number, double from, double to) {
        this.dataset = dataset;
        this.parameter = dataset.task().parameters().get(number);
        this.from = from;
        this.to = to;
        double[] values = IntStream.range(0, dataset.size())
                .mapToDouble(this::value)
                .sorted()
                .toArray();
        lowest = values[0];
        highest = values[values.length - 1];
        // Whichever scale brings the median nearer to the middle.
        double median = (values[(values.length - 1) / 2] + values[values.length / 2]) / 2;
        logarithmic = parameter.logarithmic() && median < (Math.sqrt(lowest * highest) + (lowest + highest) / 2) / 2;
    }

    /** A case's coordinate. */
    double of(int index) {
        return place(value(index));
    }

    void drawBelow(Pen pen, double y) {
        Color colour = pen.theme().muted();
        pen.line(colour, from - 4, y, to + 4, y);
        for (double tick : ticks()) {
            pen.line(colour, place(tick), y, place(tick), y + 3);
            pen.note(label(tick), place(tick), y + 11, Pen.CENTRE);
        }
        pen.text(parameter.symbol(), Pen.PLAIN, pen.theme().ink(), (from + to) / 2, y + 24, Pen.CENTRE);
    }

    void drawLeft(Pen pen, double x) {
        Color colour = pen.theme().muted();
        pen.line(colour, x, from + 4, x, to - 4);
        for (double tick : ticks()) {
            pen.line(colour, x - 3, place(tick), x, place(tick));
            pen.note(label(tick), x - 5, place(tick), Pen.RIGHT);
        }
        pen.upright(parameter.symbol(), 6, (from + to) / 2);
    }

    private static String label(double tick) {
        return tick < 1e4 ? Ticks.label(tick) : Numbers.count(Math.round(tick));
    }

    private List<Double> ticks() {
        double intervals = Math.abs(to - from) / TICK_SPACING;
        if (lowest == highest) {
            return List.of(lowest);
        }
        return logarithmic ? Ticks.logarithmic(lowest, highest, intervals) : Ticks.linear(lowest, highest, intervals);
    }

    private double place(double value) {
        double share = logarithmic
                ? Math.log(value / lowest) / Math.log(highest / lowest)
                : (value - lowest) / (highest - lowest);
        return from + (to - from) * (lowest == highest ? 0.5 : share);
    }

    private double value(int index) {
        return dataset.cases().get(index).get(parameter.name());
    }
}
