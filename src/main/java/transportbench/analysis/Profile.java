package transportbench.analysis;

import java.util.Arrays;
import java.util.stream.IntStream;
import transportbench.field.Field;
import transportbench.field.Grid;
import transportbench.field.Line;

/** A field along a line, at each cell centre that the line passes. Values in a solid are NaN. */
public record Profile(double[] positions, double[] values) {
    public static Profile along(Line line, Field field) {
        Grid grid = field.domain().grid();
        double[] positions = line.horizontal()
                ? IntStream.range(0, grid.columns()).mapToDouble(grid::x).toArray()
                : IntStream.range(0, grid.rows()).mapToDouble(grid::y).toArray();
        double[] values = Arrays.stream(positions)
                .map(at -> line.horizontal() ? field.at(at, line.position()) : field.at(line.position(), at))
                .toArray();
        return new Profile(positions, values);
    }
}
