package transportbench.field;

import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;

/** One value per cell of a domain. Values in solid cells mean nothing. */
public record Field(Domain domain, float[] values) {
    public static Field of(Domain domain, IntToDoubleFunction valueOfCell) {
        float[] values = new float[domain.grid().cells()];
        domain.fluidCells().forEach(cell -> values[cell] = (float) valueOfCell.applyAsDouble(cell));
        return new Field(domain, values);
    }

    public Field minus(Field other) {
        return of(domain, cell -> (double) values[cell] - other.values[cell]);
    }

    public DoubleStream fluidValues() {
        return domain.fluidCells().mapToDouble(cell -> values[cell]);
    }

    /** The value at a point, bilinear between the fluid cell centres around it; NaN in a solid cell. */
    public double at(double x, double y) {
        return interpolate(domain.grid().row(y), domain.grid().column(x));
    }

    /** As {@link #at}, for a fractional row and column within the grid. */
    public double interpolate(double row, double column) {
        Grid grid = domain.grid();
        return domain.fluid()[grid.cell((int) (row + 0.5), (int) (column + 0.5))] ? blend(row, column) : Double.NaN;
    }

    /** As {@link #interpolate}, but in a solid cell too, as long as a cell centre around the point is in the fluid. */
    public double blend(double row, double column) {
        Grid grid = domain.grid();
        boolean[] fluid = domain.fluid();
        int low = (int) row;
        int left = (int) column;
        double sum = 0;
        double weights = 0;
        for (int corner = 0; corner < 4; corner++) {
            int j = low + (corner >> 1);
            int i = left + (corner & 1);
            double weight = (1 - Math.abs(row - j)) * (1 - Math.abs(column - i));
            if (weight > 0 && fluid[grid.cell(j, i)]) {
                sum += weight * values[grid.cell(j, i)];
                weights += weight;
            }
        }
        return sum / weights;
    }
}
