package transportbench.io.format;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.math.NumberUtils;
import transportbench.base.Numbers;
import transportbench.base.UserException;
import transportbench.io.Disk;

/** Lays a table's rows, in any order, on the grid that their indices or coordinates span. Each column becomes an array (y, x). */
final class Lattice {
    /** Coordinates closer than this share of their range differ only by rounding. */
    private static final double ROUNDING = 1e-6;

    private Lattice() {}

    static Bundle of(Table table) {
        Optional<String> i = table.find(label -> label.isAny("i"));
        Optional<String> j = table.find(label -> label.isAny("j"));
        List<String> headings = List.copyOf(table.columns().keySet());
        if (headings.size() < 3) {
            throw new UserException(
                    table.file() + " has under three columns of plain numbers; a grid needs x, y and a field.");
        }
        boolean indexed = i.isPresent() && j.isPresent();
        String across = indexed ? i.get() : table.find(Caption::isX).orElse(headings.get(0));
        String up = indexed ? j.get() : table.find(Caption::isY).orElse(headings.get(1));
        int[] column = ranks(table, across);
        int[] row = ranks(table, up);
        int columns = NumberUtils.max(column) + 1;
        int rows = NumberUtils.max(row) + 1;
        if (rows < 2 || columns < 2 || (long) rows * columns > 2L * row.length) {
            throw new UserException(
                    "%s is not a grid: its %d rows have %d values of %s and %d of %s. Give a row for each cell, with columns x and y, and also i and j if the grid is curved."
                            .formatted(table.file(), row.length, columns, across, rows, up));
        }
        int[] source = new int[rows * columns];
        Arrays.fill(source, -1);
        for (int k = 0; k < row.length; k++) {
            int cell = row[k] * columns + column[k];
            if (source[cell] >= 0) {
                throw table.fault(
                        k,
                        "has the same %s and %s as line %d; give each cell once, and each case a file of its own"
                                .formatted(across, up, table.lines()[source[cell]]));
            }
            source[cell] = k;
        }
        Map<String, Values> arrays = new LinkedHashMap<>();
        table.columns()
                .forEach((heading, numbers) ->
                        arrays.put(heading, new Values(table.file(), new long[] {rows, columns}, () -> index -> {
                            int k = source[index[0] * columns + index[1]];
                            return k < 0 ? Double.NaN : numbers[k];
                        })));
        if (source.length == row.length) {
            return new Bundle(table.file(), Format.TABLE, arrays, table.notes(), () -> {});
        }
        if (indexed
                || table.find(label -> label.isAny("mask", "fluid", "solid")).isPresent()) {
            throw new UserException("%s has %d rows, and its grid of %d x %d has %d cells; it may be cut short."
                    .formatted(table.file(), row.length, rows, columns, source.length));
        }
        arrays.put(across, line(table, across, column, rows, columns, 1));
        arrays.put(up, line(table, up, row, rows, columns, 0));
        arrays.put(
                "mask",
                Values.of(
                        table.file(),
                        Arrays.stream(source).mapToDouble(k -> k < 0 ? 0 : 1).toArray(),
                        rows,
                        columns));
        List<String> notes = new ArrayList<>(table.notes());
        notes.add("%s has no row for %s, taken to be solid."
                .formatted(Disk.name(table.file()), Numbers.counted(source.length - row.length, "cell")));
        return new Bundle(table.file(), Format.TABLE, arrays, notes, () -> {});
    }

    /** A coordinate in every cell, also in those without a row. */
    private static Values line(Table table, String heading, int[] ranks, int rows, int columns, int axis) {
        double[] values = new double[axis == 0 ? rows : columns];
        for (int k = 0; k < ranks.length; k++) {
            values[ranks[k]] = table.column(heading)[k];
        }
        return new Values(table.file(), new long[] {rows, columns}, () -> index -> values[index[axis]]);
    }

    /** Each row's place among a column's distinct values. */
    private static int[] ranks(Table table, String heading) {
        double[] values = table.column(heading);
        for (int k = 0; k < values.length; k++) {
            if (!Double.isFinite(values[k])) {
                throw table.fault(k, "has no number under " + heading + "; mend or remove that line");
            }
        }
        double[] sorted = Arrays.stream(values).sorted().toArray();
        double tolerance = ROUNDING * (sorted[sorted.length - 1] - sorted[0]);
        int[] rank = new int[sorted.length];
        for (int k = 1; k < sorted.length; k++) {
            rank[k] = rank[k - 1] + (sorted[k] - sorted[k - 1] > tolerance ? 1 : 0);
        }
        return Arrays.stream(values)
                .mapToInt(value -> rank[Arrays.binarySearch(sorted, value)])
                .toArray();
    }
}
