package transportbench.field;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import transportbench.field.levels.LevelPopulations;

/**
 * One simulated or predicted flow: its conditions and its named fields, in physical units.
 *
 * @param noise the statistical noise of a particle simulation
 * @param unsteadiness null if the flow settled by itself
 * @param distributions the velocity distributions that were sampled or predicted. They exclude any that must first be
 *     recovered from the moments.
 * @param levels the vibrational populations of a state-to-state gas
 */
public record FlowCase(
        Conditions conditions,
        Domain domain,
        Map<String, float[]> fields,
        @Nullable WallLoads wall,
        @Nullable ForceCoefficients forces,
        @Nullable Noise noise,
        @Nullable Unsteadiness unsteadiness,
        DistributionField distributions,
        @Nullable LevelPopulations levels) {
    /** Creates a flow that has no velocity distributions. */
    public FlowCase(
            Conditions conditions,
            Domain domain,
            Map<String, float[]> fields,
            @Nullable WallLoads wall,
            @Nullable ForceCoefficients forces,
            @Nullable Noise noise,
            @Nullable Unsteadiness unsteadiness) {
        this(conditions, domain, fields, wall, forces, noise, unsteadiness, DistributionField.NONE, null);
    }

    /** Creates a steady flow. */
    public FlowCase(
            Conditions conditions,
            Domain domain,
            Map<String, float[]> fields,
            @Nullable WallLoads wall,
            @Nullable ForceCoefficients forces,
            @Nullable Noise noise) {
        this(conditions, domain, fields, wall, forces, noise, null);
    }
    /** Creates a flow without force coefficients or statistical noise, such as a cavity flow or a prediction. */
    public FlowCase(Conditions conditions, Domain domain, Map<String, float[]> fields, @Nullable WallLoads wall) {
        this(conditions, domain, fields, wall, null, null);
    }

    public float[] values(String name) {
        return Objects.requireNonNull(fields.get(name), name);
    }

    public Field field(String name) {
        return new Field(domain, values(name));
    }

    public FlowCase with(DistributionField newDistributions) {
        return new FlowCase(conditions, domain, fields, wall, forces, noise, unsteadiness, newDistributions, levels);
    }

    public FlowCase with(WallLoads newWall) {
        return new FlowCase(conditions, domain, fields, newWall, forces, noise, unsteadiness, distributions, levels);
    }

    public FlowCase with(LevelPopulations newLevels) {
        return new FlowCase(conditions, domain, fields, wall, forces, noise, unsteadiness, distributions, newLevels);
    }

    /** Returns this flow with some of its own fields as the inputs of its domain. */
    public FlowCase withInputs(List<Quantity> inputs) {
        Map<String, float[]> values = new LinkedHashMap<>();
        inputs.forEach(input -> values.put(input.name(), values(input.name())));
        return new FlowCase(
                conditions,
                domain.withInputs(values),
                fields,
                wall,
                forces,
                noise,
                unsteadiness,
                distributions,
                levels);
    }

    /** Returns the sampled velocity distributions by cell, or an empty map if there are none. */
    public Map<Integer, VelocityDistribution> samples() {
        return distributions instanceof DistributionField.Samples sampled ? sampled.byCell() : Map.of();
    }
}
