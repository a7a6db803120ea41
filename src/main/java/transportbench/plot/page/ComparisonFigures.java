package transportbench.plot.page;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import transportbench.analysis.loads.WallQuantity;
import transportbench.compare.Comparison;
import transportbench.compare.ComparisonFindings;
import transportbench.compare.ComparisonSpec;
import transportbench.compare.LevelPoints;
import transportbench.compare.MeasurementReader;
import transportbench.compare.VelocitySpace;
import transportbench.compare.view.ChartOptions;
import transportbench.compare.view.Measurement;
import transportbench.compare.view.ProfileSelection;
import transportbench.compare.view.ViewOptions;
import transportbench.field.DistributionField;
import transportbench.field.ProfilePath;
import transportbench.field.Quantity;
import transportbench.plot.core.Curve;
import transportbench.plot.core.LineChart;
import transportbench.plot.core.MeasurementOverlay;
import transportbench.plot.core.Theme;
import transportbench.plot.field.ContourData;
import transportbench.plot.field.ContourFigure;
import transportbench.plot.field.ContourView;
import transportbench.plot.velocity.LevelFigure;
import transportbench.plot.velocity.VelocityFigure;
import transportbench.task.Task;

/**
 * Creates the figures of one comparison in one view, for both the window and the command line.
 *
 * @param findings the inspector's findings, which are absent until it has finished
 * @param recovered the reference's distribution function, if it can be recovered and that has been done
 */
public record ComparisonFigures(
        ContourData contours,
        ViewOptions view,
        Optional<ComparisonFindings> findings,
        Optional<DistributionField> recovered) {
    public Comparison comparison() {
        return contours.comparison();
    }

    /** Returns the default name of an exported file, without its extension. */
    public String fileName() {
        ComparisonSpec spec = comparison().spec();
        return "%s-%s-%s"
                .formatted(comparison().task().name(), spec.whatIf() == null ? spec.index() : "what-if", view.field());
    }

    public ProfilePath wallPath() {
        return contourView().wallPath();
    }

    public ProfilePath cutPath() {
        return contourView().cutPath();
    }

    public ContourView contourView() {
        return new ContourView(contours, view, findings);
    }

    public ContourFigure panels(Theme theme) {
        return contourView().panels(theme);
    }

    /** Returns the load that the wall's chart shows, if one is chosen and the reference has wall loads. */
    public Optional<WallQuantity> wallLoad() {
        return Optional.ofNullable(view.lines().wallLoad())
                .filter(load -> comparison().reference().wall() != null);
    }

    /** Returns what the wall's chart shows. */
    public Quantity wallQuantity() {
        Task task = comparison().task();
        return wallLoad()
                .map(load -> load.in(task))
                .orElseGet(() -> task.fields().named(task.physics().pressureField()));
    }

    public String wallTitle() {
        return wallLoad()
                .map(WallQuantity::title)
                .orElse(comparison().task().display().wallTitle());
    }

    public LineChart wallChart(Theme theme) {
        ChartOptions options = view.lines().wallChart();
        ProfileCharts charts = charts(wallPath(), options, theme);
        return withMeasurements(
                wallLoad().map(charts::ofWall).orElseGet(() -> charts.ofField(wallQuantity(), contours.pressures)),
                wallQuantity(),
                charts);
    }

    public LineChart cutChart(Theme theme) {
        ProfileCharts charts = charts(cutPath(), view.lines().cutChart(), theme);
        return withMeasurements(charts.ofField(contours.quantity(), contours.values), contours.quantity(), charts);
    }

    /** Opens a table of measurements for the wall chart or, if {@code onWall} is false, for the cut chart. */
    public MeasurementReader measurementReader(Path file, boolean onWall) {
        Task task = comparison().task();
        return MeasurementReader.of(
                file,
                comparison(),
                onWall ? wallPath() : cutPath(),
                onWall ? task.fields().named(task.physics().pressureField()) : contours.quantity());
    }

    /**
     * Returns a copy with the measurement on the wall or cut chart. Throws if no point lies within the chart's range.
     */
    public ComparisonFigures withMeasurement(Measurement added, boolean onWall) {
        List<Curve> curves = (onWall
                        ? withPlainCharts().wallChart(Theme.LIGHT)
                        : withPlainCharts().cutChart(Theme.LIGHT))
                .curves();
        new MeasurementOverlay(
                        added,
                        curves,
                        comparison().task().fields().named(added.field()).unit())
                .requireOverlap();
        return new ComparisonFigures(contours, view.with(view.lines().with(added)), findings, recovered);
    }

    /** Returns a copy whose profiles show all of their curves, as they are. */
    public ComparisonFigures withPlainCharts() {
        ProfileSelection lines = view.lines();
        return new ComparisonFigures(
                contours,
                view.with(new ProfileSelection(
                        lines.wall(),
                        lines.cut(),
                        lines.drawn(),
                        lines.spectrum(),
                        lines.measured(),
                        ChartOptions.DEFAULT,
                        ChartOptions.DEFAULT,
                        lines.wallLoad())),
                findings,
                recovered);
    }

    private ProfileCharts charts(ProfilePath line, ChartOptions options, Theme theme) {
        // Without a reference there is nothing to subtract.
        return new ProfileCharts(
                comparison(),
                line,
                options.withDifference(
                        options.difference() && comparison().spec().hasReference()),
                theme);
    }

    private LineChart withMeasurements(LineChart chart, Quantity quantity, ProfileCharts charts) {
        return chart.withMeasurements(
                view.lines().measured().stream()
                        .filter(measurement ->
                                !charts.options().difference() && measurement.isOn(charts.line(), quantity)),
                quantity.unit());
    }

    public LineChart spectrum(Theme theme) {
        return LineCharts.spectra(comparison(), contours.quantity(), contours.values, theme);
    }

    /** Returns the figure of the velocity distributions, or empty for a continuum task, which has none. */
    public Optional<VelocityFigure> velocities(Theme theme) {
        return VelocitySpace.of(comparison(), recovered).map(space -> new VelocityFigure(space, view, theme));
    }

    /** Returns the figure of the vibrational populations, or empty unless the gas is state-to-state. */
    public Optional<LevelFigure> levels(Theme theme) {
        return LevelPoints.of(comparison()).map(points -> new LevelFigure(points, view, theme));
    }
}
