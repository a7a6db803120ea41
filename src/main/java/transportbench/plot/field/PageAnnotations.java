package transportbench.plot.field;

import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import transportbench.plot.core.ColourLegend;
import transportbench.plot.core.Painter;
import transportbench.task.Task;

/** Draws the headings and axis labels around the panels of an exported contour figure. */
record PageAnnotations(Painter painter, ContourData contours) implements PanelAnnotations {
    @Override
    public double drawHeading(PanelContent content, Rectangle2D frame, double anchor, String range) {
        if (content.row() > 0) {
            String label = ((content.isBand() ? content.heading().title() + ": half-width " : "") + range).strip();
            if (label.isEmpty()) {
                return 0;
            }
            painter.badge(label, frame.getX() + 4, frame.getY() + 12, Painter.LEFT);
            return Painter.BADGE_HEIGHT;
        }
        PanelContent.Heading heading = content.heading();
        double x = frame.getX() + anchor * frame.getWidth();
        double maxWidth = anchor == Painter.CENTRE ? frame.getWidth() + 6 : frame.getWidth() / 2 - 4;
        painter.textToFit(
                heading.title(),
                Painter.BOLD,
                heading.titleColour(painter.theme()),
                new Point2D.Double(x, frame.getY() - 27),
                maxWidth,
                anchor);
        String subtitle = painter.width(heading.subtitle(), Painter.SMALL) > maxWidth
                ? heading.shortSubtitle()
                : heading.subtitle();
        // The reference's subtitle gives the flow conditions, and may extend into the y axis's margin.
        double overflow = heading.colour().isEmpty() && anchor == Painter.CENTRE
                ? Math.max(0, Math.min(x - maxWidth / 2, painter.width(subtitle, Painter.SMALL) - maxWidth))
                : 0;
        painter.textToFit(
                subtitle,
                Painter.SMALL,
                painter.theme().muted(),
                new Point2D.Double(x - overflow / 2, frame.getY() - 11),
                maxWidth + overflow,
                anchor);
        return 0;
    }

    @Override
    public void drawAxes(List<ContourPanel> leftPanels, List<ContourPanel> bottomPanels) {
        Task task = contours.comparison().task();
        leftPanels.forEach(panel -> panel.drawYAxis(contours.projection().yLabel(task)));
        bottomPanels.forEach(panel -> panel.drawXAxis(contours.projection().xLabel(task)));
    }

    @Override
    public void drawKey(ColourLegend key, PanelGrid grid, int row) {
        key.draw(painter, grid.rowEnd(row));
        if (row > 0) {
            if (contours.panelContents.stream().noneMatch(content -> content.row() == row && content.column() == 0)) {
                drawErrorCaption(grid.panel(row, 0));
            }
        }
    }

    /** Labels the row of errors. The label goes beneath the reference, which has no error panel. */
    private void drawErrorCaption(Rectangle2D area) {
        PanelContent.Heading heading = contours.errorHeading;
        double y = Math.max(area.getCenterY() - 6, area.getY() + 28);
        double maxWidth = area.getMaxX() - 2;
        painter.textToFit(
                heading.title(),
                Painter.BOLD,
                painter.theme().foreground(),
                new Point2D.Double(area.getMaxX(), y),
                maxWidth,
                Painter.RIGHT);
        painter.textToFit(
                heading.subtitle(),
                Painter.SMALL,
                painter.theme().muted(),
                new Point2D.Double(area.getMaxX(), y + 15),
                maxWidth,
                Painter.RIGHT);
    }
}
