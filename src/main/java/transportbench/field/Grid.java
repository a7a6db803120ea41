package transportbench.field;

import java.util.stream.IntStream;

/** A uniform Cartesian grid with values at cell centres. x runs along the columns and y rises with the row. */
public record Grid(int rows, int columns, Bounds bounds) {
    public Grid {
        if (rows < 1 || columns < 1 || !(bounds.width() > 0 && bounds.height() > 0)) {
            throw new IllegalArgumentException("the grid is empty");
        }
    }

    public int cells() {
        return rows * columns;
    }

    public int cell(int row, int column) {
        return row * columns + column;
    }

    /** The cells within that many rings around one, itself included. */
    public IntStream around(int cell, int rings) {
        int row = cell / columns;
        int column = cell % columns;
        return IntStream.rangeClosed(Math.max(0, row - rings), Math.min(rows - 1, row + rings))
                .flatMap(each -> IntStream.rangeClosed(
                        cell(each, Math.max(0, column - rings)), cell(each, Math.min(columns - 1, column + rings))));
    }

    public double cellWidth() {
        return bounds.width() / columns;
    }

    public double cellHeight() {
        return bounds.height() / rows;
    }

    public double x(int column) {
        return bounds.left() + bounds.width() * (column + 0.5) / columns;
    }

    public double y(int row) {
        return bounds.bottom() + bounds.height() * (row + 0.5) / rows;
    }

    /** The fractional column at {@code x}: whole at cell centres, and held at the outermost centres beyond them. */
    public double column(double x) {
        return Math.max(0, Math.min(columns - 1, (x - bounds.left()) / bounds.width() * columns - 0.5));
    }

    /** The fractional row at {@code y}; see {@link #column}. */
    public double row(double y) {
        return Math.max(0, Math.min(rows - 1, (y - bounds.bottom()) / bounds.height() * rows - 0.5));
    }

    /** The cell nearest to a point. */
    public int cellAt(double x, double y) {
        return cell((int) Math.round(row(y)), (int) Math.round(column(x)));
    }
}
