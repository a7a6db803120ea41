package transportbench.plot.page;

import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import transportbench.base.EnumNames;
import transportbench.base.Numbers;
import transportbench.compare.PerCaseErrors;
import transportbench.plot.cases.CaseErrorMap;
import transportbench.plot.core.Chart;
import transportbench.plot.core.Figure;
import transportbench.plot.core.ImageEncoder;
import transportbench.plot.core.LineChart;
import transportbench.plot.core.Painter;
import transportbench.plot.core.Theme;
import transportbench.plot.field.ContourFigure;
import transportbench.plot.field.PanelStyle;
import transportbench.plot.velocity.LevelFigure;
import transportbench.plot.velocity.VelocityFigure;

/** A figure with the size at which it is exported, on a white background. One unit is one pixel at 96 dpi. */
public record Page(Figure figure, double width, double height) {
    /** The export formats, named after their file extensions. */
    public enum Format {
        PNG,
        SVG,
        PDF,
        CSV
    }

    public static Page ofComparison(ComparisonFigures figures) {
        return new ComparisonPage(figures, true).page();
    }

    /** Returns a page with all the contour panels, or with only the one at that index. */
    public static Page panels(ComparisonFigures figures, OptionalInt onlyPanel) {
        ContourFigure figure = new ContourFigure(figures.contourView(), onlyPanel, PanelStyle.PAGE, Theme.LIGHT);
        return new Page(figure, figure.pageSize().getX(), figure.pageSize().getY());
    }

    public static Page of(LineChart chart) {
        return new Page(chart, 480, 300);
    }

    public static Page of(VelocityFigure figure) {
        return new Page(figure, figure.pageSize().getX(), figure.pageSize().getY());
    }

    public static Page of(LevelFigure figure) {
        return new Page(figure, figure.pageWidth(), figure.pageHeight(figure.pageWidth()));
    }

    public static Page of(PerCaseErrors caseErrors) {
        int runs = caseErrors.runs().size();
        int rows = CaseErrorMap.panelRows(runs);
        return new Page(
                new CaseErrorMap(caseErrors, -1, Theme.LIGHT), 110 + 340 * Numbers.ceilDiv(runs, rows), 300 * rows);
    }

    /** Returns the formats that this page supports. Only a {@link Chart} supports CSV. */
    public List<Format> formats() {
        return Stream.of(Format.values())
                .filter(format -> format != Format.CSV || figure instanceof Chart)
                .toList();
    }

    /** Returns the format that a file's extension names. */
    public Format format(Path file) {
        return EnumNames.byExtension(file, formats(), EnumNames::of);
    }

    Figure onWhite() {
        return (graphics, areaWidth, areaHeight) -> {
            new Painter(graphics, Theme.LIGHT)
                    .fill(Theme.LIGHT.background(), new Rectangle2D.Double(0, 0, areaWidth + 1, areaHeight + 1));
            figure.draw(graphics, areaWidth, areaHeight);
        };
    }

    public byte[] bytes(Format format) {
        ImageEncoder file = new ImageEncoder(onWhite(), (int) Math.ceil(width), (int) Math.ceil(height));
        try {
            return switch (format) {
                case PNG -> file.png();
                case SVG -> file.svg();
                case PDF -> file.pdf();
                case CSV -> ((Chart) figure).csv().getBytes(StandardCharsets.UTF_8);
            };
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
