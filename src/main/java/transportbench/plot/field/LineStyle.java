package transportbench.plot.field;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Shape;
import java.awt.Stroke;
import java.util.List;
import transportbench.compare.view.Layer;
import transportbench.plot.core.Painter;
import transportbench.plot.grid.FieldRasteriser;

/** The style of a line over a field and in the legend. A halo beneath the line keeps it visible on any colour. */
record LineStyle(Color colour, Stroke stroke, Color halo, Stroke haloStroke) {
    private static final Color LIGHT = new Color(0xd0ffffff, true);
    private static final Color FAINT_LIGHT = new Color(0x40ffffff, true);
    private static final Color FAINT_DARK = new Color(0x60000000, true);
    private static final Color TRANSPARENT = new Color(0, true);
    private static final Stroke FINE = new BasicStroke(0.7f);
    /** Strokes for the first, second and third kind of line in one panel. */
    private static final List<Stroke> FIELD_LINES = List.of(FINE, dashed(1.1f, 6, 3), dashed(1.3f, 1.5f, 2.5f));

    static final LineStyle GRID = new LineStyle(new Color(0x70808080, true), FINE, TRANSPARENT, FINE);
    static final LineStyle SOLID_WALL = new LineStyle(
            new Color(FieldRasteriser.SOLID),
            new BasicStroke(3, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND),
            TRANSPARENT,
            FINE);
    static final LineStyle WALL = new LineStyle(Color.BLACK, dashed(1.5f, 1.5f, 2), Color.WHITE, new BasicStroke(1.5f));
    static final LineStyle CUT =
            new LineStyle(Color.BLACK, dashed(1.5f, 7, 2.5f, 1.5f, 2.5f), Color.WHITE, new BasicStroke(1.5f));

    static LineStyle shock(Color colour) {
        return new LineStyle(
                colour,
                new BasicStroke(1.4f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND),
                LIGHT,
                new BasicStroke(2.8f, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
    }

    /** Returns the style of a panel's isolines, streamlines, heat lines or displaced grid. */
    static LineStyle of(Layer layer, PanelContent content) {
        Stroke stroke = layer == Layer.DISPLACEMENT
                ? FINE
                : FIELD_LINES.get(List.copyOf(content.overlayLines().keySet()).indexOf(layer));
        boolean dark = content.scale().isDark();
        return new LineStyle(
                dark ? LIGHT : ContourPanel.SHADOW, stroke, dark ? FAINT_DARK : FAINT_LIGHT, new BasicStroke(1.6f));
    }

    private static Stroke dashed(float width, float... dashesAndGaps) {
        return new BasicStroke(width, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, dashesAndGaps, 0);
    }

    void draw(Painter painter, Shape line) {
        if (halo.getAlpha() > 0) {
            painter.stroke(halo, haloStroke, line);
        }
        painter.stroke(colour, stroke, line);
    }
}
