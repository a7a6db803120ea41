package transportbench.plot.field;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.awt.Color;
import java.awt.geom.Path2D;
import java.awt.geom.PathIterator;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import transportbench.Fixtures;
import transportbench.compare.Comparison;
import transportbench.compare.ComparisonSpec;
import transportbench.compare.view.ColourMap;
import transportbench.compare.view.ColourOptions;
import transportbench.compare.view.ColourRange;
import transportbench.compare.view.Layer;
import transportbench.compare.view.PanelOptions;
import transportbench.compare.view.ProfileSelection;
import transportbench.compare.view.ViewOptions;
import transportbench.dataset.Dataset;
import transportbench.field.Bounds;
import transportbench.field.Domain;
import transportbench.field.Field;
import transportbench.field.FlowCase;
import transportbench.field.Grid;
import transportbench.field.Quantity;
import transportbench.model.uncertainty.Estimate;
import transportbench.plot.core.ColourScale;
import transportbench.plot.core.LineChart;
import transportbench.plot.core.Theme;
import transportbench.plot.grid.Isolines;
import transportbench.plot.grid.Projection;
import transportbench.plot.grid.Streamlines;
import transportbench.plot.page.ComparisonFigures;
import transportbench.plot.page.Page;
import transportbench.run.config.TrainingOptions;

class ContourDataTest {
    private static final Grid GRID = new Grid(30, 40, new Bounds(0, 4, 0, 3));
    private static final ColourOptions RAW = new ColourOptions(
            ColourMap.VIRIDIS, ColourOptions.Range.FULL, ColourOptions.Scale.LINEAR, ColourOptions.Shading.CELLS, null);

    @TempDir
    static Path temp;

    private static ComparisonSpec spec;

    @BeforeAll
    static void train() {
        Dataset dataset = Fixtures.dataset(temp.resolve("data"), GRID, 5);
        spec = new ComparisonSpec(
                dataset,
                0,
                Stream.of("a", "b")
                        .map(name -> Fixtures.train(dataset, "mean", TrainingOptions.NONE, temp.resolve(name)))
                        .toList());
    }

    private static Field field(ToDoubleBiFunction<Double, Double> function) {
        return Field.of(
                Domain.allFluid(GRID),
                cell -> function.applyAsDouble(
                        GRID.position(cell).getX(), GRID.position(cell).getY()));
    }

    private static FlowCase flow(Field field) {
        return new FlowCase(
                Fixtures.knudsen(0.05),
                field.domain(),
                Fixtures.TASK.fields().learned().stream()
                        .collect(Collectors.toMap(Quantity::name, quantity -> field.values())),
                null);
    }

    /**
     * Builds figures in which the reference is 1 + x, run a is 1 too high above y = 1, and run b is 0.5 too low
     * everywhere.
     */
    private static ComparisonFigures figures(
            PanelOptions.Arrangement arrangement, PanelOptions.Errors errors, String against) {
        return figures(
                List.of(field((x, y) -> 1 + x + (y > 1 ? 1 : 0)), field((x, y) -> 0.5 + x)),
                new PanelOptions(arrangement, PanelOptions.Layout.TRUE_SHAPE, errors, true, null, against, ""),
                List.of());
    }

    private static ComparisonFigures figures(List<Field> fields, PanelOptions panels, List<Layer> layers) {
        Comparison comparison = new Comparison(
                spec,
                flow(field((x, y) -> 1 + x)),
                IntStream.range(0, fields.size())
                        .mapToObj(k -> new Comparison.Prediction(
                                spec.runs().get(k),
                                "run " + k,
                                k,
                                new Estimate(
                                        spec.dataset().task(), flow(fields.get(k)), Optional.empty(), Optional.empty()),
                                Optional.empty(),
                                List.of()))
                        .toList(),
                List.of(),
                Optional.empty());
        ViewOptions view = new ViewOptions("rho", RAW, panels, layers, ProfileSelection.DEFAULT);
        return new ComparisonFigures(new ContourData(comparison, view), view, Optional.empty(), Optional.empty());
    }

    private static List<Point2D> points(Path2D path) {
        List<Point2D> points = new ArrayList<>();
        double[] coordinates = new double[6];
        for (PathIterator iterator = path.getPathIterator(null); !iterator.isDone(); iterator.next()) {
            iterator.currentSegment(coordinates);
            points.add(new Point2D.Double(coordinates[0], coordinates[1]));
        }
        return points;
    }

