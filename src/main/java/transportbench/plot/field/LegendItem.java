package transportbench.plot.field;

import org.jspecify.annotations.Nullable;
import transportbench.compare.view.Layer;

/** The things on a contour figure that its colour bars do not explain, in the legend's order. */
enum LegendItem {
    INVALID("Not a number", null),
    NOT_POSITIVE("Zero or below", null),
    BODY("Body", null),
    REFERENCE_SHOCK("Reference shock", Layer.SHOCKS),
    PREDICTED_SHOCK("Predicted shock", Layer.SHOCKS),
    WALL("Wall profile", Layer.PROFILES),
    CUT("Cut", Layer.PROFILES),
    ISOLINES("Isolines", Layer.ISOLINES),
    STREAMLINES("Streamlines", Layer.STREAMLINES),
    HEAT_LINES("Heat lines", Layer.HEAT_LINES),
    DISPLACEMENT("Displaced grid", Layer.DISPLACEMENT),
    GRID("Cell edges", Layer.GRID),
    SAMPLE("Sampled point", null),
    PIN("Pinned point", null),
    PROBE("Probe", null);

    final String title;
    /** The layer that draws this mark, or null if no layer does. */
    final @Nullable Layer layer;

    LegendItem(String title, @Nullable Layer layer) {
        this.title = title;
        this.layer = layer;
    }
}
