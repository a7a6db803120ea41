package transportbench.plot;

import java.awt.Color;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Rectangle2D;

/** The small shapes that panels and legends share. Each is centred on a point of the figure. */
final class Symbols {
    static final double SAMPLE_RADIUS = 1.8;
    static final double PIN_RADIUS = 2.6;

    private Symbols() {}

    static void probe(Pen pen, double x, double y, boolean pinned) {
        pen.outline(Panel.SHADOW, circle(x, y, 5));
        pen.outline(Color.WHITE, circle(x, y, 4));
        if (pinned) {
            pen.fill(Panel.SHADOW, circle(x, y, 1.5));
        }
    }

    static void dot(Pen pen, double x, double y, double radius) {
        white(pen, circle(x, y, radius));
    }

    static void handle(Pen pen, double x, double y) {
        white(pen, new Rectangle2D.Double(x - 3, y - 3, 6, 6));
    }

    static void swatch(Pen pen, Color colour, double x, double y) {
        Shape square = new Rectangle2D.Double(x - 5, y - 5, 10, 10);
        pen.fill(colour, square);
        pen.outline(pen.theme().rule(), square);
    }

    private static void white(Pen pen, Shape shape) {
        pen.fill(Color.WHITE, shape);
        pen.outline(Panel.SHADOW, shape);
    }

    private static Shape circle(double x, double y, double radius) {
        return new Ellipse2D.Double(x - radius, y - radius, 2 * radius, 2 * radius);
    }
}
