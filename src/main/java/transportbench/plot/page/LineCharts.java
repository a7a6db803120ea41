package transportbench.plot.page;

import java.awt.Color;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import transportbench.analysis.inspect.Inspector;
import transportbench.analysis.inspect.Spectrum;
import transportbench.compare.Comparison;
import transportbench.compare.PairedDifference;
import transportbench.field.Field;
import transportbench.field.Quantity;
import transportbench.plot.core.Curve;
import transportbench.plot.core.LineChart;
import transportbench.plot.core.Painter;
import transportbench.plot.core.Theme;
import transportbench.run.EpochRecord;

/** Builds each kind of line chart from its data. */
public final class LineCharts {
    private LineCharts() {}

    /** Plots each error's amplitude against wavelength, with the level of the reference's noise if that were white. */
    static LineChart spectra(Comparison comparison, Quantity quantity, List<Field> fields, Theme theme) {
        List<Curve> curves = new ArrayList<>();
        for (int k = 1; k < fields.size() && comparison.spec().hasReference(); k++) {
            Spectrum spectrum = Spectrum.of(fields.get(k).minus(fields.get(0)));
            curves.add(Curve.ofPrediction(
                    comparison.predictions(),
                    k - 1,
                    spectrum.wavelengths(),
                    Arrays.stream(spectrum.power()).map(Math::sqrt).toArray()));
        }
        if (comparison.reference().noise() != null && !curves.isEmpty()) {
            double noise = Math.sqrt(Inspector.noise(comparison.task(), comparison.reference(), quantity.name())
                    .fluidValues()
                    .map(value -> value * value)
                    .average()
                    .orElseThrow());
            curves.add(horizontalLine(
                    "Noise",
                    theme.foreground(),
                    Curve.Style.DOTTED,
                    curves.get(0).x(),
                    noise));
        }
        return new LineChart(
                new LineChart.Axis("wavelength [cells]", true),
                new LineChart.Axis(new Quantity("error", "Error", quantity.unit()).axisLabel(), true),
                curves,
                theme);
    }

    /** Plots each network's training loss, with its validation loss dashed. */
    public static LineChart losses(Comparison comparison, Theme theme) {
        List<Curve> curves = new ArrayList<>();
        for (Comparison.Prediction prediction : comparison.predictions()) {
            List<EpochRecord> history = prediction.history();
            double[] epochs = history.stream().mapToDouble(EpochRecord::number).toArray();
            double[] validation =
                    history.stream().mapToDouble(EpochRecord::validationLoss).toArray();
            Color colour = Theme.seriesColour(prediction.colour());
            if (!history.isEmpty()) {
                curves.add(new Curve(
                        prediction.label(),
                        colour,
                        Curve.Style.SOLID,
                        epochs,
                        history.stream().mapToDouble(EpochRecord::trainLoss).toArray()));
            }
            if (Arrays.stream(validation).anyMatch(Double::isFinite)) {
                curves.add(new Curve(
                        prediction.label() + ", validation",
                        colour,
                        Curve.Style.dashed(1.2f, 4, 3, true),
                        epochs,
                        validation));
            }
        }
        return new LineChart(new LineChart.Axis("epoch", false), new LineChart.Axis("loss", true), curves, theme);
    }

    /** Plots the difference between two runs' errors for each test case, with the mean and its 95% interval. */
    public static LineChart pairedDifferences(PairedDifference difference, Theme theme) {
        double[] cases = difference.cases().stream().mapToDouble(index -> index).toArray();
        Curve.Style dashed = Curve.Style.dashed(1.2f, 4, 3, true);
        return new LineChart(
                new LineChart.Axis("test case", false),
                new LineChart.Axis("Δ error [% points]", false),
                List.of(
                        horizontalLine("Zero", theme.muted(), new Curve.Style(Painter.THIN, true, false), cases, 0),
                        new Curve(
                                difference.first() + " − " + difference.second(),
                                theme.foreground(),
                                Curve.Style.DOTS,
                                cases,
                                Arrays.stream(difference.differences())
                                        .map(value -> 100 * value)
                                        .toArray()),
                        horizontalLine("Mean", theme.accent(), Curve.Style.SOLID, cases, 100 * difference.mean()),
                        horizontalLine(
                                "95% interval",
                                theme.accent(), dashed, cases, 100 * (difference.mean() - difference.margin())),
                        horizontalLine(
                                "95% interval, top",
                                theme.accent(),
                                new Curve.Style(dashed.stroke(), true, false),
                                cases,
                                100 * (difference.mean() + difference.margin()))),
                theme);
    }

    private static Curve horizontalLine(String label, Color colour, Curve.Style style, double[] x, double y) {
        return new Curve(label, colour, style, new double[] {x[0], x[x.length - 1]}, new double[] {y, y});
    }
}
