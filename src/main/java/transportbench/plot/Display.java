package transportbench.plot;

import java.util.Optional;
import java.util.OptionalInt;
import transportbench.field.Distributions;
import transportbench.field.Line;
import transportbench.study.Comparison;
import transportbench.study.Diagnosis;
import transportbench.study.Subject;
import transportbench.study.VelocitySpace;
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
        return Charts.profiles(comparison(), task.quantity(task.pressureField()), contours.pressures, wall(), theme);
    }

    public LineChart cutChart(Theme theme) {
        return Charts.profiles(comparison(), contours.quantity(), contours.values, cut(), theme);
    }

    public LineChart spectrum(Theme theme) {
        return Charts.spectra(comparison(), contours.quantity(), contours.values, theme);
    }

    /** Nothing for a continuum. */
    public Optional<VelocityFigure> velocities(Theme theme) {
        return VelocitySpace.of(comparison(), recovered).map(space -> new VelocityFigure(space, view, theme));
    }
}
