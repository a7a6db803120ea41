package transportbench.plot;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import transportbench.base.Numbers;
import transportbench.field.Field;
import transportbench.field.Line;
import transportbench.field.Quantity;
import transportbench.study.Comparison;
import transportbench.train.Run;
import transportbench.train.RunManifest;

/**
 * The reference and each prediction side by side, with the errors beneath: one camera, one probe, one range per row.
 *
 * @param lines where the profiles are taken, drawn on the reference
 * @param series each run's place in {@link Theme#series}
 */
public record ContourFigure(
        Contours contours,
        Camera camera,
        @Nullable Probe probe,
        List<Line> lines,
        ToIntFunction<Run> series,
        Theme theme)
        implements Figure {
    @Override
    public void draw(Graphics2D graphics, double width, double height) {
        Pen pen = new Pen(graphics, theme);
        PanelGrid grid = new PanelGrid(contours, width, height);
        Comparison comparison = contours.comparison();
        int last = contours.errors.size();
        String alongX = contours.projection().acrossLabel(comparison.task());
        String alongY = contours.projection().upLabel(comparison.task());

        Panel reference = panel(pen, grid.panel(0, 0), contours.values.get(0), contours.valueScale, lines);
        heading(
                pen,
                reference.frame(),
                comparison.referenceLabel(),
                theme.ink(),
                comparison.task().describe(comparison.reference().conditions()));
        reference.axisLeft(alongY);
        reference.axisBelow(alongX);
        for (int column = 1; column <= last; column++) {
            Comparison.Prediction prediction = comparison.predictions().get(column - 1);
            Panel value =
                    panel(pen, grid.panel(0, column), contours.values.get(column), contours.valueScale, List.of());
            Color colour = new Color(Theme.series(series.applyAsInt(prediction.run())));
            heading(pen, value.frame(), comparison.label(prediction), colour, subtitle(prediction.run()));
            ColourScale scale = contours.errorScales.get(column - 1);
            Panel error = panel(pen, grid.panel(1, column), contours.errors.get(column - 1), scale, List.of());
            if (!contours.style.sharedErrors()) {
                pen.badge(
                        "±" + Numbers.significant(scale.high, 2),
                        error.frame().getX() + 4,
                        error.frame().getY() + 12);
            }
            error.axisBelow(alongX);
        }
        ColourBar.draw(pen, contours.valueScale, contours.quantity().axisLabel(), grid.panel(0, last));
        if (last > 0) {
            errorBar(pen, grid.panel(1, last));
            errorCaption(pen, grid.panel(1, 0));
        }
    }

    private Panel panel(Pen pen, Rectangle2D frame, Field field, ColourScale scale, List<Line> over) {
        Panel panel = new Panel(
                pen,
                frame,
                contours.projection(),
                camera.window(contours.projection().bounds()));
        panel.field(field, scale, contours.style.shading());
        over.forEach(line -> panel.line(line.in(field.domain())));
        if (probe != null) {
            panel.probe(probe, field);
        }
        return panel;
    }

    private static String subtitle(Run run) {
        RunManifest manifest = run.manifest();
        return manifest.outcome().finished()
                ? Numbers.count(manifest.parameters()) + " parameters"
                : "epoch " + manifest.outcome().keptEpoch() + " of "
                        + manifest.protocol().epochs();
    }

    private static void heading(Pen pen, Rectangle2D frame, String title, Color colour, String subtitle) {
        double room = frame.getWidth() + 8;
        pen.text(pen.fit(title, Pen.BOLD, room), Pen.BOLD, colour, frame.getCenterX(), frame.getY() - 27, Pen.CENTRE);
        String note = pen.width(subtitle, Pen.SMALL) > room ? subtitle.replace(" parameters", "") : subtitle;
        pen.note(pen.fit(note, Pen.SMALL, room), frame.getCenterX(), frame.getY() - 11, Pen.CENTRE);
    }

    private void errorBar(Pen pen, Rectangle2D beside) {
        if (contours.style.sharedErrors()) {
            ColourBar.draw(
                    pen,
                    contours.errorScales.get(0),
                    new Quantity("error", "Error", contours.quantity().unit()).axisLabel(),
                    beside);
        } else {
            ColourBar.draw(
                    pen, contours.errorScale(DoubleStream.of(-1, 1), Style.Range.FULL), "error / its range", beside);
        }
    }

    /** Names the lower row, in the place where the reference has no error. */
    private void errorCaption(Pen pen, Rectangle2D place) {
        double y = Math.max(place.getCenterY() - 6, place.getY() + 32);
        pen.text("Error", Pen.BOLD, theme.ink(), place.getMaxX(), y, Pen.RIGHT);
        pen.note("prediction − reference", place.getMaxX(), y + 17, Pen.RIGHT);
    }
}