    private static int colour(ComparisonFigures figures, int column, double x, double y) {
        Rectangle2D panel = figures.panels(Theme.LIGHT).grid(1000, 600).panel(0, column);
        return figures.panels(Theme.LIGHT)
                .render(1000, 600, 1)
                .getRGB((int) (panel.getX() + x / 4 * panel.getWidth()), (int)
                        (panel.getMaxY() - y / 3 * panel.getHeight()));
    }

    @Test
    void equalValuesHaveTheSameColourInPanelsThatShareAColourBar() {
        ComparisonFigures figures = figures(PanelOptions.Arrangement.SIDE_BY_SIDE, PanelOptions.Errors.SIGNED, "");
        assertThat(List.of(colour(figures, 1, 1.05, 2), colour(figures, 1, 2.05, 0.5), colour(figures, 2, 2.55, 2)))
                .containsOnly(colour(figures, 0, 2.05, 2))
                .doesNotContain(colour(figures, 0, 1.05, 2));
        assertThat(figures.contours().panelContents.stream()
                        .filter(content -> content.row() == 1)
                        .map(PanelContent::scale)
                        .distinct())
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"SIGNED, '', -0.5", "ABSOLUTE, '', 0.5", "RELATIVE, '', -25", "SIGNED, a, -1.5", "RELATIVE, a, -50"})
    void signedAbsoluteAndRelativeErrorsFollowTheirFormulas(PanelOptions.Errors kind, String against, double expected) {
        List<PanelContent> contents =
                figures(PanelOptions.Arrangement.SIDE_BY_SIDE, kind, against).contours().panelContents;
        assertThat(contents.get(contents.size() - 1).field().at(1, 2)).isCloseTo(expected, withinPercentage(0.1));
    }

    @ParameterizedTest
    @CsvSource({
        "SIGNED, +1 ρ₀ (+48.8%), −0.5 ρ₀ (−24.4%)",
        "ABSOLUTE, 1 ρ₀ (48.8%), 0.5 ρ₀ (24.4%)",
        "RELATIVE, +48.8%, −24.4%"
    })
    void theProbeGivesValuesWithTheirUnitAndErrorsInPerCentToo(PanelOptions.Errors kind, String high, String low) {
        assertThat(figures(PanelOptions.Arrangement.SIDE_BY_SIDE, kind, "").contours().panelContents)
                .extracting(content -> content.readout().apply(GRID.cellAt(1.05, 2)))
                .containsExactly("2.05 ρ₀", "3.05 ρ₀", "1.55 ρ₀", high, low);
    }

    @Test
    void theProbeAddsDigitsOnlyInAFieldThatHardlyVaries() {
        Field uniform = field((x, y) -> 1.001234);
        assertThat(ProbeReadout.ofValue(uniform, "K", new ColourRange(0.5, 2)).apply(0))
                .isEqualTo("1 K");
        assertThat(ProbeReadout.ofValue(uniform, "K", new ColourRange(0.997, 1.003))
                        .apply(0))
                .isEqualTo("1.0012 K");
    }

    @Test
    void anErrorHasNoPercentageInAFieldThatPassesThroughZero() {
        assertThat(ProbeReadout.ofError(
                                field((x, y) -> 12.345), field((x, y) -> x - 2), "m/s", PanelOptions.Errors.SIGNED)
                        .apply(0))
                .isEqualTo("+12.3 m/s");
    }

    private static String svg(ComparisonFigures figures, OptionalInt panel) {
        return new String(Page.panels(figures, panel).bytes(Page.Format.SVG), StandardCharsets.UTF_8);
    }

    @Test
    void aNegativeDensityIsCyanOnALinearScaleAndTheLegendSaysSo() {
        ComparisonFigures faulty =
                figures(List.of(field((x, y) -> y > 2 ? -0.1 : 1 + x)), PanelOptions.DEFAULT, List.of());
        assertThat(colour(faulty, 1, 2, 2.5)).isEqualTo(Color.decode("#00e5ff").getRGB());
        assertThat(svg(faulty, OptionalInt.empty())).contains(">Zero or below<").doesNotContain("Not a number");
        assertThat(svg(faulty, OptionalInt.of(0))).doesNotContain("Zero or below");
    }

    @Test
    void theLegendNamesTheMarksThatAreDrawnAndNoOthers() {
        List<Field> broken = List.of(field((x, y) -> y > 2 ? Double.NaN : 1 + x));
        assertThat(svg(figures(broken, PanelOptions.DEFAULT, List.of(Layer.values())), OptionalInt.empty()))
                .contains(">Not a number<", ">Wall profile<", ">Cut<", ">Isolines<", ">Streamlines<", ">Heat lines<")
                .contains(">Cell edges<")
                .doesNotContain("shock", "Body", "Probe", "Zero or below", "Velocity-space point");
    }

    @Test
    void theLegendFitsBeneathThePanelsOfANarrowFigure() {
        ComparisonFigures figures =
                figures(List.of(field((x, y) -> -1.0)), PanelOptions.DEFAULT, List.of(Layer.values()));
        BufferedImage image = figures.panels(Theme.LIGHT).render(420, 340, 1);
        assertThat(image.getRGB(0, 339, 420, 1, null, 0, 420)).containsOnly(0);
        assertThat(image.getRGB(0, 300, 1, 40, null, 0, 1)).containsOnly(0);
        assertThat(image.getRGB(0, 270, 420, 70, null, 0, 420))
                .contains(Color.decode("#00e5ff").getRGB());
    }

    @Test
    void theBestModelMapColoursEachCellByTheRunWithTheSmallestError() {
        ComparisonFigures figures = figures(PanelOptions.Arrangement.WINNERS, PanelOptions.Errors.SIGNED, "");
        assertThat(List.of(colour(figures, 0, 2, 0.5), colour(figures, 0, 2, 2)))
                .containsExactly(
                        Theme.seriesColour(0).getRGB(), Theme.seriesColour(1).getRGB());
    }

    @Test
    void aWipeHasOneFlowOnEachSideOfItsDivider() {
        ComparisonFigures figures = figures(PanelOptions.Arrangement.WIPE, PanelOptions.Errors.SIGNED, "");
        assertThat(colour(figures, 0, 2.55, 2)).isNotEqualTo(colour(figures, 0, 2.55, 0.5));
        assertThat(colour(figures, 0, 1.55, 2)).isEqualTo(colour(figures, 0, 1.55, 0.5));
    }

    @Test
    void isolinesOfARadiusAreTenEvenlySpacedCircles() {
        Field radius = field((x, y) -> Math.hypot(x - 2, y - 1.5));
        ColourScale scale = ColourScale.of(DoubleStream.of(0.4, 1.4), RAW);
        List<Double> radii = points(Isolines.of(radius, radius, scale, new Projection.Cartesian(GRID))).stream()
                .map(point -> point.distance(2, 1.5))
                .sorted()
                .toList();
        assertThat(radii)
                .allSatisfy(distance -> assertThat(Math.IEEEremainder(distance - radii.get(radii.size() - 1), 0.1))
                        .isCloseTo(0, within(0.004)));
        assertThat(radii.get(radii.size() - 1) - radii.get(0)).isCloseTo(0.9, within(0.004));
    }

    @Test
    void streamlinesOfAVortexAreCircles() {
        Path2D lines = Streamlines.of(field((x, y) -> 1.5 - y), field((x, y) -> x - 2), new Projection.Cartesian(GRID));
        double[] coordinates = new double[6];
        List<DoubleSummaryStatistics> radii = new ArrayList<>();
        for (PathIterator iterator = lines.getPathIterator(null); !iterator.isDone(); iterator.next()) {
            if (iterator.currentSegment(coordinates) == PathIterator.SEG_MOVETO) {
                radii.add(new DoubleSummaryStatistics());
            }
            radii.get(radii.size() - 1).accept(Math.hypot(coordinates[0] - 2, coordinates[1] - 1.5));
        }
        assertThat(radii)
                .filteredOn(line -> line.getCount() > 2)
                .hasSizeGreaterThan(8)
                .allMatch(line -> line.getMax() - line.getMin() < 0.003);
    }

    @Test
    void theProbeLineIsDrawnAtThePointersPosition() {
        LineChart chart = figures(PanelOptions.Arrangement.SIDE_BY_SIDE, PanelOptions.Errors.SIGNED, "")
                .wallChart(Theme.LIGHT);
        BufferedImage marked =
                chart.withProbeAt(chart.xAt(300.5, 500).orElseThrow()).render(500, 300, 1);
        BufferedImage plain = chart.render(500, 300, 1);
        assertThat(IntStream.range(0, 500).filter(x -> marked.getRGB(x, 60) != plain.getRGB(x, 60)))
                .isNotEmpty()
                .allMatch(x -> Math.abs(x - 300) <= 1);
    }
}
