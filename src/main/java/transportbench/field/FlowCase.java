package transportbench.field;

import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One flow, simulated or predicted: its conditions and its fields by name, in physical units.
 *
 * @param distributions where it was sampled or predicted. One that must first be recovered is not among them.
 */
public record FlowCase(
        Conditions conditions,
        Domain domain,
        Map<String, float[]> fields,
        @Nullable Wall wall,
        @Nullable Forces forces,
        @Nullable Noise noise,
        @Nullable Unsteadiness unsteadiness,
        Distributions distributions) {
    /** A flow that is known by its moments alone. */
    public FlowCase(
            Conditions conditions,
            Domain domain,
            Map<String, float[]> fields,
            @Nullable Wall wall,
            @Nullable Forces forces,
            @Nullable Noise noise,
            @Nullable Unsteadiness unsteadiness) {
        this(conditions, domain, fields, wall, forces, noise, unsteadiness, Distributions.NONE);
    }

    /** A steady flow. */
    public FlowCase(
            Conditions conditions,
            Domain domain,
            Map<String, float[]> fields,
            @Nullable Wall wall,
            @Nullable Forces forces,
            @Nullable Noise noise) {
        this(conditions, domain, fields, wall, forces, noise, null);
    }
    /** A flow with no body and no statistical noise, or a prediction. */
    public FlowCase(Conditions conditions, Domain domain, Map<String, float[]> fields, @Nullable Wall wall) {
        this(conditions, domain, fields, wall, null, null);
    }

    public float[] values(String name) {
        return Objects.requireNonNull(fields.get(name), name);
    }

    public Field field(String name) {
        return new Field(domain, values(name));
    }

    public FlowCase with(Distributions known) {
        return new FlowCase(conditions, domain, fields, wall, forces, noise, unsteadiness, known);
    }

    /** Its distribution in the cells where that was sampled. */
    public Map<Integer, Distribution> samples() {
        return distributions instanceof Distributions.Samples sampled ? sampled.byCell() : Map.of();
    }
}
