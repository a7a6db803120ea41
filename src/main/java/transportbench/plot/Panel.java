package transportbench.plot;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.Stroke;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import transportbench.base.Numbers;
import transportbench.field.Bounds;
import transportbench.field.Field;
import transportbench.field.Line;
import transportbench.field.Outline;

/** One field in a rectangle of a figure, with what is drawn over and around it. */
record Panel(Pen pen, Rectangle2D frame, Projection projection, Bounds window) {
    private static final double TICK_SPACING = 44;
    private static final Stroke DASHED =
            new BasicStroke(1, BasicStroke.CAP_BUTT, BasicStroke.JOIN_MITER, 1, new float[] {4, 4}, 0);
    private static final Color SHADOW = new Color(0xb0000000, true);

    void field(Field field, ColourScale scale, Style.Shading shading) {
        double density = pen.graphics().getTransform().getScaleX();
        int width = (int) Math.max(1, Math.round(frame.getWidth() * density));
        int height = (int) Math.max(1, Math.round(frame.getHeight() * density));
        boolean bent = projection instanceof Projection.Bent;
        pen.graphics()
                .drawImage(
                        bent
                                ? Raster.bent(field, projection, window, scale, shading, width, height)
                                : Raster.of(field, window, scale, shading, width, height),
                        (int) frame.getX(),
                        (int) frame.getY(),
                        (int) frame.getWidth(),
                        (int) frame.getHeight(),
                        null);
        Outline body = field.domain().body();
        if (body != null && !(projection instanceof Projection.Unrolled)) {
            clipped(body.shape(), (within, shape) -> {
                // Raw cells stay in sight, also where the body covers a part of them.
                if (bent || shading != Style.Shading.CELLS) {
                    within.fill(new Color(Raster.SOLID), shape);
                }
                within.outline(SHADOW, shape);
            });
        }
        pen.outline(pen.theme().rule(), frame);
    }

    /** Black dashes on white, which show on any colour. */
    void line(Line.Trace trace) {
        Path2D path = new Path2D.Double();
        List<Point2D> points = IntStream.range(0, trace.x().length)
                .mapToObj(k -> projection.shown(trace.x()[k], trace.y()[k]))
                .toList();
        path.moveTo(points.get(0).getX(), points.get(0).getY());
        points.stream().skip(1).forEach(point -> path.lineTo(point.getX(), point.getY()));
        clipped(path, (within, shape) -> {
            within.outline(Color.WHITE, shape);
            within.graphics().setStroke(DASHED);
            within.graphics().setColor(SHADOW);
            within.graphics().draw(shape);
        });
    }

    /** Hands on a shape of the flow's plane in the figure's coordinates, with a pen that stays within the frame. */
    private void clipped(Shape shape, BiConsumer<Pen, Shape> drawing) {
        Graphics2D within = (Graphics2D) pen.graphics().create();
        within.clip(frame);
        within.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        AffineTransform toFigure = new AffineTransform(x(1) - x(0), 0, 0, y(1) - y(0), x(0), y(0));
        drawing.accept(new Pen(within, pen.theme()), toFigure.createTransformedShape(shape));
        within.dispose();
    }

    /** Marks the probe, and gives the value of its cell. */
    void probe(Probe probe, Field field) {
        Point2D shown = projection.shown(probe.x(), probe.y());
        double x = x(shown.getX());
        double y = y(shown.getY());
        if (window.contains(shown.getX(), shown.getY())) {
            pen.outline(SHADOW, new Ellipse2D.Double(x - 5, y - 5, 10, 10));
            pen.outline(Color.WHITE, new Ellipse2D.Double(x - 4, y - 4, 8, 8));
            if (probe.pinned()) {
                pen.fill(SHADOW, new Ellipse2D.Double(x - 1.5, y - 1.5, 4, 4));
            }
        }
        int cell = field.domain().grid().cellAt(probe.x(), probe.y());
        String value = field.domain().fluid()[cell]
                ? Numbers.significant(field.values()[cell], 5).replace('-', '−')
                : "solid";
        pen.badge(value, frame.getX() + 4, frame.getMaxY() - (y > frame.getMaxY() - 26 ? 40 : 12));
    }

    void axisBelow(String label) {
        for (double tick : Ticks.linear(window.left(), window.right(), frame.getWidth() / TICK_SPACING)) {
            String text = Ticks.label(tick);
            // A label at a panel's edge stays within it, clear of the next panel's.
            double half = pen.width(text, Pen.SMALL) / 2;
            double centre = Math.max(frame.getX() + half - 3, Math.min(frame.getMaxX() - half + 3, x(tick)));
            pen.line(pen.theme().muted(), x(tick), frame.getMaxY(), x(tick), frame.getMaxY() + 3);
            pen.note(text, centre, frame.getMaxY() + 11, Pen.CENTRE);
        }
        pen.text(label, Pen.PLAIN, pen.theme().ink(), frame.getCenterX(), frame.getMaxY() + 25, Pen.CENTRE);
    }

    void axisLeft(String label) {
        double widest = 0;
        for (double tick : Ticks.linear(window.bottom(), window.top(), frame.getHeight() / TICK_SPACING)) {
            pen.line(pen.theme().muted(), frame.getX() - 3, y(tick), frame.getX(), y(tick));
            pen.note(Ticks.label(tick), frame.getX() - 5, y(tick), Pen.RIGHT);
            widest = Math.max(widest, pen.width(Ticks.label(tick), Pen.SMALL));
        }
        pen.upright(label, frame.getX() - widest - 14, frame.getCenterY());
    }

    private double x(double position) {
        return frame.getX() + frame.getWidth() * (position - window.left()) / window.width();
    }

    private double y(double position) {
        return frame.getMaxY() - frame.getHeight() * (position - window.bottom()) / window.height();
    }
}
