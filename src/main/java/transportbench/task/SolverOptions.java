package transportbench.task;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import transportbench.base.EnumNames;
import transportbench.base.Numbers;
import transportbench.base.UserException;
import transportbench.field.SamplePoint;

/**
 * The settings that a user can choose for a simulation.
 *
 * @param order the order of accuracy in space, 1 or 2
 * @param seed the seed of a solver that draws random numbers
 * @param sampledAt the points at which a particle solver records a histogram of molecular velocities
 * @param cone the double cone's own settings, or null for their defaults
 */
public record SolverOptions(
        Quality quality,
        int order,
        long seed,

        @JsonSetter(nulls = Nulls.AS_EMPTY) @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<SamplePoint> sampledAt,

        @JsonSetter(nulls = Nulls.SET) @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
        ConeOptions cone) {
    private static final int MAX_SAMPLE_POINTS = 32;
    public static final SolverOptions DEFAULT = new SolverOptions(Quality.STANDARD, 2, 0);

    public SolverOptions {
        if (order != 1 && order != 2) {
            throw new UserException("The order must be 1 or 2, not " + order + ".");
        }
        if (sampledAt.size() > MAX_SAMPLE_POINTS) {
            throw new UserException("A simulation samples at most %d points, not %d; leave some out."
                    .formatted(MAX_SAMPLE_POINTS, sampledAt.size()));
        }
    }

    public SolverOptions(Quality quality, int order, long seed) {
        this(quality, order, seed, List.of(), null);
    }

    public SolverOptions withSamplePoints(List<SamplePoint> points) {
        return new SolverOptions(quality, order, seed, points, cone);
    }

    public SolverOptions with(ConeOptions options) {
        return new SolverOptions(quality, order, seed, sampledAt, options.equals(ConeOptions.DEFAULT) ? null : options);
    }

    public ConeOptions coneOrDefault() {
        return Objects.requireNonNullElse(cone, ConeOptions.DEFAULT);
    }

    /** Describes in words the options that affect a task's solver. */
    public String describe(Task task) {
        return EnumNames.of(quality) + " quality" + (task.statistical() ? ", seed " + seed : "")
                + (task instanceof SimulatedTask simulated && simulated.solver().supportsFirstOrder()
                        ? ", order " + order
                        : "")
                + coneOrDefault().describe()
                + (sampledAt.isEmpty()
                        ? ""
                        : ", with velocities sampled at " + Numbers.countWithNoun(sampledAt.size(), "point"));
    }
}
