package transportbench.field;

import java.util.Map;
import java.util.Objects;
import transportbench.base.Numbers;

/**
 * The statistical noise of a flow's fields: the standard deviation of one cell's value, as its root mean square over
 * each block of cells. Blocks are in row order, as cells are.
 */
public record Noise(Grid grid, Map<String, float[]> fields) {
    /** The cells along a block's side. */
    public static final int BLOCK = 4;

    /** The grid whose cells are the blocks. */
    public static Grid blocks(Grid grid) {
        return new Grid(Numbers.ceilDiv(grid.rows(), BLOCK), Numbers.ceilDiv(grid.columns(), BLOCK), grid.bounds());
    }

    /** The block that a cell lies in. */
    public static int block(Grid grid, int cell) {
        return cell / grid.columns() / BLOCK * Numbers.ceilDiv(grid.columns(), BLOCK) + cell % grid.columns() / BLOCK;
    }

    public double at(String field, int cell) {
        return Objects.requireNonNull(fields.get(field), field)[block(grid, cell)];
    }
}
