package transportbench.plot;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import transportbench.base.Numbers;
import transportbench.field.Bounds;
import transportbench.study.view.Camera;
import transportbench.study.view.Panels;
import transportbench.task.Task;

/**
 * A display's panels, with one camera, one probe and one range per row.
 *
 * @param only the number of the one panel to draw, or else all
 */
public record ContourFigure(Display display, OptionalInt only, Theme theme) implements Figure {
    private static final double PAGE_PANEL = 260;
    private static final double LONE_PANEL = 420;
    private static final int PAGE_COLUMNS = 4;

    public Contours contours() {
        return display.contours();
    }

    public Camera camera() {
        return display.view().camera();
    }

    /** The width and height that suit a page. */
    Point2D pageSize() {
        boolean lone = only.isPresent() || contours().panels() == 1;
        Point2D size =
                PanelGrid.size(tiles(), contours().projection().aspect(), PAGE_COLUMNS, lone ? LONE_PANEL : PAGE_PANEL);
        return new Point2D.Double(size.getX(), size.getY() + Legend.height(contours(), size.getX()));
    }

    @Override
    public void draw(Graphics2D graphics, double width, double height) {
        Pen pen = new Pen(graphics, theme);
        List<Tile> tiles = tiles();
        Projection projection = contours().projection();
        PanelGrid grid = new PanelGrid(tiles, projection.aspect(), width, height - Legend.height(contours(), width));
        Bounds window = camera().window(projection.bounds());
        double density = graphics.getTransform().getScaleX();
        Raster raster = new Raster(
                projection,
                window,
                contours().shading,
                (int) Math.max(1, Math.round(grid.panelWidth() * density)),
                (int) Math.max(1, Math.round(grid.panelHeight() * density)));
        if (wiping()) {
            wipe(new Panel(pen, grid.panel(0, 0), projection, window), raster);
        } else {
            tiles.forEach(tile -> whole(new Panel(pen, grid.panel(tile), projection, window), tile, raster));
        }
        Task task = contours().comparison().task();
        Map<Integer, Tile> lowest = new TreeMap<>();
        Map<Integer, Key> keys = new TreeMap<>();
        for (Tile tile : wiping() ? tiles.subList(0, 1) : tiles) {
            lowest.put(tile.column(), tile);
            keys.put(tile.row(), tile.key());
            if (grid.startsBand(tile)) {
                new Panel(pen, grid.panel(tile), projection, window).axisLeft(projection.upLabel(task));
            }
        }
        lowest.values()
                .forEach(tile ->
                        new Panel(pen, grid.panel(tile), projection, window).axisBelow(projection.acrossLabel(task)));
        keys.forEach((row, key) -> key.draw(pen, grid.rowEnd(row)));
        if (keys.size() > 1) {
            errorCaption(pen, grid.panel(1, 0));
        }
        new Legend(new VisibleMarks(display, tiles)).draw(pen, grid.foot(), width);
    }

    private boolean wiping() {
        return contours().arrangement() == Panels.Arrangement.WIPE;
    }

    private List<Tile> tiles() {
        return only.isEmpty() || wiping()
                ? contours().tiles
                : List.of(contours().tiles.get(only.getAsInt()).alone());
    }

    private void whole(Panel panel, Tile tile, Raster raster) {
        Rectangle2D frame = panel.frame();
        paint(panel, tile, raster);
        boolean ownRange = tile.row() > 0 && !display.view().panels().sharedErrors();
        if (tile.row() == 0) {
            heading(panel.pen(), tile.heading(), frame.getCenterX(), frame.getY(), frame.getWidth() + 6, Pen.CENTRE);
        } else if (ownRange) {
            String unit = display.view().panels().errors() == Panels.Errors.RELATIVE
                    ? "%"
                    : contours().quantity().unit();
            String range = (tile.scale().low < 0 ? "±" : "≤ ") + Numbers.withUnit(tile.scale().high, unit);
            panel.pen().badge(range, frame.getX() + 4, frame.getY() + 12, Pen.LEFT);
        }
        Optional.ofNullable(display.view().probe())
                .ifPresent(probe -> panel.probe(probe, tile, Pen.LEFT, ownRange ? Pen.BADGE_HEIGHT : 0));
    }

    private void wipe(Panel panel, Raster raster) {
        Rectangle2D frame = panel.frame();
        List<Tile> sides = contours().tiles;
        double divider = frame.getX() + display.view().wipe() * frame.getWidth();
        paint(panel, sides.get(0), raster);
        Graphics2D right = (Graphics2D) panel.pen().graphics().create();
        right.clip(new Rectangle2D.Double(divider, frame.getY(), frame.getMaxX() - divider, frame.getHeight()));
        paint(new Panel(new Pen(right, theme), frame, panel.projection(), panel.window()), sides.get(1), raster);
        right.dispose();
        panel.divider(divider);
        for (int side = 0; side < 2; side++) {
            Tile tile = sides.get(side);
            double anchor = side == 0 ? Pen.LEFT : Pen.RIGHT;
            heading(
                    panel.pen(),
                    tile.heading(),
                    frame.getX() + anchor * frame.getWidth(),
                    frame.getY(),
                    frame.getWidth() / 2 - 4,
                    anchor);
            Optional.ofNullable(display.view().probe()).ifPresent(probe -> panel.probe(probe, tile, anchor, 0));
        }
    }

    private void paint(Panel panel, Tile tile, Raster raster) {
        panel.field(raster.image(tile.field(), tile.scale()), tile.field().domain(), contours().shading);
        new Marks(display).draw(panel, tile);
    }

    private static void heading(Pen pen, Tile.Heading heading, double x, double top, double room, double anchor) {
        Color colour = heading.colour().isPresent()
                ? Theme.colour(heading.colour().getAsInt())
                : pen.theme().ink();
        pen.shrunk(heading.title(), Pen.BOLD, colour, new Point2D.Double(x, top - 27), room, anchor);
        String subtitle = pen.width(heading.subtitle(), Pen.SMALL) > room ? heading.brief() : heading.subtitle();
        // The reference's conditions may reach over the axis's margin.
        double spill = heading.colour().isEmpty() && anchor == Pen.CENTRE
                ? Math.max(0, Math.min(x - room / 2, pen.width(subtitle, Pen.SMALL) - room))
                : 0;
        pen.shrunk(
                subtitle,
                Pen.SMALL,
                pen.theme().muted(),
                new Point2D.Double(x - spill / 2, top - 11),
                room + spill,
                anchor);
    }

    /** Names the lower row, in the place where the reference has no error. */
    private void errorCaption(Pen pen, Rectangle2D place) {
        Tile.Heading heading = contours().errorHeading;
        double y = Math.max(place.getCenterY() - 6, place.getY() + 28);
        double room = place.getMaxX() - 2;
        pen.shrunk(heading.title(), Pen.BOLD, theme.ink(), new Point2D.Double(place.getMaxX(), y), room, Pen.RIGHT);
        pen.shrunk(
                heading.subtitle(),
                Pen.SMALL,
                theme.muted(),
                new Point2D.Double(place.getMaxX(), y + 15),
                room,
                Pen.RIGHT);
    }
}
