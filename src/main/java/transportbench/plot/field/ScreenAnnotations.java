package transportbench.plot.field;

import java.awt.Color;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.awt.geom.RoundRectangle2D;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import transportbench.plot.core.ColourBar;
import transportbench.plot.core.ColourLegend;
import transportbench.plot.core.Painter;
import transportbench.task.Task;

/** Draws the headings inside the panels, and as little as possible around them, so that the flow gets the screen. */
record ScreenAnnotations(Painter painter, ContourData contours, PanelStyle style) implements PanelAnnotations {
    private static final double INSET = 4;
    private static final double PADDING = 6;
    private static final double HEADING_HEIGHT = 21;
    private static final double MAX_BAR_LENGTH = 170;

    /** The distance from a panel's top to the lower edge of its heading. */
    static final double HEADING_BOTTOM = INSET + HEADING_HEIGHT;

    @Override
    public double drawHeading(PanelContent content, Rectangle2D frame, double anchor, String range) {
        PanelContent.Heading heading = content.heading();
        double room = frame.getWidth() / (anchor == Painter.CENTRE ? 1 : 2) - 2 * (INSET + PADDING);
        String title = painter.truncate(heading.title(), Painter.BOLD, room);
        double titleWidth = painter.width(title, Painter.BOLD);
        String subtitle = subtitles(content, range)
                .filter(text -> titleWidth + PADDING + painter.width(text, Painter.SMALL) <= room)
                .findFirst()
                .orElse("");
        double width =
                2 * PADDING + titleWidth + (subtitle.isEmpty() ? 0 : PADDING + painter.width(subtitle, Painter.SMALL));
        double left = anchor == Painter.RIGHT ? frame.getMaxX() - INSET - width : frame.getX() + INSET;
        double middle = frame.getY() + INSET + HEADING_HEIGHT / 2;
        drawBox(left, frame.getY() + INSET, width, HEADING_HEIGHT);
        painter.text(title, Painter.BOLD, heading.titleColour(painter.theme()), left + PADDING, middle, Painter.LEFT);
        painter.smallText(subtitle, left + 2 * PADDING + titleWidth, middle, Painter.LEFT);
        return HEADING_BOTTOM;
    }

    /** Returns the texts that may follow a panel's title, from the longest to the shortest. */
    private Stream<String> subtitles(PanelContent content, String range) {
        PanelContent.Heading heading = content.heading();
        if (content.row() == 0) {
            return Stream.of(heading.subtitle(), heading.shortSubtitle());
        }
        if (content.isBand()) {
            return Stream.of((heading.subtitle() + " " + range).strip(), range);
        }
        String kind = contours.errorHeading.title().toLowerCase(Locale.ROOT);
        return range.isEmpty()
                ? Stream.of(kind + ": " + contours.errorHeading.subtitle(), kind)
                : Stream.of(kind + " " + range, range);
    }

    @Override
    public void drawAxes(List<ContourPanel> leftPanels, List<ContourPanel> bottomPanels) {
        if (style == PanelStyle.PRESENTER) {
            return;
        }
        Task task = contours.comparison().task();
        leftPanels.forEach(panel -> panel.drawYAxis(contours.projection().yLabel(task)));
        bottomPanels.forEach(ContourPanel::drawXTicks);
        Rectangle2D last = bottomPanels.get(bottomPanels.size() - 1).frame();
        painter.textToFit(
                contours.projection().xLabel(task),
                Painter.PLAIN,
                painter.theme().foreground(),
                new Point2D.Double(last.getMaxX() + 10, last.getMaxY() + 11),
                ColourBar.WIDTH - 12,
                Painter.LEFT);
    }

    @Override
    public void drawKey(ColourLegend key, PanelGrid grid, int row) {
        Rectangle2D panel = grid.rowEnd(row);
        if (!(key instanceof ColourBar bar)) {
            drawListKey(key, panel);
        } else if (style == PanelStyle.WINDOW) {
            bar.draw(painter, panel);
        } else {
            double length = Math.min(MAX_BAR_LENGTH, panel.getWidth() - 2 * (INSET + PADDING));
            double left = panel.getMaxX() - INSET - 2 * PADDING - length;
            double top = panel.getMaxY() - INSET - ColourBar.HORIZONTAL_HEIGHT - 2;
            drawBox(left, top, length + 2 * PADDING, ColourBar.HORIZONTAL_HEIGHT + 2);
            bar.drawHorizontal(painter, left + PADDING, top + INSET, length);
        }
    }

    /** Draws a key that lists its colours beneath a title, which on a page stands above the panel's top. */
    private void drawListKey(ColourLegend key, Rectangle2D panel) {
        double left = panel.getMaxX() - (style == PanelStyle.PRESENTER ? key.width() : 0);
        drawBox(left + 1, panel.getY(), key.width(), panel.getHeight());
        key.draw(
                painter,
                new Rectangle2D.Double(left, panel.getY() + HEADING_HEIGHT, 0, panel.getHeight() - HEADING_HEIGHT));
    }

    private void drawBox(double left, double top, double width, double height) {
        painter.fill(
                new Color(painter.theme().background().getRGB() & 0xe8ffffff, true),
                new RoundRectangle2D.Double(left, top, width, height, 6, 6));
    }
}
