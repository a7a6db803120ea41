package transportbench.plot.journal;

import java.awt.Color;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import transportbench.compare.view.FlowLabel;
import transportbench.plot.core.LabelPlacer;
import transportbench.plot.grid.Projection;
import transportbench.plot.journal.text.PrintText;

/** Draws the labels of flow features on a panel, each in a white box with a line to its point. */
final class PrintLabels {
    private static final double LINE_HEIGHT = 9;
    private static final double PADDING = 1.2;
    private static final PrintPen LEADER = PrintPen.line(Color.BLACK, 0.5);

    private PrintLabels() {}

    static void draw(PrintCanvas canvas, PrintFrame frame, Projection projection, List<FlowLabel> labels) {
        Function<FlowLabel, Point2D> onPage = label -> {
            Point2D projected = projection.project(label.x(), label.y());
            return frame.point(projected.getX(), projected.getY());
        };
        List<FlowLabel> visible = labels.stream()
                .filter(label -> frame.box().contains(onPage.apply(label)))
                .toList();
        LabelPlacer placer = new LabelPlacer(
                frame.box(), LINE_HEIGHT, visible.stream().map(onPage).toList());
        List<Runnable> boxes = new ArrayList<>();
        visible.forEach(label -> {
            Point2D point = onPage.apply(label);
            PrintText text = PrintText.plain(label.text());
            double width = Math.min(text.width(PrintText.SMALL), frame.box().getWidth() - 2 * PADDING);
            Rectangle2D box = placer.place(
                    point, width + 2 * PADDING, PrintCanvas.heightOf(text, PrintText.SMALL, width) + PADDING);
            LEADER.edge().drawLine(canvas, LabelPlacer.leader(point, box));
            LEADER.drawLine(canvas, LabelPlacer.leader(point, box));
            boxes.add(() -> {
                canvas.fill(Color.WHITE, box);
                canvas.paragraph(
                        text,
                        PrintText.SMALL,
                        new Rectangle2D.Double(box.getX() + PADDING, box.getY() + PADDING / 2, width, 0),
                        0.5);
            });
        });
        // The boxes are drawn last, so that no line crosses a text.
        boxes.forEach(Runnable::run);
    }
}
