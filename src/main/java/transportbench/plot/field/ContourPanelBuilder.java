package transportbench.plot.field;

import java.awt.geom.Path2D;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import transportbench.analysis.inspect.Inspector;
import transportbench.base.Numbers;
import transportbench.compare.Comparison;
import transportbench.compare.view.ColourMap;
import transportbench.compare.view.ColourOptions;
import transportbench.compare.view.Layer;
import transportbench.compare.view.PanelOptions;
import transportbench.compare.view.ViewOptions;
import transportbench.field.Field;
import transportbench.field.FlowCase;
import transportbench.field.Quantity;
import transportbench.plot.core.ColourBar;
import transportbench.plot.core.ColourScale;
import transportbench.plot.grid.DisplacedGrid;
import transportbench.plot.grid.Isolines;
import transportbench.plot.grid.Projection;
import transportbench.plot.grid.Streamlines;
import transportbench.run.RunKind;
import transportbench.run.RunManifest;
import transportbench.task.DerivedField;
import transportbench.task.Task;

/**
 * Builds the contents of the value and error panels for one quantity of a comparison. Flows are numbered with 0 for the
 * reference and from 1 for the predictions.
 */
final class ContourPanelBuilder {
    /**
     * Schlieren's colour range is trimmed more than usual, since a boundary layer is far steeper than the shock that
     * must stay visible.
     */
    private static final double SCHLIEREN_TRIM = 0.06;

    /** The components of the vector field that each layer's lines follow. */
    private static final Map<Layer, List<String>> VECTORS =
            Map.of(Layer.STREAMLINES, List.of("u", "v"), Layer.HEAT_LINES, List.of("q_x", "q_y"));

    private final Comparison comparison;
    private final Quantity quantity;
    private final ViewOptions view;
    private final Projection projection;
    private final List<Comparison.Prediction> predictions;
    /** The reference's field, then each prediction's. */
    private final List<Field> values;

    private final ColourBar bar;
    /** Index of the flow that errors are measured against, which is also on the left of a wipe. */
    final int baseFlow;

    /** Index of the flow on the right of a wipe. */
    final int wipeFlow;

    ContourPanelBuilder(Comparison comparison, ViewOptions view, Projection projection, List<Field> values) {
        this.comparison = comparison;
        this.view = view;
        this.projection = projection;
        this.values = values;
        quantity = comparison.task().fields().named(view.field());
        predictions = comparison.predictionsOf(quantity);
        baseFlow = flowOfRun(view.panels().against()).orElse(0);
        wipeFlow = flowOfRun(view.panels().wiped()).orElse(Math.min(baseFlow == 1 ? 2 : 1, predictions.size()));
        // A solved reference alone sets the range, so that the colours do not change while a model trains.
        DoubleStream rangeValues =
                values.stream().limit(hasSolvedReference() ? 1 : values.size()).flatMapToDouble(Field::fluidValues);
        ColourScale scale = ColourScale.of(rangeValues, style(), trimFraction());
        // Values at or below zero are not flagged if the reference has them too, as in a vacuum or a gauge pressure.
        boolean positive = Inspector.mustBePositive(quantity)
                && (!hasSolvedReference() || values.get(0).fluidValues().allMatch(value -> value > 0));
        bar = new ColourBar(positive ? scale.flaggingNonPositive() : scale, quantity.axisLabel());
    }

    /** Returns the requested arrangement, or side by side if the comparison lacks the flows for it. */
    PanelOptions.Arrangement arrangement() {
        boolean possible = switch (view.panels().arrangement()) {
            case SIDE_BY_SIDE -> true;
            case WIPE -> !predictions.isEmpty();
            case WINNERS -> predictions.size() > 1 && hasSolvedReference();
        };
        return possible ? view.panels().arrangement() : PanelOptions.Arrangement.SIDE_BY_SIDE;
    }

    String runName(int flow) {
        return flow == 0 ? "" : predictions.get(flow - 1).run().name();
    }

    ColourScale scale() {
        return bar.scale();
    }

    List<PanelContent> contents() {
        return switch (arrangement()) {
            case SIDE_BY_SIDE ->
                Stream.concat(
                                IntStream.range(0, values.size()).mapToObj(k -> valuePanel(k, k)),
                                errorRow().panels(this::heading).stream())
                        .toList();
            case WIPE -> List.of(valuePanel(baseFlow, 0), valuePanel(wipeFlow, 0));
            case WINNERS -> List.of(bestModelPanel());
        };
    }

    ErrorPanelBuilder errorRow() {
        return new ErrorPanelBuilder(comparison, view, values, baseFlow, trimFraction());
    }

