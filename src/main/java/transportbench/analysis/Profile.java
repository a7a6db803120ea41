package transportbench.analysis;

import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import transportbench.base.Numbers;
import transportbench.field.Domain;
import transportbench.field.Field;
import transportbench.field.FlowCase;
import transportbench.field.ProfilePath;
import transportbench.field.WallLoads;

/** A field along a line. Values in a solid are NaN. */
public record Profile(double[] positions, double[] values) {
    public static Profile along(ProfilePath line, Field field) {
        ProfilePath.Trace trace = line.in(field.domain());
        double[] values = new double[trace.positions().length];
        Arrays.setAll(values, k -> field.at(trace.x()[k], trace.y()[k]));
        return new Profile(trace.positions(), values);
    }

    /**
     * Returns the solver's pressure on the wall faces beneath a line, or nothing if the flow has no wall loads or the
     * line does not follow the body.
     */
    public static Optional<Profile> onWall(ProfilePath line, FlowCase flow) {
        return Optional.ofNullable(flow.wall()).flatMap(wall -> beneath(line, flow.domain(), wall, wall.pressure()));
    }

    /** Returns values of a wall's faces beneath a line, or nothing if the line does not follow the body. */
    public static Optional<Profile> beneath(ProfilePath line, Domain domain, WallLoads wall, float[] values) {
        if (line instanceof ProfilePath.Row) {
            return Optional.of(new Profile(Numbers.toDoubles(wall.x()), Numbers.toDoubles(values)));
        }
        return Optional.of(line.in(domain))
                .filter(trace -> trace.faces().length > 0)
                .map(trace -> new Profile(
                        trace.positions(),
                        Arrays.stream(trace.faces())
                                .mapToDouble(face -> values[face])
                                .toArray()));
    }

    /** Returns values of all of a wall's faces, against the distance along it. */
    public static Profile around(WallLoads wall, float[] values) {
        double[] distances = new double[values.length];
        for (int face = 1; face < values.length; face++) {
            distances[face] = distances[face - 1]
                    + Math.hypot(wall.x()[face] - wall.x()[face - 1], wall.y()[face] - wall.y()[face - 1]);
        }
        return new Profile(distances, Numbers.toDoubles(values));
    }

    /** Returns the index of the highest value, ignoring NaN. */
    public OptionalInt peakIndex() {
        return IntStream.range(0, values.length)
                .filter(k -> !Double.isNaN(values[k]))
                .reduce((best, k) -> values[k] > values[best] ? k : best);
    }

    /**
     * Returns the distance over which the profile goes from 10% to 90% of the way from its first value to its highest,
     * or NaN if it does not rise.
     */
    public double riseDistance() {
        return Math.abs(positionOfRise(0.9) - positionOfRise(0.1));
    }

    /** Returns where the profile has made a fraction of its way from its first value to its highest, or NaN if it does not rise. */
    public double positionOfRise(double fraction) {
        double height = peakIndex().stream()
                .mapToDouble(k -> values[k] - values[0])
                .findFirst()
                .orElse(0);
        return height > 0 ? crossing(values[0] + fraction * height) : Double.NaN;
    }

    /** Returns the interpolated position at which the profile first reaches a level. */
    private double crossing(double level) {
        int k = IntStream.range(1, values.length)
                .filter(index -> values[index] >= level)
                .findFirst()
                .orElseThrow();
        return positions[k] - (positions[k] - positions[k - 1]) * (values[k] - level) / (values[k] - values[k - 1]);
    }
}
