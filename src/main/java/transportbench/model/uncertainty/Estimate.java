package transportbench.model.uncertainty;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import transportbench.analysis.loads.Load;
import transportbench.analysis.loads.Loads;
import transportbench.analysis.loads.WallQuantity;
import transportbench.field.FlowCase;
import transportbench.field.Quantity;
import transportbench.model.warp.Alignment;
import transportbench.model.warp.Raster;
import transportbench.task.Task;

/**
 * A predicted flow, with its wall loads and its error bars where the run can give them.
 *
 * @param calibration present only together with an alignment
 */
public record Estimate(Task task, FlowCase flow, Optional<Alignment> alignment, Optional<Calibration> calibration) {

    public Map<Load, Double> loads() {
        return Loads.of(task, flow);
    }

    /** Returns the band of a learned or derived field, at the {@link Band#LEVEL}. */
    public Optional<Band> band(Quantity field) {
        return calibration.flatMap(unused ->
                band(field.name(), Outputs.of(task.fields().valuesIn(flow, field.name()))));
    }

    public Optional<Band> band(WallQuantity quantity) {
        return Optional.ofNullable(flow.wall())
                .flatMap(wall -> band(Outputs.name(quantity), Outputs.line(quantity.of(wall))));
    }

    /** Returns the interval of a load, as a band of one value. */
    public Optional<Band> band(Load load) {
        return Optional.ofNullable(loads().get(load))
                .filter(Double::isFinite)
                .flatMap(value -> band(Outputs.name(load), Outputs.line(value.floatValue())));
    }

    private Optional<Band> band(String output, Raster predicted) {
        return bands(output, predicted).map(bands -> bands.apply(Calibration.LEVELS.indexOf(Band.LEVEL)));
    }

    private Optional<IntFunction<Band>> bands(String output, Raster predicted) {
        return calibration.flatMap(own -> own.of(output)).map(model -> model.bands(predicted, alignment.orElseThrow()));
    }

    /** Returns for each output the share of the reference's values within the band at each of the {@link Calibration#LEVELS}. */
    public Map<String, double[]> coverage(FlowCase reference) {
        Map<String, double[]> coverage = new LinkedHashMap<>();
        if (calibration.isPresent()) {
            Map<String, Raster> truths = Outputs.of(task, reference);
            Outputs.of(task, flow)
                    .forEach((name, predicted) -> bands(name, predicted)
                            .ifPresent(bands -> coverage.put(
                                    name,
                                    IntStream.range(0, Calibration.LEVELS.size())
                                            .mapToDouble(level -> share(
                                                    Objects.requireNonNull(truths.get(name))
                                                            .values(),
                                                    bands.apply(level)))
                                            .toArray())));
        }
        return coverage;
    }

    private static double share(float[] truth, Band band) {
        return IntStream.range(0, truth.length)
                .filter(k -> Float.isFinite(truth[k]))
                .map(k -> truth[k] >= band.low()[k] && truth[k] <= band.high()[k] ? 1 : 0)
                .average()
                .orElse(Double.NaN);
    }
}
