package transportbench.plot.page;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import transportbench.analysis.Profile;
import transportbench.analysis.loads.WallQuantity;
import transportbench.compare.Comparison;
import transportbench.compare.view.ChartOptions;
import transportbench.dataset.DatasetProvenance;
import transportbench.field.Domain;
import transportbench.field.Field;
import transportbench.field.FlowCase;
import transportbench.field.ProfilePath;
import transportbench.field.Quantity;
import transportbench.field.WallLoads;
import transportbench.model.uncertainty.Band;
import transportbench.model.uncertainty.Estimate;
import transportbench.plot.core.Curve;
import transportbench.plot.core.LineChart;
import transportbench.plot.core.Theme;

/** Plots a comparison's fields or wall loads along a path, with the band of each calibrated run. */
record ProfileCharts(Comparison comparison, ProfilePath line, ChartOptions options, Theme theme) {

    /** Plots a field. The fields are the reference's, then each prediction's. */
    LineChart ofField(Quantity quantity, List<Field> fields) {
        List<Curve> curves = new ArrayList<>(List.of(reference(Profile.along(line, fields.get(0)))));
        for (int k = 1; k < fields.size(); k++) {
            Domain domain = fields.get(k).domain();
            curves.add(prediction(
                    k - 1,
                    values -> Profile.along(line, new Field(domain, values)),
                    fields.get(k).values(),
                    comparison.predictions().get(k - 1).estimate().band(quantity)));
        }
        Profile.onWall(line, comparison.reference())
                .filter(onWall -> !options.difference()
                        && quantity.name().equals(comparison.task().physics().pressureField())
                        && comparison.spec().hasReference()
                        && !(comparison.dataset().origin() instanceof DatasetProvenance.Predicted))
                .ifPresent(onWall -> curves.add(new Curve(
                        "Solver, on the wall",
                        theme.foreground(),
                        Curve.Style.DOTTED,
                        onWall.positions(),
                        onWall.values())));
        return chart(line.in(comparison.reference().domain()).axis(), quantity, curves);
    }

    /** Plots a load on the wall beneath the path, or along the whole wall if the path does not follow it. */
    LineChart ofWall(WallQuantity quantity) {
        FlowCase reference = comparison.reference();
        WallLoads solved = Objects.requireNonNull(reference.wall());
        List<Curve> curves =
                new ArrayList<>(List.of(reference(onWall(reference.domain(), solved, quantity.of(solved)))));
        for (int k = 0; k < comparison.predictions().size(); k++) {
            Estimate estimate = comparison.predictions().get(k).estimate();
            WallLoads wall = estimate.flow().wall();
            if (wall != null) {
                curves.add(prediction(
                        k,
                        values -> onWall(estimate.flow().domain(), wall, values),
                        quantity.of(wall),
                        estimate.band(quantity)));
            }
        }
        String axis = Profile.onWall(line, reference).isPresent()
                ? line.in(reference.domain()).axis()
                : ProfilePath.ARC;
        return chart(axis, quantity.in(comparison.task()), curves);
    }

    private Profile onWall(Domain domain, WallLoads wall, float[] values) {
        return Profile.beneath(line, domain, wall, values).orElseGet(() -> Profile.around(wall, values));
    }

    private Curve reference(Profile profile) {
        return new Curve(
                comparison.referenceLabel(),
                theme.reference(),
                Curve.Style.THICK,
                profile.positions(),
                profile.values());
    }

    private Curve prediction(int index, Function<float[], Profile> along, float[] values, Optional<Band> band) {
        Profile profile = along.apply(values);
        Curve curve = Curve.ofPrediction(comparison.predictions(), index, profile.positions(), profile.values());
        return band.map(ends -> curve.withBand(
                        along.apply(ends.low()).values(),
                        along.apply(ends.high()).values()))
                .orElse(curve);
    }

    /** The first curve is the reference's. */
    private LineChart chart(String axis, Quantity quantity, List<Curve> curves) {
        return new LineChart(
                new LineChart.Axis(comparison.task().axisLabel(axis), false, options.range()),
                new LineChart.Axis(yLabel(quantity), options.logarithmic()),
                curves.stream()
                        // The reference's own error is zero, which a logarithmic axis cannot show.
                        .skip(options.difference() && options.logarithmic() ? 1 : 0)
                        .filter(curve -> !options.hidden().contains(curve.label()))
                        .map(curve -> options.difference()
                                ? difference(curve, curves.get(0).y())
                                : curve)
                        .toList(),
                theme);
    }

    private String yLabel(Quantity quantity) {
        String name = options.logarithmic() ? "|error in %s|" : "error in %s";
        return options.difference()
                ? new Quantity(name.formatted(quantity.name()), "", quantity.unit()).axisLabel()
                : quantity.axisLabel();
    }

    private Curve difference(Curve curve, double[] reference) {
        UnaryOperator<double[]> less = values -> IntStream.range(0, reference.length)
                .mapToDouble(k -> values[k] - reference[k])
                .map(error -> options.logarithmic() ? Math.abs(error) : error)
                .toArray();
        Curve error = new Curve(curve.label(), curve.colour(), curve.style(), curve.x(), less.apply(curve.y()));
        Curve.Ends band = curve.band();
        return band == null || options.logarithmic()
                ? error
                : error.withBand(less.apply(band.low()), less.apply(band.high()));
    }
}
