package transportbench.plot.page;

import java.awt.Color;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import transportbench.analysis.loads.Load;
import transportbench.analysis.loads.WallQuantity;
import transportbench.compare.ComparisonSpec;
import transportbench.evaluation.Evaluation;
import transportbench.evaluation.LeaderboardBuilder;
import transportbench.evaluation.loads.EstimateScores;
import transportbench.field.Quantity;
import transportbench.model.uncertainty.Calibration;
import transportbench.model.uncertainty.Outputs;
import transportbench.plot.core.Curve;
import transportbench.plot.core.LineChart;
import transportbench.plot.core.Painter;
import transportbench.plot.core.Theme;
import transportbench.task.Task;

/** Plots how good some models' loads and error bars are on the test cases. */
public record LoadCharts(Task task, List<Model> models, Theme theme) {
    /** A model's scores, with the label and colour under which it is drawn. */
    public record Model(String label, Color colour, EstimateScores scores) {}

    /** Scores the runs of a comparison, or takes their stored scores. */
    public static LoadCharts of(ComparisonSpec spec) {
        List<Evaluation> scored = new LeaderboardBuilder()
                        .rank(spec.runs(), failure -> {
                            throw failure;
                        })
                        .stream()
                        .flatMap(board -> board.rows().stream())
                        .flatMap(row -> row.seeds().stream())
                        .toList();
        return new LoadCharts(
                spec.dataset().task(),
                spec.runs().stream()
                        .flatMap(run -> scored.stream()
                                .filter(evaluation -> run.folder().equals(evaluation.folder()))
                                .map(evaluation -> new Model(
                                        spec.label(run), Theme.seriesColour(spec.colour(run)), evaluation.estimates())))
                        .toList(),
                Theme.LIGHT);
    }

    /** Returns for each load a chart of the predicted against the reference values, with any intervals. */
    public List<LineChart> parity() {
        return Stream.of(Load.values())
                .filter(load -> references(load).findAny().isPresent())
                .map(this::parity)
                .toList();
    }

    private DoubleStream references(Load load) {
        return models.stream()
                .flatMap(model -> model.scores().parity(load).stream())
                .flatMap(parity -> parity.reference().stream())
                .mapToDouble(value -> value)
                .filter(Double::isFinite);
    }

    private LineChart parity(Load load) {
        DoubleSummaryStatistics range = references(load).summaryStatistics();
        List<Curve> curves = new ArrayList<>(List.of(diagonal(range.getMin(), range.getMax())));
        for (Model model : models) {
            model.scores().parity(load).ifPresent(parity -> {
                int[] defined = IntStream.range(0, parity.reference().size())
                        .filter(k -> Double.isFinite(parity.reference().get(k)))
                        .toArray();
                Function<List<Double>, double[]> pick = values ->
                        Arrays.stream(defined).mapToDouble(values::get).toArray();
                Curve dots = new Curve(
                        model.label(),
                        model.colour(),
                        Curve.Style.DOTS,
                        pick.apply(parity.reference()),
                        pick.apply(parity.predicted()));
                curves.add(
                        parity.low().stream().anyMatch(Double::isFinite)
                                ? dots.withBand(pick.apply(parity.low()), pick.apply(parity.high()))
                                : dots);
            });
        }
        boolean logarithmic = load.hasRelativeError() && range.getMin() > 0 && range.getMax() > 10 * range.getMin();
        Quantity quantity = load.in(task);
        return new LineChart(
                new LineChart.Axis(quantity.axisLabel() + ", reference", logarithmic),
                new LineChart.Axis(new Quantity("predicted", "", quantity.unit()).axisLabel(), logarithmic),
                curves,
                theme);
    }

    /** Returns for each calibrated model a chart of how often its bands hold the reference, against how often they should. */
    public List<LineChart> reliability() {
        return models.stream()
                .filter(model -> !model.scores().coverage().isEmpty())
                .map(this::reliability)
                .toList();
    }

    private LineChart reliability(Model model) {
        Function<List<Double>, double[]> percent =
                shares -> shares.stream().mapToDouble(share -> 100 * share).toArray();
        double[] levels = percent.apply(Calibration.LEVELS);
        Function<Stream<String>, double[]> held =
                outputs -> percent.apply(model.scores().coverageOf(outputs));
        return new LineChart(
                new LineChart.Axis(model.label() + ": level of the band [%]", false),
                new LineChart.Axis("values within it [%]", false),
                Stream.of(
                                diagonal(0, 100),
                                new Curve(
                                        "Fields",
                                        model.colour(),
                                        Curve.Style.SOLID,
                                        levels,
                                        held.apply(
                                                task.fields().learned().stream().map(Quantity::name))),
                                new Curve(
                                        "Wall",
                                        model.colour(),
                                        Curve.Style.dashed(1.4f, 5, 4, true),
                                        levels,
                                        held.apply(
                                                Stream.of(WallQuantity.values()).map(Outputs::name))),
                                new Curve(
                                        "Loads",
                                        model.colour(),
                                        Curve.Style.DOTS,
                                        levels,
                                        held.apply(Stream.of(Load.values()).map(Outputs::name))))
                        .filter(curve -> Double.isFinite(curve.y()[0]))
                        .toList(),
                theme);
    }

    private Curve diagonal(double from, double to) {
        double[] ends = {from, to};
        return new Curve("Exact", theme.muted(), new Curve.Style(Painter.THIN, true, false), ends, ends);
    }
}
