package transportbench.analysis;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import transportbench.field.Field;
import transportbench.field.FlowCase;
import transportbench.field.Line;

/** A field along a line. Values in a solid are NaN. */
public record Profile(double[] positions, double[] values) {
    public static Profile along(Line line, Field field) {
        Line.Trace trace = line.in(field.domain());
        double[] values = new double[trace.positions().length];
        Arrays.setAll(values, k -> field.at(trace.x()[k], trace.y()[k]));
        return new Profile(trace.positions(), values);
    }

    /** The solver's own pressure on the faces beneath a line, if the flow has that and the line follows its body. */
    public static Optional<Profile> onWall(Line line, FlowCase flow) {
        if (line instanceof Line.Row) {
            return Optional.ofNullable(flow.wall())
                    .map(wall -> new Profile(widened(wall.x()), widened(wall.pressure())));
        }
        Line.Trace trace = line.in(flow.domain());
        return Optional.ofNullable(flow.wall())
                .filter(wall -> trace.faces().length > 0)
                .map(wall -> new Profile(
                        trace.positions(),
                        Arrays.stream(trace.faces())
                                .mapToDouble(face -> wall.pressure()[face])
                                .toArray()));
    }

    private static double[] widened(float[] values) {
        return IntStream.range(0, values.length).mapToDouble(k -> values[k]).toArray();
    }
}
