package transportbench.plot.field;

import java.awt.Color;
import java.awt.geom.Path2D;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import transportbench.compare.view.Layer;
import transportbench.field.Field;
import transportbench.model.uncertainty.Band;
import transportbench.plot.core.ColourBar;
import transportbench.plot.core.ColourLegend;
import transportbench.plot.core.ColourScale;
import transportbench.plot.core.Theme;

/**
 * The content of one contour panel. A wipe has two contents at the same row and column.
 *
 * @param flow 0 for the reference, and from 1 for the predictions
 * @param readout gives the probe's text for a fluid cell
 * @param overlayLines the isolines, streamlines and heat lines, in the projection's coordinates
 */
public record PanelContent(
        int row,
        int column,
        int flow,
        Heading heading,
        Field field,
        ColourScale scale,
        ColourLegend key,
        IntFunction<String> readout,
        Map<Layer, Path2D> overlayLines) {
    /**
     * A panel's title and subtitle. On a page, an error panel shows them only when it is drawn alone.
     *
     * @param shortSubtitle replaces a subtitle that does not fit
     * @param colour the index of the run's colour in the theme, or empty for the text colour
     */
    public record Heading(String title, String subtitle, String shortSubtitle, OptionalInt colour) {
        Heading(String title, String subtitle, OptionalInt colour) {
            this(title, subtitle, subtitle, colour);
        }

        Color titleColour(Theme theme) {
            return colour.isPresent() ? Theme.seriesColour(colour.getAsInt()) : theme.foreground();
        }
    }

    /** Returns a copy in the first row and column, for a figure with only this panel. */
    PanelContent asSinglePanel() {
        return new PanelContent(
                0,
                0,
                flow,
                heading,
                field,
                scale,
                row == 0 ? key : new ColourBar(scale, heading.subtitle()),
                readout,
                overlayLines);
    }

    /** Returns whether the panel shows the half-width of a run's band. */
    public boolean isBand() {
        return row == 1 && heading.title().endsWith(Band.TITLE);
    }
}
