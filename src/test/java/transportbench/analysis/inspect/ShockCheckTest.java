package transportbench.analysis.inspect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import transportbench.field.FlowCase;
import transportbench.field.Grid;
import transportbench.field.Mapping;
import transportbench.field.Spot;

class ShockCheckTest {
    private static final Set<Measure> OF_SHOCKS = EnumSet.range(Measure.SHOCK_SHIFT_CELLS, Measure.SHOCK_MISSED);

    private static List<Finding> findings(Inspection inspection) {
        return inspection.findings().stream()
                .filter(each -> OF_SHOCKS.contains(each.measure()))
                .toList();
    }

    /** The length that a measure's finding gives, in cells of 10 mm. */
    private static double told(Inspection inspection, Measure measure) {
        String text = findings(inspection).stream()
                .filter(each -> each.measure() == measure)
                .findFirst()
                .orElseThrow()
                .text();
        return Double.parseDouble(text.replaceFirst(".* ([\\d.]+) mm.*", "$1")) / 10;
    }

    private static DoubleStream distances(Synthetic front, List<List<Spot>> found) {
        Mapping mapping = new Mapping(front.grid);
        return found.stream()
                .flatMap(List::stream)
                .mapToDouble(spot -> front.distance.applyAsDouble(mapping.place(spot)) / Synthetic.CELL);
    }

    @ParameterizedTest
    @EnumSource
    void findsTheFrontAsOneLineAndNothingWrongWithAnExactPrediction(Synthetic front) {
        Inspector inspector = new Inspector(Synthetic.TASK, front.flow(Synthetic::rise));
        assertThat(inspector.fronts()).hasSize(1);
        assertThat(inspector.fronts().get(0)).hasSizeGreaterThan(15);
        assertThat(distances(front, inspector.fronts()))
                .allSatisfy(cells -> assertThat(cells).isCloseTo(0, within(0.25)));
        assertThat(front.inspect(Synthetic::rise).findings()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void recoversAShiftToAQuarterOfACell(Synthetic front) {
        for (double shift : new double[] {-3.3, 0.8, 2.4}) {
            Inspection found = front.inspect(s -> Synthetic.rise(s - shift));
            assertThat(findings(found)).extracting(Finding::measure).containsExactly(Measure.SHOCK_SHIFT_CELLS);
            assertThat(findings(found).get(0).text()).endsWith(shift > 0 ? "downstream" : "upstream");
            assertThat(told(found, Measure.SHOCK_SHIFT_CELLS)).isCloseTo(Math.abs(shift), within(0.25));
            assertThat(found.figures().get(Measure.SHOCK_SHIFT_CELLS)).isCloseTo(shift, within(0.25));
        }
        assertThat(distances(front, front.inspect(s -> Synthetic.rise(s - 1.3)).fronts())
                        .average()
                        .orElseThrow())
                .isCloseTo(1.3, within(0.25));
    }

    @ParameterizedTest
    @EnumSource
    void recoversABlur(Synthetic front) {
        for (double ratio : new double[] {1.5, 3}) {
            Inspection found = front.inspect(s -> Synthetic.rise(s / ratio));
            assertThat(findings(found)).extracting(Finding::measure).containsExactly(Measure.THICKNESS_RATIO);
            assertThat(found.figures().get(Measure.THICKNESS_RATIO)).isCloseTo(ratio, withinPercentage(10));
        }
    }

    @ParameterizedTest
    @EnumSource
    void recoversAnOvershoot(Synthetic front) {
        DoubleUnaryOperator profile = s -> Synthetic.rise(s) + 0.2 * Math.exp(-Math.pow((s - 3.5) / 2, 2));
        double known = IntStream.range(0, 1000)
                .mapToDouble(k -> profile.applyAsDouble(k / 100.0) - 1)
                .max()
                .orElseThrow();
        Inspection found = front.inspect(profile);
        assertThat(findings(found)).extracting(Finding::measure).containsExactly(Measure.OVERSHOOT);
        assertThat(found.figures().get(Measure.OVERSHOOT)).isCloseTo(known, withinPercentage(10));
    }

    @ParameterizedTest
    @EnumSource
    void recoversTheWavelengthOfRinging(Synthetic front) {
        for (double wavelength : new double[] {5, 9}) {
            Inspection found = front.inspect(s ->
                    Synthetic.rise(s) + 0.12 * Math.sin(2 * Math.PI * s / wavelength) * Math.exp(-Math.abs(s) / 20));
            assertThat(told(found, Measure.RINGING)).isCloseTo(wavelength, withinPercentage(10));
            assertThat(found.figures().get(Measure.RINGING_WAVELENGTH_CELLS))
                    .isCloseTo(wavelength, withinPercentage(10));
        }
    }

    @ParameterizedTest
    @EnumSource
    void tellsAShiftABlurAndAWeakJumpApartWhenAllComeTogether(Synthetic front) {
        Map<Measure, Double> figures =
                front.inspect(s -> 0.8 * Synthetic.rise((s - 2) / 2)).figures();
        assertThat(figures.get(Measure.SHOCK_SHIFT_CELLS)).isCloseTo(2, within(0.25));
        assertThat(figures.get(Measure.THICKNESS_RATIO)).isCloseTo(2, withinPercentage(10));
        assertThat(figures.get(Measure.JUMP_ERROR)).isCloseTo(-0.2, withinPercentage(10));
    }

    @Test
    void recoversAShiftOnTheConesSeventeenRows() {
        Grid grid = Synthetic.TASK.grid();
        Function<Double, FlowCase> flow = row -> Synthetic.flow(
                grid,
                cell -> 1
                        + 4
                                * Synthetic.rise(2
                                        * (row + cell % grid.columns() / 200.0 - Math.floorDiv(cell, grid.columns()))));
        Inspection found = new Inspector(Synthetic.TASK, flow.apply(8.0)).inspect(flow.apply(9.4));
        assertThat(found.figures().get(Measure.SHOCK_SHIFT_CELLS)).isCloseTo(-1.4, within(0.25));
    }

    @Test
    void aShiftUnderHalfACellIsMeasuredButIsNoFinding() {
        Inspection found = Synthetic.BOWED.inspect(s -> Synthetic.rise(s - 0.3));
        assertThat(found.figures().get(Measure.SHOCK_SHIFT_CELLS)).isCloseTo(0.3, within(0.1));
        assertThat(findings(found)).isEmpty();
    }

    @Test
    void aPredictionWithNoFrontMissesTheShock() {
        assertThat(findings(Synthetic.BOWED.inspect(s -> 0.5)))
                .extracting(Finding::text)
                .containsExactly("The shock is missing along 100% of its length");
    }

    @Test
    void anExpansionIsNoShock() {
        assertThat(new Inspector(Synthetic.TASK, Synthetic.BOWED.flow(s -> Synthetic.rise(-s))).fronts())
                .isEmpty();
    }
}
