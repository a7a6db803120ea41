package transportbench.plot.field;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import transportbench.compare.Comparison;
import transportbench.compare.view.ColourMap;
import transportbench.compare.view.ColourOptions;
import transportbench.compare.view.ColourRange;
import transportbench.compare.view.PanelOptions;
import transportbench.compare.view.ViewOptions;
import transportbench.field.Field;
import transportbench.field.Quantity;
import transportbench.model.uncertainty.Band;
import transportbench.plot.core.ColourBar;
import transportbench.plot.core.ColourScale;

/**
 * Builds the lower row of a comparison's panels: the errors, and the half-width of a calibrated run's band. Without a
 * reference there are no errors, and the bands take their places.
 *
 * @param values the reference's field, then each prediction's
 * @param baseFlow the index among them of the field that errors are measured against
 */
record ErrorPanelBuilder(
        Comparison comparison, ViewOptions view, List<Field> values, int baseFlow, double trimFraction) {
    /**
     * In a field that is not positive everywhere, a relative error's denominator is at least this fraction of the
     * field's range.
     */
    private static final double RELATIVE_FLOOR = 0.01;

    private record Panel(int column, int flow, Field field, boolean band) {}

    /** Returns the title of the row, with the error's formula as its subtitle. */
    PanelContent.Heading heading() {
        if (!hasErrors()) {
            return new PanelContent.Heading("Uncertainty", "half the " + Band.TITLE, OptionalInt.empty());
        }
        String other = baseFlow == 0 ? "reference" : prediction(baseFlow).label();
        String formula = "prediction − " + other;
        return switch (kind()) {
            case ABSOLUTE, BAND ->
                new PanelContent.Heading("Absolute " + noun(), "|" + formula + "|", OptionalInt.empty());
            case RELATIVE ->
                new PanelContent.Heading("Relative " + noun(), "% of |" + other + "|", OptionalInt.empty());
            case SIGNED, NONE -> new PanelContent.Heading(StringUtils.capitalize(noun()), formula, OptionalInt.empty());
        };
    }

    /** Returns the panels, each titled after the heading of its flow. */
    List<PanelContent> panels(IntFunction<PanelContent.Heading> flowHeadings) {
        List<Panel> panels = view.panels().errors() == PanelOptions.Errors.NONE ? List.of() : fields();
        if (panels.isEmpty()) {
            return List.of();
        }
        String unit = kind() == PanelOptions.Errors.RELATIVE ? "%" : quantity().unit();
        String symbol = !hasErrors() ? "± band" : kind().isAbsolute() ? "|" + noun() + "|" : noun();
        ColourBar key = view.panels().sharedErrors()
                ? new ColourBar(
                        scale(
                                panels.stream()
                                        .filter(panel -> !panel.band() || !hasErrors() || panels.size() == 1)
                                        .map(Panel::field)
                                        .flatMapToDouble(Field::fluidValues),
                                view.panels().errorLock()),
                        new Quantity(symbol, noun(), unit).axisLabel())
                : new ColourBar(
                        scale(DoubleStream.empty(), new ColourRange(kind().isAbsolute() ? 0 : -100, 100)),
                        "% of panel's range");
        return panels.stream()
                .map(panel -> {
                    PanelContent.Heading run = flowHeadings.apply(panel.flow());
                    String name =
                            panel.band() ? "half-width" : heading().title().toLowerCase(Locale.ROOT);
                    return new PanelContent(
                            1,
                            panel.column(),
                            panel.flow(),
                            new PanelContent.Heading(
                                    run.title() + (panel.band() ? ", " + Band.TITLE : ""),
                                    new Quantity(name, name, unit).axisLabel(),
                                    run.colour()),
                            panel.field(),
                            view.panels().sharedErrors()
                                    ? key.scale()
                                    : scale(panel.field().fluidValues(), null),
                            key,
                            ProbeReadout.ofError(
                                    panel.field(),
                                    values.get(panel.band() ? panel.flow() : baseFlow),
                                    quantity().unit(),
                                    kind()),
                            Map.of());
                })
                .toList();
    }

    private List<Panel> fields() {
        Stream<Panel> bands = IntStream.range(1, values.size())
                .filter(flow -> kind() == PanelOptions.Errors.BAND)
                .mapToObj(flow -> prediction(flow)
                        .estimate()
                        .band(quantity())
                        .map(band -> new Panel(
                                hasErrors() ? 0 : flow,
                                flow,
                                Field.of(
                                        values.get(flow).domain(),
                                        cell -> ((double) band.high()[cell] - band.low()[cell]) / 2),
                                true)))
                .flatMap(Optional::stream);
        return hasErrors()
                ? Stream.concat(
                                bands.limit(1),
                                IntStream.range(1, values.size())
                                        .filter(flow -> flow != baseFlow)
                                        .mapToObj(flow -> new Panel(
                                                flow, flow, error(values.get(flow), values.get(baseFlow)), false)))
                        .toList()
                : bands.toList();
    }

    private boolean hasErrors() {
        return baseFlow > 0 || comparison.spec().hasReference();
    }

    private PanelOptions.Errors kind() {
        return hasErrors() ? view.panels().errors() : PanelOptions.Errors.BAND;
    }

    private String noun() {
        return baseFlow == 0 ? "error" : "difference";
    }

    private Quantity quantity() {
        return comparison.task().fields().named(view.field());
    }

    private Comparison.Prediction prediction(int flow) {
        return comparison.predictions().get(flow - 1);
    }

    private Field error(Field field, Field other) {
        float[] base = other.values();
        float[] predicted = field.values();
        if (kind() == PanelOptions.Errors.RELATIVE) {
            double floor = other.fluidValues().allMatch(value -> value > 0) ? 0 : RELATIVE_FLOOR * other.range();
            return Field.of(
                    other.domain(),
                    cell -> 100 * ((double) predicted[cell] - base[cell]) / Math.max(floor, Math.abs(base[cell])));
        }
        return kind().isAbsolute()
                ? Field.of(other.domain(), cell -> Math.abs((double) predicted[cell] - base[cell]))
                : field.minus(other);
    }

    private ColourScale scale(DoubleStream errors, @Nullable ColourRange lock) {
        ColourOptions style = view.style();
        return ColourScale.of(
                errors,
                kind().isAbsolute()
                        ? new ColourOptions(
                                ColourMap.INFERNO, style.range(), ColourOptions.Scale.LINEAR, style.shading(), lock)
                        : new ColourOptions(
                                ColourMap.BLUE_RED,
                                style.range(),
                                ColourOptions.Scale.SYMMETRIC,
                                style.shading(),
                                lock),
                trimFraction);
    }
}
