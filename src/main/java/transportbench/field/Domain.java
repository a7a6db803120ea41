package transportbench.field;

import java.util.Arrays;
import java.util.stream.IntStream;

/** A grid and its mask: which cells hold gas. */
public record Domain(Grid grid, boolean[] fluid) {
    /** A domain with no solid cell. */
    public static Domain open(Grid grid) {
        boolean[] fluid = new boolean[grid.cells()];
        Arrays.fill(fluid, true);
        return new Domain(grid, fluid);
    }

    public IntStream fluidCells() {
        return IntStream.range(0, fluid.length).filter(cell -> fluid[cell]);
    }
}