    private double trimFraction() {
        return quantity.name().equals(DerivedField.SCHLIEREN) ? SCHLIEREN_TRIM : ColourScale.TRIMMED_FRACTION;
    }

    private ColourOptions style() {
        ColourOptions style = view.style();
        boolean grey = style.map() == ColourMap.AUTOMATIC && quantity.name().equals(DerivedField.SCHLIEREN);
        boolean log = style.scale() == ColourOptions.Scale.AUTOMATIC
                && comparison.task().fields().isLogarithmic(quantity);
        return new ColourOptions(
                grey ? ColourMap.GREY : style.map(),
                style.range(),
                log ? ColourOptions.Scale.LOG : style.scale(),
                style.shading(),
                style.lock());
    }

    private PanelContent valuePanel(int flow, int column) {
        Field field = values.get(flow);
        IntFunction<String> readout =
                ProbeReadout.ofValue(field, quantity.unit(), bar.scale().limits());
        return new PanelContent(0, column, flow, heading(flow), field, bar.scale(), bar, readout, overlayLines(flow));
    }

    private Map<Layer, Path2D> overlayLines(int flow) {
        Map<Layer, Path2D> lines = new EnumMap<>(Layer.class);
        if (view.layers().contains(Layer.ISOLINES)) {
            lines.put(Layer.ISOLINES, Isolines.of(values.get(flow), values.get(0), bar.scale(), projection));
        }
        if (flow > 0 && view.layers().contains(Layer.DISPLACEMENT)) {
            predictions
                    .get(flow - 1)
                    .estimate()
                    .alignment()
                    .ifPresent(alignment -> lines.put(Layer.DISPLACEMENT, DisplacedGrid.of(alignment, projection)));
        }
        Task task = comparison.task();
        FlowCase flowCase =
                flow == 0 ? comparison.reference() : predictions.get(flow - 1).flow();
        for (Layer layer : view.layers()) {
            List<String> vector = VECTORS.getOrDefault(layer, List.of());
            if (!vector.isEmpty() && task.fields().has(vector.get(0), vector.get(1))) {
                lines.put(
                        layer,
                        Streamlines.of(
                                task.fields().valuesIn(flowCase, vector.get(0)),
                                task.fields().valuesIn(flowCase, vector.get(1)),
                                projection));
            }
        }
        return lines;
    }

    private PanelContent.Heading heading(int flow) {
        Task task = comparison.task();
        if (flow == 0) {
            return new PanelContent.Heading(
                    comparison.referenceLabel(),
                    task.cases().describe(comparison.reference().conditions()),
                    OptionalInt.empty());
        }
        Comparison.Prediction prediction = predictions.get(flow - 1);
        RunManifest run = prediction.run().manifest();
        OptionalInt colour = OptionalInt.of(prediction.colour());
        if (!hasSolvedReference()) {
            return new PanelContent.Heading(
                    prediction.label(), task.cases().describe(prediction.flow().conditions()), "what if", colour);
        }
        boolean stillPublishing =
                run.kind() instanceof RunKind.Published && !run.outcome().finished();
        if (!run.kind().trainedHere() && !stillPublishing) {
            return new PanelContent.Heading(prediction.label(), "trained elsewhere", "outside", colour);
        }
        String size = Numbers.abbreviatedCount(run.parameters());
        int snapshot = prediction.run().snapshot();
        String epoch = "epoch " + (snapshot > 0 ? snapshot : run.outcome().keptEpoch());
        return run.outcome().finished() && snapshot == 0
                ? new PanelContent.Heading(prediction.label(), size + " parameters", size, colour)
                : new PanelContent.Heading(
                        prediction.label(), epoch + " of " + run.protocol().epochs(), epoch, colour);
    }

    private PanelContent bestModelPanel() {
        BestModelMap map = BestModelMap.of(
                values, Inspector.noise(comparison.task(), comparison.reference(), quantity.name()), predictions);
        PanelContent.Heading heading = new PanelContent.Heading(
                "Least error in " + quantity.name(), heading(0).subtitle(), OptionalInt.empty());
        IntFunction<String> readout = cell -> map.label(map.field().values()[cell]);
        return new PanelContent(0, 0, 0, heading, map.field(), map.scale(), map, readout, overlayLines(0));
    }

    private Optional<Integer> flowOfRun(String run) {
        return IntStream.range(0, predictions.size())
                .filter(k -> predictions.get(k).run().name().equals(run))
                .mapToObj(k -> k + 1)
                .findFirst();
    }

    private boolean hasSolvedReference() {
        return comparison.spec().hasReference();
    }
}
