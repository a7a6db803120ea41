package transportbench.model.uncertainty;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import transportbench.field.FlowCase;
import transportbench.model.warp.Raster;
import transportbench.task.Task;
import transportbench.tensor.graph.HostTensor;

/** The {@link ErrorModel} of each of a run's {@link Outputs}, which turns the model's own spread into error bars. */
public final class Calibration {
    /** The shares of the reference's values for which bands are calibrated. */
    public static final List<Double> LEVELS = List.of(0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, Band.LEVEL, 0.95, 0.99);

    private static final String LOGARITHMIC = "logarithmic/";
    private static final String LINEAR = "linear/";
    private static final String EXPONENT = "exponent/";
    private static final String QUANTILES = "quantiles/";

    private final Map<String, ErrorModel> models;

    /** A case that a model was fitted without, and that model's estimate of it. */
    public record HeldOut(FlowCase reference, Estimate estimate) {}

    private Calibration(Map<String, ErrorModel> models) {
        this.models = models;
    }

    /** Calibrates on held-out cases, whose estimates must have an alignment. */
    public static Calibration fit(Task task, List<HeldOut> cases) {
        Map<String, List<ErrorModel.Trial>> trials = new TreeMap<>();
        for (HeldOut each : cases) {
            Map<String, Raster> reference = Outputs.of(task, each.reference());
            Outputs.of(task, each.estimate().flow())
                    .forEach((name, predicted) -> trials.computeIfAbsent(name, unused -> new ArrayList<>())
                            .add(new ErrorModel.Trial(
                                    Objects.requireNonNull(reference.get(name)),
                                    predicted,
                                    each.estimate().alignment().orElseThrow())));
        }
        Map<String, ErrorModel> models = new TreeMap<>();
        trials.forEach((name, all) ->
                ErrorModel.fit(all, Outputs.isPosition(name)).ifPresent(model -> models.put(name, model)));
        return new Calibration(models);
    }

    Optional<ErrorModel> of(String output) {
        return Optional.ofNullable(models.get(output));
    }

    /** Returns the arrays that a run stores. */
    public Map<String, HostTensor> named() {
        Map<String, HostTensor> named = new LinkedHashMap<>();
        models.forEach((name, model) -> {
            Raster typical = model.typical();
            named.put(
                    (model.logarithmic() ? LOGARITHMIC : LINEAR) + name,
                    new HostTensor(new int[] {typical.rows(), typical.columns()}, typical.values()));
            named.put(EXPONENT + name, HostTensor.vector(model.exponent()));
            named.put(QUANTILES + name, new HostTensor(new int[] {LEVELS.size()}, model.quantiles()));
        });
        return named;
    }

    /** Reverses {@link #named}, or throws {@link IllegalArgumentException} if the arrays are not such a set. */
    public static Calibration from(Map<String, HostTensor> named) {
        Map<String, ErrorModel> models = new TreeMap<>();
        named.forEach((key, quantiles) -> {
            if (key.startsWith(QUANTILES)) {
                String name = key.substring(QUANTILES.length());
                HostTensor typical = named.getOrDefault(LOGARITHMIC + name, named.get(LINEAR + name));
                HostTensor exponent = named.get(EXPONENT + name);
                if (typical == null
                        || exponent == null
                        || exponent.values().length != 1
                        || typical.shape().length != 2
                        || quantiles.values().length != LEVELS.size()) {
                    throw new IllegalArgumentException("the arrays of " + name + " do not fit");
                }
                models.put(
                        name,
                        new ErrorModel(
                                named.containsKey(LOGARITHMIC + name),
                                exponent.values()[0],
                                new Raster(1, typical.shape()[0], typical.shape()[1], typical.values()),
                                quantiles.values()));
            }
        });
        return new Calibration(models);
    }
}
