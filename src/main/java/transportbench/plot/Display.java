package transportbench.plot;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import transportbench.field.Distributions;
import transportbench.field.Field;
import transportbench.field.Line;
import transportbench.field.Quantity;
import transportbench.study.Comparison;
import transportbench.study.Diagnosis;
import transportbench.study.Gauges;
import transportbench.study.Subject;
import transportbench.study.VelocitySpace;
import transportbench.study.view.Measurement;
import transportbench.study.view.View;
import transportbench.task.Task;

/**
 * A comparison as it is looked at. The window and the command line take all of their figures from one.
 *
 * @param diagnosis absent while the inspector is at work
 * @param recovered the reference's distribution, if it has one to recover and that is done
 */
public record Display(Contours contours, View view, Optional<Diagnosis> diagnosis, Optional<Distributions> recovered) {
    public Comparison comparison() {
        return contours.comparison();
    }

    /** A file's name, without its extension. */
    public String name() {
        Subject subject = comparison().subject();
        return "%s-%s-%s"
                .formatted(
                        comparison().task().name(),
                        subject.whatIf() == null ? subject.index() : "what-if",
                        view.field());
    }

    public Line wall() {
        return view.lines().wall(comparison().task());
    }

    public Line cut() {
        return view.lines().cut(comparison().task());
    }

    public ContourFigure panels(Theme theme) {
        return new ContourFigure(this, OptionalInt.empty(), theme);
    }

    public LineChart wallChart(Theme theme) {
        Task task = comparison().task();
        return profiles(task.quantity(task.pressureField()), contours.pressures, wall(), theme);
    }

    public LineChart cutChart(Theme theme) {
        return profiles(contours.quantity(), contours.values, cut(), theme);
    }

    /** A table of measurements, for the wall's chart or else the cut's. */
    public Gauges gauges(Path file, boolean onWall) {
        Task task = comparison().task();
        return Gauges.of(
                file,
                comparison(),
                onWall ? wall() : cut(),
                onWall ? task.quantity(task.pressureField()) : contours.quantity());
    }

    /** With those points on that chart; an error if they all miss its line. */
    public Display with(Measurement added, boolean onWall) {
        List<Curve> curves = (onWall ? wallChart(Theme.LIGHT) : cutChart(Theme.LIGHT)).curves();
        new Measured(added, curves, comparison().task().quantity(added.field()).unit()).requireOverlap();
        return new Display(contours, view.with(view.lines().with(added)), diagnosis, recovered);
    }

    private LineChart profiles(Quantity quantity, List<Field> fields, Line line, Theme theme) {
        return Charts.profiles(comparison(), quantity, fields, line, theme)
                .with(view.lines().measured().stream().filter(each -> each.isOn(line, quantity)), quantity.unit());
    }

    public LineChart spectrum(Theme theme) {
        return Charts.spectra(comparison(), contours.quantity(), contours.values, theme);
    }

    /** Nothing for a continuum. */
    public Optional<VelocityFigure> velocities(Theme theme) {
        return VelocitySpace.of(comparison(), recovered).map(space -> new VelocityFigure(space, view, theme));
    }
}
