package transportbench.field;

/** A place in a grid, or a step through it, in fractional rows and columns. They are whole at cell centres. */
public record Spot(double row, double column) {
    public static Spot of(Grid grid, int cell) {
        return new Spot(Math.floorDiv(cell, grid.columns()), cell % grid.columns());
    }

    public Spot plus(double times, Spot step) {
        return new Spot(row + times * step.row, column + times * step.column);
    }

    public Spot minus(Spot other) {
        return plus(-1, other);
    }

    public double dot(Spot other) {
        return row * other.row + column * other.column;
    }

    public double length() {
        return Math.sqrt(dot(this));
    }

    public Spot unit() {
        return new Spot(row / length(), column / length());
    }

    /** This step, turned by a right angle. */
    public Spot turned() {
        return new Spot(column, -row);
    }

    /** Whether it lies between the grid's outermost cell centres. */
    public boolean within(Grid grid) {
        return row >= 0 && row <= grid.rows() - 1 && column >= 0 && column <= grid.columns() - 1;
    }

    /** The nearest cell. */
    public int cell(Grid grid) {
        return grid.cellAt(grid.x(this), grid.y(this));
    }
}
