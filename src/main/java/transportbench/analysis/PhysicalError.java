package transportbench.analysis;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/**
 * The headline error: each learned field's relative L2 over a case's fluid cells, in physical units, averaged over the
 * cases.
 *
 * @param fields NaN for a field that is constant or zero in the reference; infinite where a prediction is not finite
 */
public record PhysicalError(Map<String, Double> fields) {
    public static final String HELP =
            "The relative L2 of each learned field in physical units, averaged over the cases and then over the fields.";
    public static final String SHARE_HELP =
            "The error as a share of the mean baseline's. At 100% a model has learned nothing from the parameters.";
    public static final String ABOVE_NOISE_HELP =
            "The part of the error that the reference's noise does not explain: for each field, the root of the squared error less the squared noise floor.";

    /** The mean over the fields that have a relative error; NaN if none has. */
    public double relativeL2() {
        return fields.values().stream()
                .mapToDouble(error -> error)
                .filter(error -> !Double.isNaN(error))
                .average()
                .orElse(Double.NaN);
    }

    public double field(String name) {
        return Objects.requireNonNull(fields.get(name), name);
    }

    /** NaN if the other is exact, and so gives no scale. */
    public double shareOf(PhysicalError other) {
        return other.relativeL2() > 0 ? relativeL2() / other.relativeL2() : Double.NaN;
    }

    /** A model's own error and the noise of its test cases are independent, so their squares add. */
    public PhysicalError above(PhysicalError floor) {
        Map<String, Double> above = new LinkedHashMap<>();
        fields.forEach((name, error) ->
                above.put(name, Math.sqrt(Math.max(0, error * error - Math.pow(floor.field(name), 2)))));
        return new PhysicalError(above);
    }

    /** As if it were the only learned field. */
    public PhysicalError only(String name) {
        return new PhysicalError(Map.of(name, field(name)));
    }
}
