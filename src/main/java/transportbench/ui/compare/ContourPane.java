package transportbench.ui.compare;

import java.util.List;
import java.util.Optional;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.input.GestureEvent;
import javafx.scene.input.MouseEvent;
import transportbench.field.Bounds;
import transportbench.field.Line;
import transportbench.plot.Camera;
import transportbench.plot.ContourFigure;
import transportbench.plot.Figure;
import transportbench.plot.PanelGrid;
import transportbench.plot.Probe;
import transportbench.ui.common.Controls;
import transportbench.ui.common.FigureView;

/**
 * The contour panels. The wheel zooms, a drag pans, the pointer probes, a click pins the probe and a double click
 * resets the view.
 */
final class ContourPane extends FigureView {
    private static final double ZOOM_PER_PIXEL = 0.005;

    private final CompareModel model;
    private Optional<Point2D> dragged = Optional.empty();

    ContourPane(CompareModel model) {
        this.model = model;
        setId("contours");
        Controls.follow(
                this::refresh,
                model.shown,
                model.camera,
                model.probe,
                model.showLines,
                model.wall,
                model.cut,
                model.theme);
        setOnScroll(event -> zoom(Math.exp(ZOOM_PER_PIXEL * event.getDeltaY()), event));
        setOnZoom(event -> zoom(event.getZoomFactor(), event));
        setOnMouseMoved(this::hover);
        setOnMouseExited(event -> model.probe.set(model.probe.get().filter(Probe::pinned)));
        setOnMousePressed(event ->
                dragged = placeAt(event.getX(), event.getY()).map(place -> new Point2D(event.getX(), event.getY())));
        setOnMouseDragged(this::pan);
        setOnMouseClicked(this::click);
    }

    private void refresh() {
        List<Line> lines = model.showLines.get() ? List.of(model.wall.get(), model.cut.get()) : List.of();
        show(model.shown
                .get()
                .<Figure>map(now -> new ContourFigure(
                        now.contours(),
                        model.camera.get(),
                        model.probe.get().orElse(null),
                        lines,
                        now.series(),
                        model.theme.getValue()))
                .orElse(Figure.BLANK));
    }

    private void zoom(double factor, GestureEvent event) {
        placeAt(event.getX(), event.getY())
                .ifPresent(place -> model.camera.set(model.camera.get().zoomed(factor, place.across(), place.up())));
    }

    private void pan(MouseEvent event) {
        dragged.ifPresent(from -> panels().ifPresent(panels -> model.camera.set(model.camera
                .get()
                .panned(
                        (event.getX() - from.getX()) / panels.panelWidth(),
                        (from.getY() - event.getY()) / panels.panelHeight()))));
        dragged = dragged.map(from -> new Point2D(event.getX(), event.getY()));
    }

    private void hover(MouseEvent event) {
        setCursor(placeAt(event.getX(), event.getY()).isPresent() ? Cursor.CROSSHAIR : Cursor.DEFAULT);
        if (!pinned()) {
            model.probe.set(probeAt(event, false));
        }
    }

    private void click(MouseEvent event) {
        if (event.isStillSincePress()) {
            // The two clicks of a double click leave the probe as pinned as it was.
            model.probe.set(probeAt(event, !pinned()));
            if (event.getClickCount() == 2) {
                model.camera.set(Camera.WHOLE);
            }
        }
    }

    private boolean pinned() {
        return model.probe.get().filter(Probe::pinned).isPresent();
    }

    private Optional<Probe> probeAt(MouseEvent event, boolean pinned) {
        return model.shown.get().map(now -> now.contours().projection()).flatMap(projection -> {
            Bounds window = model.camera.get().window(projection.bounds());
            return placeAt(event.getX(), event.getY())
                    .flatMap(place -> projection.inGrid(
                            window.left() + place.across() * window.width(),
                            window.bottom() + place.up() * window.height()))
                    .map(point -> new Probe(point.getX(), point.getY(), pinned));
        });
    }

    private Optional<PanelGrid.Place> placeAt(double x, double y) {
        return panels().flatMap(panels -> panels.placeAt(x, y));
    }

    private Optional<PanelGrid> panels() {
        return model.shown.get().map(now -> new PanelGrid(now.contours(), getWidth(), getHeight()));
    }
}
