package transportbench.plot.grid;

import java.awt.geom.Path2D;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import transportbench.base.Lists;
import transportbench.field.GridIndex;
import transportbench.model.warp.Alignment;

/** Draws some lines of the template's grid where a displacement has moved them. */
public final class DisplacedGrid {
    private static final int LINES_ALONG_LONGER_SIDE = 24;
    private static final int MIN_LINES = 8;

    private DisplacedGrid() {}

    public static Path2D of(Alignment alignment, Projection projection) {
        int rows = alignment.fromTemplate().rows();
        int columns = alignment.fromTemplate().columns();
        Path2D lines = new Path2D.Double();
        BiFunction<Integer, Integer, GridIndex> moved = (row, column) -> {
            GridIndex place = alignment.moved(row, column);
            return new GridIndex(
                    Math.max(0, Math.min(rows - 1, place.row())), Math.max(0, Math.min(columns - 1, place.column())));
        };
        for (int row : drawn(rows, columns)) {
            lines.append(
                    projection.line(IntStream.range(0, columns)
                            .mapToObj(column -> moved.apply(row, column))
                            .toList()),
                    false);
        }
        for (int column : drawn(columns, rows)) {
            lines.append(
                    projection.line(IntStream.range(0, rows)
                            .mapToObj(row -> moved.apply(row, column))
                            .toList()),
                    false);
        }
        return lines;
    }

    private static List<Integer> drawn(int size, int otherSize) {
        int count = Math.max(MIN_LINES, LINES_ALONG_LONGER_SIDE * size / Math.max(size, otherSize)) + 1;
        return Lists.evenlySpaced(IntStream.range(0, size).boxed().toList(), Math.min(size, count));
    }
}
