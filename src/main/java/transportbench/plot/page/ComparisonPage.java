package transportbench.plot.page;

import java.awt.Graphics2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.Optional;
import transportbench.compare.Comparison;
import transportbench.plot.core.Figure;
import transportbench.plot.core.Painter;
import transportbench.plot.core.Theme;
import transportbench.plot.velocity.LevelFigure;
import transportbench.plot.velocity.VelocityFigure;
import transportbench.task.Task;

/**
 * Draws a whole comparison on one page: a title, the contours, two line charts, the velocity distributions or vibrational levels if the view
 * shows them, and optionally the worst findings.
 */
record ComparisonPage(ComparisonFigures figures, boolean listFindings) implements Figure {
    private static final Theme THEME = Theme.LIGHT;
    private static final double MIN_WIDTH = 760;
    private static final double TITLE_HEIGHT = 36;
    private static final double CHART_HEIGHT = 260;
    private static final double BOTTOM_MARGIN = 8;

    Page page() {
        Point2D panels = figures.panels(THEME).pageSize();
        double width = Math.ceil(Math.max(MIN_WIDTH, panels.getX()));
        return new Page(
                this, width, TITLE_HEIGHT + panels.getY() + CHART_HEIGHT + velocityHeight(width) + footerHeight());
    }

    @Override
    public void draw(Graphics2D graphics, double width, double height) {
        Comparison comparison = figures.comparison();
        Task task = comparison.task();
        Painter painter = new Painter(graphics, THEME);
        String title = "%s, %s (%s): %s"
                .formatted(
                        task.title(),
                        task.cases().describe(comparison.spec().conditions()),
                        comparison.caseDescription(),
                        figures.contours().quantity().title());
        painter.textToFit(
                title,
                Painter.BOLD,
                THEME.foreground(),
                new Point2D.Double(width / 2, TITLE_HEIGHT / 2),
                width - 16,
                Painter.CENTRE);
        double velocityTop = height - footerHeight() - velocityHeight(width);
        velocities()
                .map(Figure.class::cast)
                .or(this::levels)
                .ifPresent(figure -> figure.drawIn(
                        graphics, new Rectangle2D.Double(0, Math.floor(velocityTop), width, velocityHeight(width))));
        double chartTop = velocityTop - CHART_HEIGHT;
        figures.panels(THEME).drawIn(graphics, new Rectangle2D.Double(0, TITLE_HEIGHT, width, chartTop - TITLE_HEIGHT));
        boolean spectrum = figures.view().lines().spectrum();
        drawChart(
                painter,
                figures.wallTitle() + ": " + figures.wallPath().title(),
                figures.wallChart(THEME),
                new Rectangle2D.Double(8, chartTop, width / 2 - 16, CHART_HEIGHT - 6));
        drawChart(
                painter,
                spectrum ? "The error's spectrum" : figures.cutPath().title(),
                spectrum ? figures.spectrum(THEME) : figures.cutChart(THEME),
                new Rectangle2D.Double(width / 2 + 8, chartTop, width / 2 - 16, CHART_HEIGHT - 6));
        footer().ifPresent(footer ->
                footer.drawIn(graphics, new Rectangle2D.Double(0, height - footerHeight(), width, footerHeight())));
    }

    private Optional<FindingsFooter> footer() {
        return figures.findings()
                .filter(findings -> listFindings && !findings.inspections().isEmpty())
                .map(FindingsFooter::new);
    }

    private Optional<VelocityFigure> velocities() {
        return figures.velocities(THEME)
                .filter(ignored -> figures.view().velocities().shown());
    }

    private double velocityHeight(double width) {
        return velocities()
                .map(figure -> figure.pageHeight(width))
                .or(() -> levels().map(figure -> figure.pageHeight(width)))
                .orElse(0.0);
    }

    private Optional<LevelFigure> levels() {
        return figures.levels(THEME)
                .filter(ignored -> figures.view().velocities().shown());
    }

    private double footerHeight() {
        return footer().map(FindingsFooter::height).orElse(0.0) + BOTTOM_MARGIN;
    }

    private static void drawChart(Painter painter, String title, Figure chart, Rectangle2D area) {
        painter.text(title, Painter.BOLD, THEME.foreground(), area.getCenterX(), area.getY() + 14, Painter.CENTRE);
        chart.drawIn(
                painter.graphics(),
                new Rectangle2D.Double(area.getX(), area.getY() + 24, area.getWidth(), area.getHeight() - 24));
    }
}
