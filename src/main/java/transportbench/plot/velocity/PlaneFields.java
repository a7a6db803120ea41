package transportbench.plot.velocity;

import java.util.List;
import java.util.stream.DoubleStream;
import transportbench.base.Numbers;
import transportbench.compare.view.ColourMap;
import transportbench.compare.view.ColourOptions;
import transportbench.compare.view.VelocityViewOptions;
import transportbench.field.Field;
import transportbench.plot.core.ColourScale;

/** The fields over the (u, v) plane at one point, with their colour scales, for the screen and for print. */
public record PlaneFields(VelocityPoint point) {
    /** Returns the reference's plane, then each prediction's. */
    public List<Field> values() {
        // The tiny offset puts an empty bin at the bottom of the log scale, so only negative values are flagged.
        return point.planes.stream()
                .map(plane -> point.view.velocities().onLogScale()
                        ? Field.of(plane.domain(), node -> plane.values()[node] + Float.MIN_NORMAL)
                        : plane)
                .toList();
    }

    /**
     * Returns the values' colour scale. The reference sets its range, as for the contours, unless the reference is
     * itself a reconstruction.
     */
    public ColourScale valueScale() {
        VelocityViewOptions options = point.view.velocities();
        double peak = peak(point.reading.entries().get(0).reconstructed() ? point.planes : point.planes.subList(0, 1));
        double low =
                options.function().positive() ? (options.onLogScale() ? VelocityPoint.LOG_RANGE * peak : 0) : -peak;
        return scale(
                options.function().positive() ? point.view.style().map() : ColourMap.BLUE_RED,
                options.onLogScale(),
                low,
                peak);
    }

    /** Returns whether the errors are shown as magnitudes. */
    public boolean absolute() {
        return point.view.panels().errors().isAbsolute();
    }

    /** Returns each prediction's error. */
    public List<Field> errors() {
        return point.planes.stream()
                .skip(1)
                .map(plane -> plane.minus(point.planes.get(0)))
                .map(error -> absolute() ? Field.of(error.domain(), node -> Math.abs(error.values()[node])) : error)
                .toList();
    }

    public ColourScale errorScale() {
        double peak = peak(errors());
        return absolute() ? scale(ColourMap.INFERNO, false, 0, peak) : scale(ColourMap.BLUE_RED, false, -peak, peak);
    }

    /** Returns the caption of a flow's error, with its relative L2 if it has one. */
    public String errorCaption(int flow) {
        Field reference = point.planes.get(0);
        double relative = norm(point.planes.get(flow).minus(reference)) / norm(reference);
        return Double.isFinite(relative) ? "error " + Numbers.percent(relative, Numbers.DIGITS) : "error";
    }

    private static ColourScale scale(ColourMap map, boolean log, double low, double high) {
        return ColourScale.of(
                DoubleStream.of(low, high),
                new ColourOptions(
                        map,
                        ColourOptions.Range.FULL,
                        log ? ColourOptions.Scale.LOG : ColourOptions.Scale.LINEAR,
                        ColourOptions.Shading.SMOOTH,
                        null));
    }

    private static double peak(List<Field> planes) {
        return planes.stream()
                .flatMapToDouble(Field::fluidValues)
                .map(Math::abs)
                .filter(Double::isFinite)
                .max()
                .orElse(0);
    }

    private static double norm(Field plane) {
        return Math.sqrt(plane.fluidValues().map(value -> value * value).sum());
    }
}
