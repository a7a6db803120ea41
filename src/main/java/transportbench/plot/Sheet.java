package transportbench.plot;

import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.ToIntFunction;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import transportbench.field.Line;
import transportbench.field.Quantity;
import transportbench.study.Comparison;
import transportbench.task.Task;
import transportbench.train.Run;

/** A whole comparison on one page: a title, the contours, the near-wall pressure and a cut. */
public record Sheet(Contours contours, Camera camera, Line wall, Line cut, ToIntFunction<Run> series)
        implements Figure {
    private static final Theme THEME = Theme.LIGHT;
    private static final double LEAST_WIDTH = 760;
    private static final double COLUMN_WIDTH = 274;
    private static final double SIDE_MARGINS = 150;
    private static final double TITLE_HEIGHT = 36;
    private static final double CONTOUR_MARGINS = 92;
    private static final double PANEL_WIDTH = 260;
    private static final double CHART_HEIGHT = 260;
    private static final double PIXELS_PER_UNIT = 2;

    public byte[] png() {
        double width = Math.max(LEAST_WIDTH, SIDE_MARGINS + COLUMN_WIDTH * contours.values.size());
        double contourHeight = CONTOUR_MARGINS
                + Math.ceil(2 * PANEL_WIDTH / contours.projection().aspect());
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ImageOutputStream stream = new MemoryCacheImageOutputStream(bytes)) {
            ImageIO.write(render(width, TITLE_HEIGHT + contourHeight + CHART_HEIGHT, PIXELS_PER_UNIT), "png", stream);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    @Override
    public void draw(Graphics2D graphics, double width, double height) {
        Comparison comparison = contours.comparison();
        Task task = comparison.task();
        Pen pen = new Pen(graphics, THEME);
        pen.fill(THEME.background(), new Rectangle2D.Double(0, 0, width + 1, height + 1));
        String title = "%s, %s (%s): %s"
                .formatted(
                        task.title(),
                        task.describe(comparison.reference().conditions()),
                        comparison.standing(),
                        contours.quantity().title());
        pen.text(title, Pen.BOLD, THEME.ink(), width / 2, TITLE_HEIGHT / 2, Pen.CENTRE);
        double chartTop = height - CHART_HEIGHT;
        place(
                graphics,
                new ContourFigure(contours, camera, null, List.of(), series, THEME),
                new Rectangle2D.Double(0, TITLE_HEIGHT, width, chartTop - TITLE_HEIGHT));
        chart(
                pen,
                "Near-wall pressure: " + wall.title(),
                task.quantity(task.pressureField()),
                wall,
                new Rectangle2D.Double(8, chartTop, width / 2 - 16, CHART_HEIGHT - 6));
        chart(
                pen,
                cut.title(),
                contours.quantity(),
                cut,
                new Rectangle2D.Double(width / 2 + 8, chartTop, width / 2 - 16, CHART_HEIGHT - 6));
    }

    private void chart(Pen pen, String title, Quantity quantity, Line line, Rectangle2D area) {
        pen.text(title, Pen.BOLD, THEME.ink(), area.getCenterX(), area.getY() + 14, Pen.CENTRE);
        place(
                pen.graphics(),
                LineChart.profiles(contours.comparison(), quantity, line, series, THEME),
                new Rectangle2D.Double(area.getX(), area.getY() + 24, area.getWidth(), area.getHeight() - 24));
    }

    private static void place(Graphics2D graphics, Figure figure, Rectangle2D area) {
        Graphics2D moved = (Graphics2D) graphics.create();
        moved.translate(area.getX(), area.getY());
        figure.draw(moved, area.getWidth(), area.getHeight());
        moved.dispose();
    }
}
