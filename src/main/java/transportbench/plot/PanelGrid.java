package transportbench.plot;

import java.awt.geom.Rectangle2D;
import java.util.Optional;
import java.util.stream.IntStream;

/** Where the panels of a contour figure stand: a column per flow, values above errors, at the projection's shape. */
public final class PanelGrid {
    private static final double LEFT_MARGIN = 52;
    private static final double TOP_MARGIN = 42;
    private static final double BOTTOM_MARGIN = 36;
    private static final double GAP = 14;
    private static final double LEAST_WIDTH = 24;

    /** A place in a panel, as shares of it from its lower left corner. */
    public record Place(double across, double up) {}

    private final int columns;
    private final int rows;
    private final double left;
    private final double top;
    private final double panelWidth;
    private final double panelHeight;

    public PanelGrid(Contours contours, double width, double height) {
        columns = contours.values.size();
        rows = columns > 1 ? 2 : 1;
        double aspect = contours.projection().aspect();
        double freeWidth = width - LEFT_MARGIN - ColourBar.WIDTH - GAP * (columns - 1);
        double freeHeight = height - TOP_MARGIN - BOTTOM_MARGIN - GAP * (rows - 1);
        panelWidth = Math.floor(Math.max(LEAST_WIDTH, Math.min(freeWidth / columns, freeHeight / rows * aspect)));
        panelHeight = Math.floor(panelWidth / aspect);
        left = Math.floor(LEFT_MARGIN + Math.max(0, freeWidth - columns * panelWidth) / 2);
        top = Math.floor(TOP_MARGIN + Math.max(0, freeHeight - rows * panelHeight) / 2);
    }

    public double panelWidth() {
        return panelWidth;
    }

    public double panelHeight() {
        return panelHeight;
    }

    /** The place under a point of the figure, if that is in a panel. The reference has no error panel. */
    public Optional<Place> placeAt(double x, double y) {
        return IntStream.range(0, rows * columns)
                .filter(k -> k != columns)
                .mapToObj(k -> panel(k / columns, k % columns))
                .filter(panel -> panel.contains(x, y))
                .map(panel -> new Place((x - panel.getX()) / panelWidth, (panel.getMaxY() - y) / panelHeight))
                .findFirst();
    }

    public Rectangle2D panel(int row, int column) {
        return new Rectangle2D.Double(
                left + column * (panelWidth + GAP), top + row * (panelHeight + GAP), panelWidth, panelHeight);
    }
}
