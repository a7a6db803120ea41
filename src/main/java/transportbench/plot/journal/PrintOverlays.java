package transportbench.plot.journal;

import java.awt.Color;
import java.awt.Shape;
import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import transportbench.compare.view.ColourOptions;
import transportbench.compare.view.Layer;
import transportbench.compare.view.VelocityViewOptions;
import transportbench.field.Bounds;
import transportbench.field.Domain;
import transportbench.field.GridIndex;
import transportbench.field.ProfilePath;
import transportbench.field.SamplePoint;
import transportbench.plot.field.ContourView;
import transportbench.plot.field.PanelContent;
import transportbench.plot.grid.CellEdges;
import transportbench.plot.grid.Projection;
import transportbench.plot.journal.text.PrintText;

/**
 * The lines and points that a view's layers put on contour panels.
 *
 * @param pinned whether the points of the velocity distributions are marked
 */
record PrintOverlays(ContourView contourView, Bounds region, boolean pinned) {
    private static final Color BODY = new Color(0xc8c8c8);
    private static final PrintPen REFERENCE_SHOCK = PrintPen.line(Color.BLACK, 0.7);
    private static final PrintPen PREDICTED_SHOCK = PrintPen.line(new Color(0xd55e00), 0.9, 2.4, 1.4);
    private static final PrintPen WALL = PrintPen.line(Color.BLACK, 0.8, 0.8, 1.2);
    private static final PrintPen CUT = PrintPen.line(Color.BLACK, 0.7, 4.5, 1.3, 1.0, 1.3);
    private static final PrintPen CELL_EDGES = PrintPen.line(Color.GRAY, 0.25);

    /** The most cell edges along each axis of a panel. More would only darken the field. */
    private static final int MAX_EDGES = 32;

    /** A named line, in the projection's coordinates. */
    private record Overlay(String name, PrintPen pen, boolean edged, Shape shape) {}

    void draw(PrintCanvas canvas, PrintFrame frame, PanelContent content) {
        drawBoundaries(canvas, frame, content.field().domain());
        List<Overlay> overlays = overlays(content);
        // All white edges go beneath all lines, so that a predicted shock does not hide the reference's.
        overlays.stream()
                .filter(Overlay::edged)
                .forEach(overlay -> overlay.pen().edge().drawLine(canvas, frame.place(overlay.shape())));
        overlays.forEach(overlay -> overlay.pen().drawLine(canvas, frame.place(overlay.shape())));
        if (content.flow() == 0) {
            PrintLabels.draw(canvas, frame, projection(), contourView.view().labels());
        }
        List<SamplePoint> pins = contourView.view().velocities().pins();
        for (int k = 0; pinned && content.flow() == 0 && k < pins.size(); k++) {
            Point2D place = projection().project(pins.get(k).x(), pins.get(k).y());
            if (region.contains(place.getX(), place.getY())) {
                drawPin(canvas, frame.box(), frame.point(place.getX(), place.getY()), VelocityViewOptions.letter(k));
            }
        }
    }

    /** Returns an entry for each kind of line on these panels. */
    Stream<PrintLegend.Entry> legend(List<PanelContent> contents) {
        Map<String, PrintPen> pens = new LinkedHashMap<>();
        contents.forEach(
                content -> overlays(content).forEach(overlay -> pens.putIfAbsent(overlay.name(), overlay.pen())));
        return pens.entrySet().stream()
                .map(pen -> pen.getValue()
                        .entry(pen.getKey(), pen.getValue().colour().equals(Color.WHITE) ? Color.GRAY : Color.WHITE));
    }

    private List<Overlay> overlays(PanelContent content) {
        List<Layer> layers = contourView.view().layers();
        List<Overlay> overlays = new ArrayList<>();
        if (layers.contains(Layer.GRID)) {
            overlays.add(new Overlay(
                    "Cell edges", CELL_EDGES, false, CellEdges.of(projection(), region, MAX_EDGES, MAX_EDGES)));
        }
        Color ink = content.scale().isDark() ? Color.WHITE : Color.BLACK;
        Iterator<PrintPen> pens = List.of(
                        PrintPen.line(ink, 0.35),
                        PrintPen.line(ink, 0.5, 2.5, 1.2),
                        PrintPen.line(ink, 0.6, 0.6, 1.0),
                        PrintPen.line(ink, 0.25))
                .iterator();
        content.overlayLines()
                .forEach((layer, lines) -> overlays.add(new Overlay(layer.title(), pens.next(), false, lines)));
        contourView.findings().filter(findings -> layers.contains(Layer.SHOCKS)).ifPresent(findings -> {
            overlays.add(new Overlay("Reference shock", REFERENCE_SHOCK, true, lines(findings.fronts())));
            if (content.flow() > 0 && !findings.inspections().isEmpty()) {
                overlays.add(new Overlay(
                        "Predicted shock",
                        PREDICTED_SHOCK,
                        true,
                        lines(findings.inspections().get(content.flow() - 1).fronts())));
            }
        });
        if (layers.contains(Layer.PROFILES) && content.flow() == 0) {
            overlays.add(new Overlay("Wall profile", WALL, true, path(contourView.wallPath(), content)));
            overlays.add(new Overlay("Cut", CUT, true, path(contourView.cutPath(), content)));
        }
        overlays.removeIf(overlay -> overlay.shape().getPathIterator(null).isDone());
        return overlays;
    }

    private void drawBoundaries(PrintCanvas canvas, PrintFrame frame, Domain domain) {
        boolean curved = projection() instanceof Projection.Curvilinear;
        if (projection() instanceof Projection.Curvilinear mesh) {
            // Without its outer edge, a small error could not be told from the paper around the grid.
            PrintPen.line(Color.GRAY, 0.35)
                    .drawLine(canvas, frame.place(mesh.outline().sides()));
            PrintPen.line(Color.BLACK, 1).drawLine(canvas, frame.place(mesh.bareWalls()));
        }
        projection().body(domain).map(frame::place).ifPresent(outline -> {
            if (curved || contourView.contours().shading != ColourOptions.Shading.CELLS) {
                canvas.fill(BODY, outline);
            }
            PrintPen.line(Color.BLACK, 0.35).drawLine(canvas, outline);
        });
    }

    /** Draws a point, with its letter on the side that faces the middle of the panel. */
    private static void drawPin(PrintCanvas canvas, Rectangle2D box, Point2D pin, String letter) {
        Point2D label = new Point2D.Double(
                pin.getX() + (pin.getX() > box.getCenterX() ? -6.5 : 6.5),
                pin.getY() + (pin.getY() > box.getCenterY() ? -6.5 : 6.5));
        canvas.fill(Color.WHITE, PrintPen.Marker.CIRCLE.at(label, 4.4));
        PrintText text = PrintText.plain(letter);
        canvas.smallText(text, label.getX() - text.width(PrintText.SMALL) / 2, label.getY());
        new PrintPen(Color.BLACK, 1, List.of(), PrintPen.Marker.CIRCLE).drawMarker(canvas, pin);
    }

    private Shape path(ProfilePath path, PanelContent content) {
        return projection().line(path.in(content.field().domain()));
    }

    private Shape lines(List<List<GridIndex>> lines) {
        Path2D all = new Path2D.Double();
        lines.forEach(line -> all.append(projection().line(line), false));
        return all;
    }

    private Projection projection() {
        return contourView.contours().projection();
    }
}
