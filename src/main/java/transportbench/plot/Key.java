package transportbench.plot;

import java.awt.geom.Rectangle2D;

/** What stands beside a row of panels to say what their colours mean. */
interface Key {
    double width();

    void draw(Pen pen, Rectangle2D beside);
}
