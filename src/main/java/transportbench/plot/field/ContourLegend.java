package transportbench.plot.field;

import java.awt.Color;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import transportbench.compare.view.Probe;
import transportbench.field.ProfilePath;
import transportbench.plot.core.ColourScale;
import transportbench.plot.core.Painter;
import transportbench.plot.grid.FieldRasteriser;

/** The legend beneath a contour figure's panels, which names every mark on them. */
record ContourLegend(VisibleLegendItems marks) {
    private static final double LINE_HEIGHT = 15;
    private static final double MARGIN = 8;
    private static final double SAMPLE_WIDTH = 20;
    private static final double GAP = 12;
    /** Assumed width of a letter, since the panels are laid out before any graphics context can measure text. */
    private static final double LETTER_WIDTH = 6.4;

    private static final Color DARK_BACKGROUND = new Color(0x3b528b);
    private static final Color LIGHT_BACKGROUND = new Color(0xeaeef2);

    /**
     * Returns the height for all the marks that may appear, so that the panels do not move when the probe or the shocks
     * are added.
     */
    static double height(ContourData contours, double width) {
        return LINE_HEIGHT * lines(VisibleLegendItems.possible(contours), width).size();
    }

    private static List<List<LegendItem>> lines(Collection<LegendItem> marks, double width) {
        List<List<LegendItem>> lines = new ArrayList<>();
        double remaining = 0;
        for (LegendItem mark : marks) {
            double entryWidth = SAMPLE_WIDTH + 4 + maxLabelWidth(mark) + GAP;
            if (entryWidth > remaining) {
                lines.add(new ArrayList<>());
                remaining = width - 2 * MARGIN + GAP;
            }
            lines.get(lines.size() - 1).add(mark);
            remaining -= entryWidth;
        }
        return lines;
    }

    private static double maxLabelWidth(LegendItem mark) {
        return LETTER_WIDTH * mark.title.length() + 4;
    }

    /**
     * Draws the legend.
     *
     * @param anchor {@link Painter#CENTRE} or {@link Painter#RIGHT}, for where its lines stand in the figure
     */
    void draw(Painter painter, double top, double width, double anchor) {
        double y = top + LINE_HEIGHT / 2;
        for (List<LegendItem> line : lines(marks.current(), width)) {
            double lineWidth =
                    line.stream().mapToDouble(mark -> entryWidth(painter, mark)).sum() - GAP;
            double x = Math.floor(MARGIN + anchor * (width - 2 * MARGIN - lineWidth));
            for (LegendItem mark : line) {
                drawSample(painter, mark, x, y);
                Point2D position = new Point2D.Double(x + SAMPLE_WIDTH + 4, y);
                painter.textToFit(
                        mark.title,
                        Painter.SMALL,
                        painter.theme().foreground(),
                        position,
                        maxLabelWidth(mark),
                        Painter.LEFT);
                x += entryWidth(painter, mark);
            }
            y += LINE_HEIGHT;
        }
    }

    private static double entryWidth(Painter painter, LegendItem mark) {
        return SAMPLE_WIDTH + 4 + Math.min(maxLabelWidth(mark), painter.width(mark.title, Painter.SMALL)) + GAP;
    }

    /** Draws a sample of the mark, on a patch of colour like a panel's. */
    private void drawSample(Painter painter, LegendItem mark, double left, double y) {
        double middle = left + SAMPLE_WIDTH / 2;
        Line2D line = new Line2D.Double(left + 1, y, left + SAMPLE_WIDTH - 1, y);
        PanelContent content = marks.contents().get(0);
        painter.fill(background(mark), new Rectangle2D.Double(left, y - 6, SAMPLE_WIDTH, 12));
        Probe probe = marks.contourView().view().probe();
        switch (mark) {
            case INVALID, NOT_POSITIVE, BODY -> {}
            case REFERENCE_SHOCK -> LineStyle.shock(Color.BLACK).draw(painter, line);
            case PREDICTED_SHOCK -> drawSegments(painter, marks.shockColours(), line);
            case WALL -> LineStyle.WALL.draw(painter, line);
            case CUT -> drawCutSample(painter, line);
            case ISOLINES, STREAMLINES, HEAT_LINES, DISPLACEMENT ->
                LineStyle.of(Objects.requireNonNull(mark.layer), content).draw(painter, line);
            case GRID -> {
                LineStyle.GRID.draw(painter, line);
                LineStyle.GRID.draw(painter, new Line2D.Double(middle, y - 6, middle, y + 6));
            }
            case SAMPLE -> Symbols.dot(painter, middle, y, Symbols.SAMPLE_RADIUS);
            case PIN -> Symbols.dot(painter, middle, y, Symbols.PIN_RADIUS);
            case PROBE -> Symbols.probe(painter, middle, y, probe != null && probe.pinned());
        }
    }

    /** Draws a sample of the cut, with a handle if the user drew the cut. */
    private void drawCutSample(Painter painter, Line2D line) {
        LineStyle.CUT.draw(painter, line);
        if (marks.contourView().cutPath() instanceof ProfilePath.Drawn) {
            Symbols.handle(painter, line.getX2() - 2, line.getY2());
        }
    }

    /** Draws a horizontal line with one segment of equal length per colour. */
    private static void drawSegments(Painter painter, List<Color> colours, Line2D line) {
        double segmentLength = (line.getX2() - line.getX1()) / colours.size();
        for (int k = 0; k < colours.size(); k++) {
            painter.fill(
                    colours.get(k),
                    new Rectangle2D.Double(line.getX1() + k * segmentLength, line.getY1() - 1.25, segmentLength, 2.5));
        }
    }

    private Color background(LegendItem mark) {
        return switch (mark) {
            case INVALID -> new Color(ColourScale.INVALID);
            case NOT_POSITIVE -> new Color(ColourScale.NOT_POSITIVE);
            case BODY -> new Color(FieldRasteriser.SOLID);
            case ISOLINES, STREAMLINES, HEAT_LINES, DISPLACEMENT ->
                marks.contents().get(0).scale().isDark() ? DARK_BACKGROUND : LIGHT_BACKGROUND;
            default -> LIGHT_BACKGROUND;
        };
    }
}
