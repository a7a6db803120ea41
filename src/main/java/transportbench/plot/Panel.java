package transportbench.plot;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Shape;
import java.awt.Stroke;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import transportbench.base.Numbers;
import transportbench.field.Bounds;
import transportbench.field.Field;
import transportbench.field.Line;

/** One field in a rectangle of a figure, with what is drawn over and around it. */
record Panel(Pen pen, Rectangle2D frame, Bounds window) {
    private static final double TICK_SPACING = 44;
    private static final Stroke DASHED =
            new BasicStroke(1, BasicStroke.CAP_BUTT, BasicStroke.JOIN_MITER, 1, new float[] {4, 4}, 0);
    private static final Color SHADOW = new Color(0xb0000000, true);

    void field(Field field, ColourScale scale, Style.Shading shading) {
        double density = pen.graphics().getTransform().getScaleX();
        int width = (int) Math.max(1, Math.round(frame.getWidth() * density));
        int height = (int) Math.max(1, Math.round(frame.getHeight() * density));
        pen.graphics()
                .drawImage(
                        Raster.of(field, window, scale, shading, width, height),
                        (int) frame.getX(),
                        (int) frame.getY(),
                        (int) frame.getWidth(),
                        (int) frame.getHeight(),
                        null);
        pen.outline(pen.theme().rule(), frame);
    }

    /** Black dashes on white, which show on any colour. */
    void line(Line line) {
        Line2D shape = line.horizontal()
                ? new Line2D.Double(frame.getX(), y(line.position()), frame.getMaxX(), y(line.position()))
                : new Line2D.Double(x(line.position()), frame.getY(), x(line.position()), frame.getMaxY());
        if (frame.intersectsLine(shape)) {
            pen.outline(Color.WHITE, shape);
            pen.graphics().setStroke(DASHED);
            pen.graphics().setColor(SHADOW);
            pen.graphics().draw(shape);
        }
    }

    /** Marks the probe, and gives the value of its cell. */
    void probe(Probe probe, Field field) {
        if (window.contains(probe.x(), probe.y())) {
            pen.outline(SHADOW, new Ellipse2D.Double(x(probe.x()) - 5, y(probe.y()) - 5, 10, 10));
            Shape ring = new Ellipse2D.Double(x(probe.x()) - 4, y(probe.y()) - 4, 8, 8);
            pen.outline(Color.WHITE, ring);
            if (probe.pinned()) {
                pen.fill(SHADOW, new Ellipse2D.Double(x(probe.x()) - 1.5, y(probe.y()) - 1.5, 4, 4));
            }
        }
        int cell = field.domain().grid().cellAt(probe.x(), probe.y());
        String value = field.domain().fluid()[cell]
                ? Numbers.significant(field.values()[cell], 5).replace('-', '−')
                : "solid";
        pen.badge(value, frame.getX() + 4, frame.getMaxY() - (y(probe.y()) > frame.getMaxY() - 26 ? 40 : 12));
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
